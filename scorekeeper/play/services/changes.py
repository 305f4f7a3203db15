"""The one way in which a session changes: lock, check, store, add to the history, announce."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import KeyReused, Refused, Stale
from scorekeeper.common.idempotency import UNGUARDED, Guard, digest
from scorekeeper.common.models import locked, new_link
from scorekeeper.common.rooms import Room, announce, room_of

from .. import limits
from ..models import Change, Session
from .rights import check_rights

Snapshot = dict[str, Any]

# These leave the sheet and the money as they are, so Undo and Redo pass over them.
NOT_STEPS = ("aside", "host", "links", "rematch", "tab")


@dataclass(frozen=True)
class Receipt:
    """The session after a write. `change` is None if there was nothing to change."""

    session: Session
    change: Change | None


@dataclass(frozen=True)
class Topic:
    """A kind of thing that the history tracks, and how to read and write one as a snapshot."""

    name: str
    read: Callable[[Session, str], Snapshot | None]
    write: Callable[[Session, str, Snapshot | None, Snapshot | None], None]


@dataclass(frozen=True)
class Steps:
    """The versions that Undo and Redo take back next."""

    undo: int | None = None
    redo: int | None = None


@dataclass(frozen=True)
class Reversal:
    """What makes a change the taking back of `version`. Undo and Redo also give `steps`."""

    version: int
    steps: Steps | None = None


def steps_at(session: Session, version: int) -> Steps:
    found = session.changes.filter(version=version).values_list("undo_next", "redo_next").first()
    return Steps(*found or ())


def earlier_receipt(session: Session, guard: Guard) -> Receipt | None:
    """The receipt for the first time that this request came, if it is a resend."""
    found = session.changes.filter(key=digest(guard.key)).first() if guard.key else None
    if found is None:
        return None
    if found.fingerprint != guard.fingerprint:
        raise KeyReused
    return Receipt(session, found)


def check_may_change(
    session: Session, topic: Topic, before: Snapshot | None, after: Snapshot | None
) -> None:
    check_rights(session, topic.name, before, after)
    if session.version >= limits.CHANGES and topic.name not in ("host", "links", "rematch"):
        raise Refused("too_many_changes", _("This session's history is full. Start a new one."))


def turn_of(session: Session) -> Snapshot:
    return {"dealer": session.dealer, "announced": session.announced}


def record(
    session: Session,
    topic: Topic,
    uid: str,
    before: Snapshot | None,
    after: Snapshot | None,
    guard: Guard = UNGUARDED,
    *,
    reversal: Reversal | None = None,
    turn: Snapshot | None = None,
) -> Receipt:
    """Carry out a change to a locked session. `turn` overrules the dealer and contract after it."""
    if after == before:
        return Receipt(session, None)
    check_may_change(session, topic, before, after)
    steps = steps_at(session, session.version) if topic.name in NOT_STEPS else None
    if session.host and topic.name == "table":
        steps = Steps()  # every link is offered the same Undo, and a scorer's cannot change seats
    turn_before = turn_of(session)
    session.version += 1
    topic.write(session, uid, before, after)
    if turn:
        session.dealer, session.announced = turn["dealer"], turn["announced"]
    if session.contract is None:
        session.announced = None
    session.save()
    steps = steps or (reversal and reversal.steps) or Steps(undo=session.version)
    change = Change.objects.create(
        session=session,
        version=session.version,
        topic=topic.name,
        uid=uid,
        before=before,
        after=after,
        restores=reversal.version if reversal else None,
        key=digest(guard.key) if guard.key else new_link(),
        fingerprint=guard.fingerprint,
        made_at=timezone.now(),
        phone=guard.phone,
        turn_before=turn_before,
        undo_next=steps.undo,
        redo_next=steps.redo,
    )
    announce(room_of(session))
    if session.host:
        announce(Room.named(session.host))
    return Receipt(session, change)


def changed_since(session: Session, topic: Topic, uid: str, seen: int | None) -> bool:
    if seen is None or seen >= session.version:
        return False
    return session.changes.filter(version__gt=seen, topic=topic.name, uid=uid).exists()


def change(
    session: Session,
    topic: Topic,
    decide: Callable[[Session, Snapshot | None], Snapshot | None],
    guard: Guard,
    uid: str = "",
) -> Receipt:
    """Replace a thing with what `decide` makes of it, unless this is a resend or out of date."""
    with locked(session) as session:
        if receipt := earlier_receipt(session, guard):
            return receipt
        before = topic.read(session, uid)
        after = decide(session, before)
        if after != before and changed_since(session, topic, uid, guard.seen):
            raise Stale
        return record(session, topic, uid, before, after, guard)


def fields_topic(name: str, fields: tuple[str, ...]) -> Topic:
    """A topic made of plain fields of the session."""

    def read(session: Session, uid: str) -> Snapshot:
        return {field: getattr(session, field) for field in fields}

    def write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
        for field, value in (after or {}).items():
            setattr(session, field, value)

    return Topic(name, read, write)
