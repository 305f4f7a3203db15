"""Playing again with the same people, and following them to the new sheet."""

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import see_other
from scorekeeper.common.idempotency import digest, form_key

from .. import services
from ..access import SessionVisit, session_url, session_view
from ..models import Session
from ..roster import Roster
from ..services.rematches import start_rematch


def play_again(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    key = form_key(request)

    def create(session: Session) -> Session:
        names = (person.name for person in Roster(session).each(session.seats))
        data = services.rematch_of(session, names, session.time_zone)
        return services.store_session(data, key and digest(key, visit.link))

    fresh = start_rematch(visit.session, create, with_watchers="alone" not in request.POST)
    return see_other(session_url(fresh.keeper_link))


@session_view("GET")
def follow(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """Redirects to the rematch if this link leads to one, or else to this session."""
    onwards = visit.rematch or visit
    if request.GET.get("to") == "table":
        return see_other(onwards.page_url("play:table"))
    return see_other(onwards.url)
