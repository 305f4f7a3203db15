"""Reads the sessions that a phone remembers, to find its sample and its recent players."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from scorekeeper.common.link_cookies import keep
from scorekeeper.common.names import fold

from ..access import SessionVisit
from ..models import Session

SAMPLE_COOKIE = "sample"
RECENT_PLAYERS = 8  # more would not fit the starting screen


def remembered_sessions(request: HttpRequest) -> list[SessionVisit]:
    """The latest first, with their players."""
    visits = SessionVisit.remembered(request)
    visits.sort(key=lambda visit: (visit.session.played_on, visit.session.started_at), reverse=True)
    prefetch_related_objects([visit.session for visit in visits], "players")
    return visits


def remember_sample(request: HttpRequest, response: HttpResponse, session: Session) -> None:
    keep(request, response, SAMPLE_COOKIE, session.storage_name)


def samples_among(request: HttpRequest, visits: Sequence[SessionVisit]) -> list[SessionVisit]:
    """This phone's sample session and its rematches. Their players are made up."""
    name = request.COOKIES.get(SAMPLE_COOKIE)
    by_id: dict[int | None, SessionVisit] = {visit.session.pk: visit for visit in visits}
    samples = [visit for visit in visits if visit.session.storage_name == name]
    while samples and (rematch := by_id.pop(samples[-1].session.rematch_id, None)):
        samples.append(rematch)
    return samples


def recent_players(request: HttpRequest) -> list[str]:
    """The names to suggest for a new session, those of the latest session first."""
    visits = remembered_sessions(request)
    samples = samples_among(request, visits)
    names: dict[str, str] = {}
    for visit in visits:
        for player in [] if visit in samples or visit.session.host else visit.session.players.all():
            names.setdefault(fold(player.name), player.name)
    return list(names.values())[:RECENT_PLAYERS]
