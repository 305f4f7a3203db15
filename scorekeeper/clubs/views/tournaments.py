"""The club page of a tournament. It names only clubs whose links this phone holds."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import see_other, submit
from scorekeeper.tournaments.access import TournamentVisit, tournament_view

from .. import services
from ..access import ClubVisit
from ..forms.evenings import EntrantsForm
from ..models import ClubEvening, Kind
from ..results.tournaments import finishes_of
from ..services.tournaments import check_can_count, counted_copy, night_of
from .joining import NOT_AN_ORGANISERS_LINK, kept_club


def _page(
    request: HttpRequest, visit: TournamentVisit, status: int = 200, **context: Any
) -> HttpResponse:
    return render(request, "clubs/join_tournament.html", context | {"visit": visit}, status=status)


def _choose(
    request: HttpRequest, visit: TournamentVisit, status: int = 200, **context: Any
) -> HttpResponse:
    known = ClubVisit.remembered(request, kind=Kind.CLUB)
    evenings = ClubEvening.objects.filter(tournament=visit.tournament)
    nights = dict(evenings.values_list("club", "played_on"))
    counted = [(each, nights[each.club.pk]) for each in known if each.club.pk in nights]
    choices = [each for each in known if each.is_keeper and each.club.pk not in nights]
    return _page(request, visit, status, counted=counted, choices=choices, **context)


@tournament_view("GET", "POST", keeper=True)
def join(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    is_post = request.method == "POST"
    try:
        check_can_count(visit.state)
    except Refused as refusal:
        return _choose(request, visit, refusal.status if is_post else 200, obstacle=refusal.message)
    if not is_post:
        return _choose(request, visit)

    pasted = request.POST.get("club", "")
    if (chosen := kept_club(pasted)) is None or chosen.club.is_informal:
        return _choose(request, visit, 422, pasted=pasted, error=NOT_AN_ORGANISERS_LINK)
    club = chosen.club
    if earlier := club.evenings.filter(tournament=visit.tournament, is_result=True).first():
        return see_other(chosen.page_url("clubs:night", earlier.played_on))

    names = {key: finish.name for key, finish in finishes_of(visit.state).items()}
    form = EntrantsForm(request.POST if "confirm" in request.POST else None, club, names)

    def save() -> str:
        added = services.add_tournament(
            club, visit.tournament, form.matches, twice="twice" in request.POST
        )
        return chosen.page_url("clubs:night", added.played_on)

    def show(status: int) -> HttpResponse:
        night = night_of(club, visit.state)
        seasons = club.seasons.filter(starts_on__lte=night, ends_on__gte=night)
        shown = {"night": night, "seasons": seasons, "copy": counted_copy(club, visit.tournament)}
        return _page(request, visit, status, chosen=chosen, form=form, **shown)

    return submit(form, save, show)
