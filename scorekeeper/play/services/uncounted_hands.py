"""Hands that a phone sent, but that the sheet does not count."""

from collections.abc import Collection

from scorekeeper.common.errors import Missing
from scorekeeper.common.models import locked

from ..models import Change, Session
from .changes import Receipt, Reversal, Topic, record

LATE = "late"

# Its key keeps a second copy from counting either.
UNCOUNTED = Topic("aside", lambda session, uid: None, lambda session, uid, before, after: None)


def late_hands(session_ids: Collection[int]) -> list[Change]:
    """Those that came after a host had closed their table, and that nobody has decided on."""
    changes = Change.objects.filter(session__in=session_ids)
    late = list(
        changes.filter(topic=UNCOUNTED.name, after__why=LATE).order_by("session", "version")
    )
    reversals = changes.filter(session__in={c.session_id for c in late}, restores__isnull=False)
    decided = set(reversals.values_list("session", "restores"))
    return [change for change in late if (change.session_id, change.version) not in decided]


def leave_out(session: Session, version: int, why: str = "omitted") -> Receipt:
    """Decide against a late hand. The history can still bring it back."""
    with locked(session) as session:
        late = session.changes.filter(version=version, topic=UNCOUNTED.name).first()
        if late is None:
            raise Missing
        if late not in late_hands([session.pk]):
            return Receipt(session, None)
        kept = late.after | {"why": why}
        return record(session, UNCOUNTED, late.uid, None, kept, reversal=Reversal(version))
