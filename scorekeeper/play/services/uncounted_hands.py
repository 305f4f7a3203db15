"""Hands that a phone sent, but that are not on the sheet. The screens say "set aside".

Each is stored only as a line of the history. Taking that line back puts the hand on the sheet.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from scorekeeper.common.errors import or_missing
from scorekeeper.common.models import locked

from ..models import Change, Session
from .changes import Saved, Topic, record
from .new_hand import NewHand

UNCOUNTED = Topic("aside")
# Why a hand does not count.
LATE = "late"  # its table was closed or withdrawn, or a rematch had started
MOVED = "moved"  # it was late, and went to another sheet
SAME = "same"  # another phone entered it too
OMITTED = "omitted"  # the keeper or the organiser left it out
UNDONE = "undone"  # Undo was tapped while it was in the outbox


def store_uncounted(session: Session, hand: NewHand, position: int, why: str) -> Saved:
    """For a locked session. `position` is where it would go on the sheet."""
    kept = hand.snapshot(session, position) | {"why": why}
    return record(session, UNCOUNTED, hand.uid, None, kept, hand.guard)


def late_hands(session_ids: Collection[int] | QuerySet[Any]) -> list[Change]:
    """The late hands about which nobody has decided yet."""
    changes = Change.objects.filter(session__in=session_ids)
    late = list(
        changes.filter(topic=UNCOUNTED.name, after__why=LATE).order_by("session", "version")
    )
    with_late = {change.session_id for change in late}
    reversals = Change.objects.filter(session__in=with_late, takes_back__isnull=False)
    decided = set(reversals.values_list("session", "takes_back"))
    return [change for change in late if (change.session_id, change.version) not in decided]


def leave_out(session: Session, version: int, why: str = OMITTED) -> Saved:
    """Decide against a late hand. The history can still bring it back."""
    with locked(session) as session:
        late = or_missing(session.changes.filter(version=version, topic=UNCOUNTED.name).first())
        if late not in late_hands([session.pk]):
            return Saved(session, None)
        kept = late.after | {"why": why}
        return record(session, UNCOUNTED, late.uid, None, kept, takes_back=version)
