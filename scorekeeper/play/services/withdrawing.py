"""Withdrawing a sheet, after a new draw, an undone start or a reopening.

It is never deleted, because a phone may have it open and send it hands at any later time. Those
are late hands, which `late_hands.py` moves to the sheet's successor.
"""

from collections import Counter
from collections.abc import Mapping

from django.utils import timezone

from scorekeeper.common.idempotency import digest
from scorekeeper.common.models import locked

from ..models import Player, Session
from .changes import Snapshot, Topic, record

LINK_FIELDS = ("keeper_link", "scorer_link", "watch_link")
MOST_SUCCESSORS_FOLLOWED = 100


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    session.is_withdrawn, session.ended_at = True, session.ended_at or timezone.now()


WITHDRAWAL = Topic("withdrawal", write=_write)


def withdraw(
    session: Session, successor: Session | None = None, *, hands_on: bool = True
) -> Session:
    """With `hands_on`, each of its links leads to the successor's link of the same rank."""
    with locked(session) as session:
        links = [getattr(successor, name) for name in LINK_FIELDS] if successor and hands_on else []
        session.successor = successor
        session.successor_links = [digest(link) for link in links if link]
        return record(session, WITHDRAWAL, "", None, {"has_successor": bool(successor)}).session


def note_reopening(session: Session) -> None:
    """For a locked session. It counts again, and a rematch that has not begun gives way to it."""
    session.is_withdrawn, session.successor, session.successor_links = False, None, []
    rematch = Session.objects.select_for_update().filter(pk=session.rematch_id or 0).first()
    if rematch and not rematch.has_begun:
        session.rematch, session.rematch_links = None, []
        # A rematch's link never reveals the earlier one. Whoever came from there still holds it.
        withdraw(rematch, session, hands_on=False)


def successor_among(
    tables: Mapping[int, Session], old: Session, number: int | None
) -> Session | None:
    """Of the new tables, by number: the one with the same people, or else with the same number."""
    names = {player.name for player in old.players.all() if player.key in old.seats}
    seated = Player.objects.filter(session__in=tables.values(), name__in=names)
    counts = Counter(seated.values_list("session", flat=True))
    same = (new for new in tables.values() if counts[new.pk] == len(new.seats) == len(names))
    return next(same, tables.get(number or 0))


def latest_successor(session: Session, link_field: str) -> Session | None:
    """The last successor that this link leads to. A link that was replaced is never handed on."""
    latest = session
    for _step in range(MOST_SUCCESSORS_FOLLOWED):
        following = latest.successor
        if not following or following.deleted_at:
            break
        if digest(getattr(following, link_field)) not in latest.successor_links:
            break
        latest = following
    return None if latest is session else latest
