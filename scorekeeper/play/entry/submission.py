"""Parses a hand that a phone has sent: the form's fields, and the seating that it showed."""

from dataclasses import replace
from datetime import datetime

from django.http import QueryDict
from django.utils.translation import gettext_lazy

from scorekeeper.common.errors import FixedRefusal
from scorekeeper.common.http import whole_number
from scorekeeper.common.names import clean_text
from scorekeeper.scoring import Adjustment, Entry, Result, Scores, Table, score_row
from scorekeeper.scoring.seating import check_seats

from .. import limits
from ..models import Session, new_uid
from ..services.changes import naming_players
from ..services.new_hand import NewHand
from .fields import lineup_of, read_entry, read_note
from .validation import check_nothing_is_dropped
from .waiting import guard_of_step, with_known_keys


class TableChanged(FixedRefusal):
    code = "table_changed"
    text = gettext_lazy("The table has changed. Check who played this hand, and save it again.")


def carries_its_table(data: QueryDict) -> bool:
    """A hand that has waited on a phone since release 1.0.0 only says who was `playing`."""
    return "seats" in data


def _could_sit(session: Session, seats: tuple[str, ...]) -> bool:
    """A link that cannot change the seats may only send a seating that the table has had."""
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
    shown = "" if data.get("dealer") or data.get("out") else data.get("playing", "")
    is_call = data.get("action") in list(Result)
    if shown and is_call and set(shown.split(",")) != set(lineup_of(data, session.table).playing):
        raise TableChanged
    return session.table, session.rule_set


def read_new_hand(session: Session, sent: QueryDict, sent_at: datetime) -> NewHand:
    """Raises `Refused` for an invalid hand."""
    data, guard = with_known_keys(session, sent), guard_of_step(session, sent, sent_at)
    with naming_players(session):
        if carries_its_table(data):
            table, rule_set = _carried_table(session, data)
            check_nothing_is_dropped(data, table)
        else:
            table, rule_set = _todays_table(session, data)
        entry = read_entry(data, table)
        score_row(table, entry)
    return NewHand(
        entry=entry,
        note=clean_text(read_note(data), limits.NOTE_LENGTH, "note"),
        seats=table.seats,
        due=table.dealer,
        rule_set=rule_set,
        played_at=guard.made_at or sent_at,
        uid=guard.uid or new_uid(),
        guard=guard,
        is_from_screen=carries_its_table(data),
    )


def read_whole_entry(session: Session, data: QueryDict, table: Table) -> Entry:
    """Also sets who sat out, so that a correction replaces that too. Raises `Refused`."""
    with naming_players(session):
        check_nothing_is_dropped(data, table)
        entry = read_entry(data, table)
        if isinstance(entry, Adjustment | Scores):
            return entry
        return replace(entry, out=lineup_of(data, table).out)
