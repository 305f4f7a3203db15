"""A new hand as a phone sends it: the form's fields, and the table at which they were filled."""

import re
from datetime import datetime, timedelta

from django.http import QueryDict

from scorekeeper.common.http import whole_number
from scorekeeper.common.idempotency import guard_in
from scorekeeper.common.names import clean_text
from scorekeeper.scoring import Table, score_row
from scorekeeper.scoring.seating import check_seats

from .. import limits
from ..models import Session, new_uid
from ..services.hands import TableChanged, naming_players
from ..services.waiting import WaitingHand
from .fields import lineup_of, read_entry, read_note
from .validation import check_nothing_is_dropped

UID = re.compile(r"[0-9a-f]{12}")


def carries_its_table(data: QueryDict) -> bool:
    """Hands from release 1.0.0 do not: they only say who was `playing`."""
    return "seats" in data


def proposed_uid(data: QueryDict) -> str | None:
    return data.get("uid") if UID.fullmatch(data.get("uid", "")) else None


def shown_playing(data: QueryDict) -> list[str] | None:
    shown = "" if data.get("dealer") or data.get("out") else data.get("playing", "")
    return shown.split(",") if shown else None


def _could_sit(session: Session, seats: tuple[str, ...]) -> bool:
    """A link that cannot change the seats can name only such as the table has had."""
    if seats == tuple(session.seats):
        return True
    if session.is_limited:
        earlier = session.changes.filter(topic="table").values_list("before", flat=True)
        return any(tuple(table["seats"]) == seats for table in earlier)
    return set(seats) <= {player.key for player in session.players.all()}


def _carried_table(session: Session, data: QueryDict) -> tuple[Table, int]:
    seats, rule_set = tuple(data.get("seats", "").split(",")), whole_number(data.get("rule_set"))
    if not _could_sit(session, seats) or data.get("due") not in seats:
        raise TableChanged
    if rule_set is None or rule_set >= len(session.rule_sets):
        raise TableChanged
    check_seats(session.game, seats)
    return Table(session.game, session.rules_at(rule_set), seats, data.get("due", "")), rule_set


def _todays_table(session: Session, data: QueryDict) -> tuple[Table, int]:
    shown = shown_playing(data)
    if shown and data.get("caller") and set(shown) != set(lineup_of(data, session.table).playing):
        raise TableChanged
    return session.table, session.rule_set


def read_waiting(session: Session, data: QueryDict, sent_at: datetime) -> WaitingHand:
    """A hand that the rules allow. A phone says how old it is, since its clock may be wrong."""
    with naming_players(session):
        if carries_its_table(data):
            table, rule_set = _carried_table(session, data)
            check_nothing_is_dropped(data, table)
        else:
            table, rule_set = _todays_table(session, data)
        entry = read_entry(data, table)
        score_row(table, entry)
    oldest = max(0.0, (sent_at - session.started_at).total_seconds())
    age = (whole_number(data.get("age_ms")) or 0) / 1000
    return WaitingHand(
        entry=entry,
        note=clean_text(read_note(data), limits.NOTE_LENGTH, "note"),
        seats=table.seats,
        due=table.dealer,
        rule_set=rule_set,
        played_at=sent_at - timedelta(seconds=min(age, oldest)),
        uid=proposed_uid(data) or new_uid(),
        guard=guard_in(data),
    )
