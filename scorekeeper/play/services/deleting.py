"""Moving a session to the trash, and restoring it."""

from django.db import transaction

from scorekeeper.common.models import locked

from ..models import Session
from .changes import Snapshot, Topic, record


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    session.mark_deleted((after or {})["is_deleted"])


TRASH = Topic("trash", write=_write)


@transaction.atomic
def delete_session(session: Session) -> None:
    """The evening before it can then have another rematch."""
    # The earlier one first, as every write to both takes their locks.
    earlier = Session.with_deleted.select_for_update().filter(rematch=session).first()
    with locked(session) as session:
        if not session.deleted_at:
            place = {"earlier": earlier.pk, "digests": earlier.rematch_links} if earlier else {}
            record(session, TRASH, "", None, {"is_deleted": True} | place)
            Session.with_deleted.filter(rematch=session).update(rematch=None)


@transaction.atomic
def restore_session(session: Session) -> None:
    """It is the rematch of the evening before it again, unless that has had another."""
    deletion = session.changes.filter(topic=TRASH.name).order_by("version").last()
    if deletion and "earlier" in deletion.after:
        earlier = Session.with_deleted.filter(pk=deletion.after["earlier"], rematch=None)
        earlier.update(rematch=session, rematch_links=deletion.after["digests"])
    with locked(session) as session:
        if session.deleted_at:
            record(session, TRASH, "", None, {"is_deleted": False})
