"""Noticing that the same people keep playing together outside any club."""

from django.db.models import F
from django.http import HttpRequest

from scorekeeper.common.names import fold
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.board.recent_sessions import RECENT_SESSIONS, listed_sessions
from scorekeeper.play.models import Session
from scorekeeper.play.services.rematches import earlier_sessions

from .services.evenings import in_clubs


def _people(session: Session) -> set[str]:
    return {fold(player.name) for player in session.players.all()}


def related_sessions(request: HttpRequest, visit: SessionVisit) -> list[Session]:
    """The earlier sessions in this chain of rematches, and others that had the same people.

    It needs each one's keeper's link on this phone, because a club's keepers can change them.
    """
    session = visit.session
    kept = listed_sessions(request).filter(keeper_link=F("held_link"), host="", hands_played__gt=0)
    held = list(kept.exclude(pk=session.pk)[:RECENT_SESSIONS])
    taken = set(in_clubs(session, *held).values_list("session", flat=True))
    free = [other for other in held if other.pk not in taken]
    if not free or session.pk in taken:
        return []
    before, people = earlier_sessions(session, RECENT_SESSIONS), _people(session)
    return [other for other in free if other in before or _people(other) == people]


def rematch_outside_clubs(visit: SessionVisit) -> Session | None:
    """The session's rematch, if it is in no club. It joins a new club even without a hand."""
    rematch = visit.rematch
    if rematch and rematch.is_keeper and not in_clubs(rematch.session).exists():
        return rematch.session
    return None
