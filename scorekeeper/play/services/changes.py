"""The one way in which a session changes: lock, check, store, add to the history, announce.

A session is made of things: hands, costs, the seating, the rules. A `Topic` is one kind of thing,
and a `Snapshot` is one thing as JSON. Every write replaces one snapshot with another, and stores
both in a `Change`. That is why any change can be taken back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused, Stale
from scorekeeper.common.idempotency import UNGUARDED, Guard, digest, find_receipt, write_once
from scorekeeper.common.models import locked, new_link
from scorekeeper.common.rooms import Room, announce, room_of
from scorekeeper.common.transactions import after_commit
from scorekeeper.scoring import RuleError

from .. import limits
from ..models import Change, Session
from ..roster import Roster
from ..wording.faults import rule_errors_in_words
from .rights import check_rights
from .undo.stacks import Stacks, stacks_after

Snapshot = dict[str, Any]
# The topics that a full history still takes.
NEVER_FULL = ("host", "links", "rematch", "trash", "withdrawal")


@dataclass(frozen=True)
class Saved:
    """The session after a write. `change` is None if there was nothing to change."""

    session: Session
    change: Change | None


@dataclass(frozen=True)
class Topic:
    """`read(session, uid)` gives a thing, and `write(session, uid, before, after)` replaces it.

    `uid` says which hand, cost or payment. None is a thing that does not exist. `write` may edit
    `before` and `after`, which the history stores afterwards. The `name` is stored too, so it can
    never change. Without `read` and `write`, a topic only leaves a line in the history.
    """

    name: str
    read: Callable[[Session, str], Snapshot | None] = lambda session, uid: None
    write: Callable[[Session, str, Snapshot | None, Snapshot | None], None] = lambda *_: None


@contextmanager
def naming_players(session: Session) -> Iterator[None]:
    """Turn a `RuleError` into a `Refused` that has the players' names."""
    try:
        yield
    except RuleError:
        with rule_errors_in_words(Roster(session).names):
            raise


def saved_before(session: Session, guard: Guard) -> Saved | None:
    """What this request did the first time, if it is a resend."""
    receipt = find_receipt(session, guard)
    return Saved(session, receipt) if receipt else None


def save_once(session: Session, guard: Guard, write: Callable[[Session], Saved]) -> Saved:
    """`write_once` for a session. `write` gets the locked session, and calls `record`."""
    with naming_players(session):
        return Saved(*write_once(locked(session), guard, lambda fresh: write(fresh).change))


def check_may_change(
    session: Session, topic: Topic, before: Snapshot | None, after: Snapshot | None
) -> None:
    check_rights(session, topic.name, before, after)
    if session.version >= limits.CHANGES and topic.name not in NEVER_FULL:
        raise Refused("too_many_changes", _("This evening's history is full. Start a new one."))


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
    takes_back: int | None = None,
    stacks: Stacks | None = None,
    turn: Snapshot | None = None,
) -> Saved:
    """Carry out a change to a locked session, and add it to the history.

    `takes_back` is the version that this change reverses. Only Undo and Redo give `stacks`.
    `turn` sets the next dealer and the announced contract, in place of what the change leaves.
    """
    if after == before:
        return Saved(session, None)
    check_may_change(session, topic, before, after)
    stacks = stacks_after(session, topic.name, stacks)
    turn_before = turn_of(session)
    session.version += 1
    topic.write(session, uid, before, after)
    if turn:
        session.dealer, session.announced = turn["dealer"], turn["announced"]
    if session.contract is None:
        session.announced = None  # the table can no longer play it
    session.save()
    change = Change.objects.create(
        session=session,
        version=session.version,
        topic=topic.name,
        uid=uid,
        before=before,
        after=after,
        takes_back=takes_back,
        key=digest(guard.key) if guard.key else new_link(),
        fingerprint=guard.fingerprint,
        made_at=guard.made_at or timezone.now(),
        phone=guard.phone,
        turn_before=turn_before,
        undo_next=stacks.undo,
        redo_next=stacks.redo,
    )
    announce(room_of(session))
    if session.host:
        _tell_host(session, topic)
    return Saved(session, change)


def _tell_host(session: Session, topic: Topic) -> None:
    host = Room.named(session.host)
    announce(host)
    if topic.name == "hand" and not session.game.is_calling:
        # A deal may end a match. The host hears after the commit, since its lock comes first.
        follow = import_string(settings.SCOREKEEPER_AFTER_HOSTED_DEAL)
        after_commit(follow, host.id)


def unseen_change(session: Session, topic: Topic, uid: str, guard: Guard) -> Change | None:
    """The latest change to a thing, unless the writer has seen it or has made it."""
    if guard.seen is None or guard.seen >= session.version:
        return None
    later = session.changes.filter(version__gt=guard.seen, topic=topic.name, uid=uid)
    latest = later.order_by("version").last()
    return None if latest is None or is_own(latest, guard) else latest


def is_own(change: Change, guard: Guard) -> bool:
    return bool(guard.phone) and change.phone == guard.phone


def change(
    session: Session,
    topic: Topic,
    decide: Callable[[Session, Snapshot | None], Snapshot | None],
    guard: Guard,
    uid: str = "",
) -> Saved:
    """Replace a thing with what `decide` makes of it, unless this is a resend or out of date."""

    def write(session: Session) -> Saved:
        before = topic.read(session, uid)
        after = decide(session, before)
        if after != before and unseen_change(session, topic, uid, guard):
            raise Stale
        return record(session, topic, uid, before, after, guard)

    return save_once(session, guard, write)


def fields_topic(
    name: str, fields: tuple[str, ...], check: Callable[[Session], object] = lambda session: None
) -> Topic:
    """A topic made of plain fields of the session. `check` sees their new values."""

    def read(session: Session, uid: str) -> Snapshot:
        return {field: getattr(session, field) for field in fields}

    def write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
        for field, value in (after or {}).items():
            setattr(session, field, value)
        check(session)

    return Topic(name, read, write)
