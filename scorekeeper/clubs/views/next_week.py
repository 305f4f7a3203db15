"""What follows a session's end: a rematch within its club, or a new club for its people."""

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import creates, see_other
from scorekeeper.common.idempotency import digest, form_key
from scorekeeper.play.access import SessionVisit, session_url, session_view
from scorekeeper.play.views.rematch import play_again

from .. import services
from ..access import ClubVisit, club_url
from ..models import ClubEvening
from ..regulars import related_sessions, rematch_outside_clubs


@creates
@session_view("POST")
def rematch(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """Only a phone that keeps the club can add a table to it. Any other plays outside it."""
    evening = ClubEvening.objects.filter(session=visit.session).first()
    for held in ClubVisit.remembered(request):
        if evening and held.club.pk == evening.club_id and held.is_keeper:
            key, with_watchers = form_key(request), "alone" not in request.POST
            fresh = services.play_again(
                held.club, evening.pk, key and digest(key, visit.link), with_watchers=with_watchers
            )
            return see_other(session_url(fresh.keeper_link))
    return play_again(request, visit)


@creates
@session_view("POST")
def found(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    others = related_sessions(request, visit)
    if (tonight := rematch_outside_clubs(visit)) and tonight not in others:
        others.append(tonight)
    return see_other(
        club_url(services.found_from(visit.session, others, form_key(request)).keeper_link)
    )
