"""Noticing that the same people keep playing together outside any club."""

from django.db.models import prefetch_related_objects
from django.http import HttpRequest

from scorekeeper.common.link_cookies import MOST_LINKS
from scorekeeper.common.names import fold
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.models import Session
from scorekeeper.play.services.rematches import earlier_sessions

from .models import ClubEvening


def _people(session: Session) -> set[str]:
    return {fold(player.name) for player in session.players.all()}


def related_sessions(request: HttpRequest, visit: SessionVisit) -> list[Session]:
    """The earlier sessions in this chain of rematches, and others that had the same people.

    It needs each one's keeper's link on this phone, because a club's keepers can change them.
    """
    session = visit.session
    held = [each.session for each in SessionVisit.remembered(request) if each.is_owner]
    held = [other for other in held if other.pk != session.pk and other.hands_played]
    taken = set(
        ClubEvening.objects.filter(session__in=[session, *held]).values_list("session", flat=True)
    )
    free = [other for other in held if other.pk not in taken]
    if not free or session.pk in taken:
        return []
    prefetch_related_objects(free, "players")
    before, people = earlier_sessions(session, MOST_LINKS), _people(session)
    return [other for other in free if other in before or _people(other) == people]


def rematch_outside_clubs(visit: SessionVisit) -> Session | None:
    """The session's rematch, if it is in no club. It joins a new club even without a hand."""
    rematch = visit.rematch
    if (
        rematch
        and rematch.is_keeper
        and not ClubEvening.objects.filter(session=rematch.session).exists()
    ):
        return rematch.session
    return None
