"""The changes that a tournament makes to its sessions. Undo skips them."""

from collections.abc import Collection
from datetime import datetime

from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import announce, room_of

from ..models import Session
from .changes import Saved, Snapshot, Topic, change, record
from .seats import clean_players
from .sessions import LINKS


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    assert after is not None
    if uid == "name":
        session.players.filter(number=after["number"]).update(name=after["name"])
        clean_players([player.name for player in session.players.all()], "name")
    elif uid == "length":
        session.ending_value = after["length"]
    else:
        session.ended_at = after["ended_at"] and datetime.fromisoformat(after["ended_at"])


def _read(session: Session, uid: str) -> Snapshot:
    if uid == "length":
        return {"length": session.ending_value}
    return {"ended_at": session.ended_at and session.ended_at.isoformat()}


HOST = Topic("host", _read, _write)


def set_end(session: Session, ended_at: datetime | None) -> Saved:
    wanted = {"ended_at": ended_at and ended_at.isoformat()}
    return change(session, HOST, lambda session, before: wanted, UNGUARDED, "end")


def set_length(session: Session, length: int) -> Saved:
    """In minutes or in hands, as the session's ending has it."""
    return change(session, HOST, lambda session, before: {"length": length}, UNGUARDED, "length")


def rename_player(session: Session, number: int, name: str) -> Saved:
    with locked(session) as session:
        before = {"number": number, "name": session.players.get(number=number).name}
        return record(session, HOST, "name", before, before | {"name": name})


def replace_scorer_link(session: Session) -> Saved:
    with locked(session) as session:
        return record(session, LINKS, "scorer", None, {})


def set_deleted(sessions: Collection[Session], deleted_at: datetime | None) -> None:
    """They go to the trash and come back with their host, in its transaction."""
    Session.with_deleted.filter(pk__in=[each.pk for each in sessions]).update(deleted_at=deleted_at)
    announce(*map(room_of, sessions))
