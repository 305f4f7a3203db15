"""Opens and closes the sessions of tables and matches. The tournament must be locked."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from scorekeeper.common.errors import Refused
from scorekeeper.common.rooms import room_of
from scorekeeper.play import services as play
from scorekeeper.play.models import Ending, Session
from scorekeeper.play.services.merge.conflicts import duplicate_of
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.play.session_data import SessionData, Settings

from ..models import Length, Table, Tournament


def sheets_of(tournament: Tournament, table: int | None = None) -> list[Session]:
    """Every session that it has had, or those of one table's number."""
    holders = (
        (Table.objects.filter(round__tournament=tournament), "number"),
        (tournament.undone_tables.all(), "number"),
        (tournament.matches.all(), "table"),
    )
    ids = [
        pk
        for rows, field in holders
        for pk in rows.filter(**{field: table} if table else {}).values_list("session", flat=True)
    ]
    return list(Session.with_deleted.filter(pk__in=ids).order_by("pk"))


def round_settings(title: str, ending: str, length: int, people: int) -> Settings:
    if ending == Length.DEALS:
        return Settings(title, ending=Ending.HANDS, ending_value=length * people)
    return Settings(title, ending=ending, ending_value=length)


def match_settings(title: str) -> Settings:
    return Settings(title, ending=Ending.SCORE, ending_value=1)


def open_sheet(
    tournament: Tournament, names: Sequence[str], settings: Settings, started_at: datetime
) -> Session:
    rules: Mapping[str, object] = tournament.rules
    if "in_pairs" in rules:
        rules = {**rules, "in_pairs": len(names) > 2}
    data = SessionData(
        tournament.variant,
        tuple(names),
        rules,
        settings,
        time_zone=tournament.time_zone,
        started_at=started_at,
    )
    return play.store_session(data, host=room_of(tournament))


def take_late_hands(reopened: Collection[int]) -> None:
    """Accepts the late hands of reopened sessions, or the players would enter them again."""
    late = late_hands(reopened)
    for change in [change for change in late if not duplicate_of(change.session, change.after)]:
        with suppress(Refused):
            play.take_back(change.session, change.version)
