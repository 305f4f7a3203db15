"""Entering, correcting and removing hands. Entries name players by their keys."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.common.errors import Missing, Stale, or_missing
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.names import clean_text
from scorekeeper.scoring import Call, Entry, score_row

from .. import limits
from ..entry_json import to_record
from ..models import Session, new_uid
from .changes import (
    Saved,
    Snapshot,
    change,
    fields_topic,
    record,
    save_once,
    turn_of,
)
from .late_hands import forward_late_hands
from .merge.conflicts import EnteredMeanwhile, conflicts_of
from .new_hand import NewHand
from .rows import HAND, check_room
from .seats import SEATING
from .sessions import reopen_locked
from .uncounted_hands import LATE, store_uncounted

CONTRACT = fields_topic("contract", ("announced",), Session.checked_contract)


def add_hand(session: Session, entry: Entry, guard: Guard = UNGUARDED, *, note: str = "") -> Saved:
    """`add_new_hand` for an entry that was played at the table as it stands now."""

    def read(session: Session) -> NewHand:
        score_row(session.table, entry)
        text = clean_text(note, limits.NOTE_LENGTH, "note")
        return NewHand(entry, text, tuple(session.seats), session.dealer, session.rule_set, guard)

    return add_new_hand(session, guard, read)


def add_new_hand(session: Session, guard: Guard, read: Callable[[Session], NewHand]) -> Saved:
    """Add a row at the end, or raise `EnteredMeanwhile` if another phone may have entered it.

    `read` is not called for a resend, which may no longer fit the table.
    """

    def write(session: Session) -> Saved:
        hand = read(session)
        if not _is_late(session, hand) and (theirs := conflicts_of(session, guard, hand)):
            raise EnteredMeanwhile(theirs)
        return put_on_sheet(session, hand, session.row_count + 1)

    return save_once(session, guard, write)


def _is_late(session: Session, hand: NewHand) -> bool:
    """After a rematch has started, a phone's hand may belong to either. A program's is meant."""
    is_from_phone = hand.is_from_screen or bool(hand.guard.phone)
    has_moved_on = bool(session.ended_at and session.rematch_id) and is_from_phone
    # A tournament's sheet holds one match, and stays open after it only for a correction.
    is_decided = bool(session.host) and any(session.record_of(key).games for key in session.records)
    return session.is_closed or session.is_withdrawn or has_moved_on or is_decided


def put_on_sheet(session: Session, hand: NewHand, position: int) -> Saved:
    """For a locked session. An ended one is reopened, unless the hand is late."""
    check_room(session)
    if _is_late(session, hand):
        saved = store_uncounted(session, hand, position, LATE)
        forward_late_hands(session)
        return saved
    wanted = hand.snapshot(session, position)
    reopen_locked(session)
    uid = new_uid() if session.hands.filter(uid=hand.uid).exists() else hand.uid
    turn = turn_of(session) if _dealer_was_chosen_since(session, hand) else None
    return record(session, HAND, uid, None, wanted, hand.guard, turn=turn)


def _dealer_was_chosen_since(session: Session, hand: NewHand) -> bool:
    """Whether the keeper chose the next dealer after this hand was played. That choice stays."""
    if hand.due == session.dealer:
        return False
    later = session.changes.filter(topic=SEATING.name, made_at__gt=hand.played_at)
    return any(
        change.after["dealer"] == session.dealer != change.before["dealer"]
        for change in later
        if change.after["seats"] == change.before["seats"]
    )


def insert_hand(
    session: Session, above: str, entry: Entry, guard: Guard = UNGUARDED, *, note: str = ""
) -> Saved:
    """Add a forgotten row before the hand with the uid `above`, at that hand's table."""

    def decide(session: Session, _absent: Snapshot | None) -> Snapshot:
        check_room(session)
        return _rewritten(HAND.read(session, above), entry, note)

    return change(session, HAND, decide, guard, guard.uid or new_uid())


def correct_hand(
    session: Session, uid: str, entry: Entry, guard: Guard = UNGUARDED, *, note: str = ""
) -> Saved:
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

    return change(session, HAND, decide, guard, uid)


def _rewritten(hand: Snapshot | None, entry: Entry, note: str) -> Snapshot:
    hand = or_missing(hand)
    return hand | {"entry": to_record(entry), "note": clean_text(note, limits.NOTE_LENGTH, "note")}


def remove_hand(
    session: Session, uid: str, guard: Guard = UNGUARDED, *, reopen: bool = False
) -> Saved:
    def decide(session: Session, before: Snapshot | None) -> None:
        if before is None:
            raise Missing
        if reopen:
            reopen_locked(session)

    return change(session, HAND, decide, guard, uid)


def announce_contract(
    session: Session, call: Call | None, guard: Guard = UNGUARDED, *, note: str = ""
) -> Saved:
    """Show every phone the contract being played, or withdraw it with None."""

    def decide(session: Session, _before: Snapshot | None) -> Snapshot:
        if session.is_closed or session.is_withdrawn or conflicts_of(session, guard):
            raise Stale
        if call is None:
            return {"announced": None}
        text = clean_text(note, limits.NOTE_LENGTH, "note")
        return {"announced": to_record(call) | ({"note": text} if text else {})}

    return change(session, CONTRACT, decide, replace(guard, seen=None))
