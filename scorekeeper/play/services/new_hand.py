"""A hand that is not stored yet, with the table at which it was played."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.scoring import Entry

from ..entry_json import to_record
from ..models import Session, new_uid
from .changes import Snapshot
from .house_rules import under_later_rules


@dataclass(frozen=True)
class NewHand:
    entry: Entry
    note: str
    seats: tuple[str, ...]
    due: str  # whose turn it was to deal; the entry may name another dealer
    rule_set: int
    guard: Guard = UNGUARDED
    played_at: datetime = field(default_factory=timezone.now)
    uid: str = field(default_factory=new_uid)  # a phone chooses it, to recognise its own row
    # True if the seats and rules are those that a phone showed, at the version `guard.seen`.
    is_from_screen: bool = False

    def snapshot(self, session: Session, position: int) -> Snapshot:
        hand = {
            "position": position,
            "entry": to_record(self.entry),
            "seats": list(self.seats),
            "dealer": self.due,
            "rule_set": self.rule_set,
            "note": self.note,
            "played_at": self.played_at.isoformat(),
        }
        seen = self.guard.seen
        if self.is_from_screen and seen is not None and seen < session.version:
            return under_later_rules(session, seen, self.uid, hand)
        return hand
