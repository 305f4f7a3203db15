"""Entering, correcting and removing hands. Entries name players by their keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused, Stale
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.models import locked
from scorekeeper.common.names import clean_text
from scorekeeper.scoring import Call, Entry, RuleError, score_row
from scorekeeper.scoring.seating import line_up

from .. import limits
from ..entry_json import to_record
from ..models import Hand, Session, new_uid
from ..roster import Roster
from ..wording.faults import rule_errors_in_words
from .changes import Receipt, Snapshot, change, changed_since, earlier_receipt, fields_topic, record
from .merge.conflicts import conflicts_of
from .rows import HAND
from .sessions import reopen_locked
from .uncounted_hands import LATE, UNCOUNTED

SHOWN_CONFLICTS = 5


def _write_contract(
    session: Session, uid: str, before: Snapshot | None, after: Snapshot | None
) -> None:
    session.announced = (after or {})["announced"]
    session.checked_contract()


CONTRACT = replace(fields_topic("contract", ("announced",)), write=_write_contract)


class EnteredMeanwhile(Refused):
    """Others have entered `hands` that the writer has not seen; theirs may be the same one."""

    status = 409

    def __init__(self, hands: list[Hand]) -> None:
        super().__init__("entered_meanwhile", _("Another phone has just entered a hand."))
        self.hands = hands


class TableChanged(Refused):
    def __init__(self) -> None:
        message = _("The table has changed. Check who played this hand, and save it again.")
        super().__init__("table_changed", message)


@contextmanager
def naming_players(session: Session) -> Iterator[None]:
    """Put rule errors into words. The names are read only when there is one."""
    try:
        yield
    except RuleError:
        with rule_errors_in_words(Roster(session).names):
            raise


def check_row_count(count: int, field: str = "") -> None:
    if count > limits.ROWS:
        message = _("A sheet holds at most %(most)d rows. Start a new session.")
        raise Refused("too_many_hands", message % {"most": limits.ROWS}, field)


def check_room(session: Session) -> None:
    check_row_count(session.row_count + 1)


def add_hand(
    session: Session,
    entry: Entry,
    guard: Guard = UNGUARDED,
    *,
    note: str = "",
    shown_playing: Sequence[str] | None = None,
    uid: str | None = None,
) -> Receipt:
    """Add a row at the end, at the table as it now stands. It reopens an ended session.

    At a table that its host has closed, the row is set aside for the host to accept.
    With `guard.seen`, hands that others entered since then raise `EnteredMeanwhile`.
    `shown_playing` is who the writer believed to be playing. A phone proposes the `uid`, so
    that it recognises its own hand on the sheet even if the reply is lost.
    """
    with naming_players(session), locked(session) as session:
        if receipt := earlier_receipt(session, guard):
            return receipt
        if guard.seen is not None and guard.seen < session.version and not session.is_closed:
            unseen = session.hands.whole().filter(added_in__gt=guard.seen).order_by("added_in")
            if conflicts := list(unseen[:SHOWN_CONFLICTS]):
                raise EnteredMeanwhile(conflicts)
        check_room(session)
        reopen_locked(session)
        wanted = {
            "position": session.row_count + 1,
            "entry": to_record(entry),
            "seats": session.seats,
            "dealer": session.dealer,
            "rule_set": session.rule_set,
            "note": clean_text(note, limits.NOTE_LENGTH, "note"),
            "played_at": timezone.now().isoformat(),
        }
        if shown_playing is not None and isinstance(entry, Call):
            _check_lineup(session, entry, shown_playing)
        if uid is None or session.hands.filter(uid=uid).exists():
            uid = new_uid()
        if session.is_closed:
            score_row(session.table, entry)
            return record(session, UNCOUNTED, uid, None, wanted | {"why": LATE}, guard)
        return record(session, HAND, uid, None, wanted, guard)


def _check_lineup(session: Session, call: Call, shown: Sequence[str]) -> None:
    dealer = call.dealer or session.dealer
    lineup = line_up(session.game, session.rules, session.seats, dealer, call.out)
    if set(lineup.playing) != set(shown):
        raise TableChanged


def insert_hand(
    session: Session, above: str, entry: Entry, guard: Guard = UNGUARDED, *, note: str = ""
) -> Receipt:
    """Add a forgotten row before the hand with the uid `above`, at that hand's table."""

    def decide(session: Session, _absent: Snapshot | None) -> Snapshot:
        check_room(session)
        return _rewritten(HAND.read(session, above), entry, note)

    with naming_players(session):
        return change(session, HAND, decide, guard, new_uid())


def correct_hand(
    session: Session, uid: str, entry: Entry, guard: Guard = UNGUARDED, *, note: str = ""
) -> Receipt:
    """Replace what a row says. It keeps its people and rules, and its lineup unless given."""

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        after = _rewritten(before, entry, note)
        assert before is not None
        old, new = before["entry"], after["entry"]
        if "adjustment" not in new:
            same_dealer = new.setdefault("dealer", before["dealer"]) == before["dealer"]
            if same_dealer and "out" in old and "scores" not in new:
                new.setdefault("out", old["out"])
        return after

    with naming_players(session):
        return change(session, HAND, decide, guard, uid)


def _rewritten(hand: Snapshot | None, entry: Entry, note: str) -> Snapshot:
    if hand is None:
        raise Missing
    return hand | {"entry": to_record(entry), "note": clean_text(note, limits.NOTE_LENGTH, "note")}


def remove_hand(
    session: Session, uid: str, guard: Guard = UNGUARDED, *, reopen: bool = False
) -> Receipt:
    with locked(session) as session:
        if receipt := earlier_receipt(session, guard):
            return receipt
        before = HAND.read(session, uid)
        if before is None:
            raise Missing
        if changed_since(session, HAND, uid, guard.seen):
            raise Stale
        if reopen:
            reopen_locked(session)
        return record(session, HAND, uid, before, None, guard)


def announce_contract(
    session: Session, call: Call | None, guard: Guard = UNGUARDED, *, note: str = ""
) -> Receipt:
    """Show the table the contract being played, or withdraw it with None. The latest counts."""

    def decide(session: Session, _before: Snapshot | None) -> Snapshot:
        if session.is_closed or conflicts_of(session, guard):
            raise Stale
        if call is None:
            return {"announced": None}
        text = clean_text(note, limits.NOTE_LENGTH, "note")
        return {"announced": to_record(call) | ({"note": text} if text else {})}

    with naming_players(session):
        return change(session, CONTRACT, decide, replace(guard, seen=None))
