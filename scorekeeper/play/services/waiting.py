"""Hands that come from a phone with the table at which they were entered, perhaps much later."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from scorekeeper.common.idempotency import Guard
from scorekeeper.common.models import locked
from scorekeeper.scoring import Deal, Entry
from scorekeeper.scoring.seating import sides_of

from ..entry_json import to_record
from ..models import Hand, Session, new_uid
from .changes import Receipt, Snapshot, earlier_receipt, record
from .hands import EnteredMeanwhile, check_room, naming_players
from .house_rules import under_later_rules
from .merge.conflicts import conflicts_of
from .rows import HAND
from .seats import TABLE
from .sessions import reopen_locked
from .uncounted_hands import LATE, UNCOUNTED

REPEAT_WITHIN = timedelta(minutes=1)


@dataclass(frozen=True)
class WaitingHand:
    """`due` is whose turn it was to deal. The phone proposes the `uid`, to know its own row."""

    entry: Entry
    note: str
    seats: tuple[str, ...]
    due: str
    rule_set: int
    played_at: datetime
    uid: str
    guard: Guard

    def snapshot(self, position: int) -> Snapshot:
        return {
            "position": position,
            "entry": to_record(self.entry),
            "seats": list(self.seats),
            "dealer": self.due,
            "rule_set": self.rule_set,
            "note": self.note,
            "played_at": self.played_at.isoformat(),
        }

    def is_like(self, hand: Hand) -> bool:
        return gist(self.entry, self.seats) == gist(hand.entry, tuple(hand.seats))


def gist(entry: Entry, seats: tuple[str, ...]) -> object:
    """What two keepers of one hand agree on, however much else each of them notes."""
    if isinstance(entry, Deal):
        return set(zip(map(frozenset, sides_of(seats)), entry.points, strict=False))
    told = ("caller", "result", "scores", "adjustment", "passed", "void")
    written = to_record(entry)
    return [written.get(field) for field in told], set(written.get("partners", ()))


def conflicts_of_waiting(session: Session, waiting: WaitingHand) -> list[Hand]:
    def is_repeat(hand: Hand) -> bool:
        apart = abs(waiting.played_at - hand.played_at) if hand.played_at else None
        return apart is not None and apart <= REPEAT_WITHIN and waiting.is_like(hand)

    return conflicts_of(session, waiting.guard, is_repeat)


def as_due_now(session: Session, waiting: WaitingHand, position: int) -> Snapshot:
    hand, seen = waiting.snapshot(position), waiting.guard.seen
    if seen is None or seen >= session.version:
        return hand
    return under_later_rules(session, seen, waiting.uid, hand)


def put_on_sheet(session: Session, waiting: WaitingHand, position: int) -> Receipt:
    """For a locked session. It reopens an ended one, or waits for the host, rather than be lost."""
    check_room(session)
    if session.is_closed:
        return set_aside(session, waiting, position, LATE)
    wanted = as_due_now(session, waiting, position)
    reopen_locked(session)
    uid = new_uid() if session.hands.filter(uid=waiting.uid).exists() else waiting.uid
    if _dealer_was_set_since(session, waiting):
        turn = {"dealer": session.dealer, "announced": session.announced}
        return record(session, HAND, uid, None, wanted, waiting.guard, turn=turn)
    return record(session, HAND, uid, None, wanted, waiting.guard)


def _dealer_was_set_since(session: Session, waiting: WaitingHand) -> bool:
    if waiting.due == session.dealer:
        return False
    later = session.changes.filter(topic=TABLE.name, made_at__gt=waiting.played_at)
    return any(
        change.after["dealer"] == session.dealer != change.before["dealer"]
        for change in later
        if change.after["seats"] == change.before["seats"]
    )


def set_aside(session: Session, waiting: WaitingHand, position: int, why: str) -> Receipt:
    """For a locked session. The history can still put the hand at `position`."""
    kept = as_due_now(session, waiting, position) | {"why": why}
    return record(session, UNCOUNTED, waiting.uid, None, kept, waiting.guard)


def add_waiting_hand(session: Session, waiting: WaitingHand) -> Receipt:
    """Add a row at the end, or raise `EnteredMeanwhile` if it may be there already."""
    with naming_players(session), locked(session) as session:
        if receipt := earlier_receipt(session, waiting.guard):
            return receipt
        if not session.is_closed and (conflicts := conflicts_of_waiting(session, waiting)):
            raise EnteredMeanwhile(conflicts)
        return put_on_sheet(session, waiting, session.row_count + 1)
