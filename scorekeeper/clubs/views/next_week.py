"""What follows a session's end: a rematch on its account, or a club or a group for its people."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.common.http import creates, posted, see_other, submit
from scorekeeper.common.idempotency import digest, form_key
from scorekeeper.play.access import SessionVisit, session_url, session_view
from scorekeeper.play.games import Game
from scorekeeper.play.models import Session
from scorekeeper.play.session_data import SessionData
from scorekeeper.play.views.rematch import chosen_game

from .. import services
from ..access import ClubVisit, club_url
from ..forms.joining import SettleLaterForm
from ..models import Kind
from ..regulars import (
    bringing,
    chained_sessions,
    count_left_behind,
    recent_company,
    related_sessions,
    with_chains,
)
from ..services.evenings import in_clubs


def open_rematch(
    request: HttpRequest,
    visit: SessionVisit,
    *,
    game: Game | None = None,
    as_played: SessionData | None = None,
) -> Session:
    """A rematch shares its evening's account, even while that is a club in the trash."""
    key, evening = form_key(request), services.ensure_account(visit.session)
    return services.play_again(
        evening.club,
        evening.pk,
        key and digest(key, visit.link),
        with_watchers="alone" not in request.POST,
        by_table=True,
        game=game,
        as_played=as_played and replace(as_played, time_zone=evening.club.time_zone),
    )


@creates
@session_view("POST")
def rematch(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    fresh = open_rematch(request, visit, game=chosen_game(request))
    return see_other(session_url(fresh.keeper_link))


@creates
@session_view("POST")
def found(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    with bringing(related_sessions(request, visit.session)) as others:
        club = services.found_from(visit.session, others, form_key(request))
    return see_other(club_url(club.keeper_link))


@creates
@session_view("GET", "POST", keeper=True)
def settle_later(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """Puts it, its chain and any other chosen evenings on a group's account."""
    session = visit.session
    if evening := in_clubs(session).first():
        held = ClubVisit.held_visit(request, evening.club_id)
        return see_other(held.url if held else visit.page_url("play:money"))
    chain = chained_sessions(request, session)
    groups, company = ClubVisit.kept(request, Kind.GROUP), recent_company(request, session, chain)
    form = SettleLaterForm(posted(request), session, groups, company)

    def save() -> str:
        group, name, key = form.chosen_group, form.cleaned_data["name"], form_key(request)
        with bringing(with_chains(request, [session, *form.chosen_sessions])) as sessions:
            if group:
                services.add_evenings(group.club, sessions)
            else:
                club = services.found_from(session, sessions[1:], key, kind=Kind.GROUP, name=name)
                group = ClubVisit(club, club.keeper_link)
        group.remember(request)
        return group.page_url("clubs:tab")

    context = {"visit": visit, "form": form, "count": len(chain) + 1}
    context["left_behind"] = count_left_behind(session, chain)
    return submit(
        form,
        save,
        lambda status: render(request, "clubs/settle_later.html", context, status=status),
    )
