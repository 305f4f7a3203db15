"""What an entrant follows: their own table, and the standings."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper.common.http import is_unchanged, see_other, whole_number
from scorekeeper.common.names import sort_key
from scorekeeper.play.board.me import remember_name

from ..access import TournamentVisit, tournament_view
from ..models import Tournament
from ..money import pot_of
from ..screens import wording
from ..screens.matches import matches_of
from ..screens.standings import row_of, rows_of
from ..screens.tables import clock_of
from ..state import Phase
from .rounds import tables_page


def news_of(tournament: Tournament) -> dict[str, int]:
    """What the event stream sends. Each open page then fetches itself again."""
    return {"version": tournament.version, "rounds": tournament.rounds_version}


@tournament_view("GET")
def state(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """What the event stream sends, for a tab that has no stream of its own."""
    news = news_of(visit.tournament)
    is_known = is_unchanged(request, news["version"])
    return HttpResponse(status=204) if is_known else JsonResponse(news)


def _my_page(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    state, me = visit.state, visit.me(request)
    context: dict[str, Any] = {"here": "me", "headline": wording.headline(state), "me": me}
    if me is None or "change" in request.GET:
        if "HX-Request" in request.headers and "change" not in request.GET:
            return HttpResponseClientRefresh()  # they have been renamed or removed
        people = sorted(state.people.values(), key=lambda person: sort_key(person.name))
        return visit.page(request, "pick", people=people, **context)
    if state.latest and state.phase in (Phase.DRAWN, Phase.PLAYING):
        found = state.latest.place_of(me.id)
        context["table"] = found[0] if found and found[1].is_seated else None
    cells = matches_of(state, me.id)
    to_play = [] if state.has_ended else [cell for cell in cells if cell.match.games is None]
    context["cells"], context["clock"] = cells, clock_of(state, timezone.now())
    context["next"] = min(to_play, key=lambda cell: not cell.match.table, default=None)
    context["row"] = row_of(visit.tournament, state, me.id)
    context["ranked_count"] = sum(row.is_ranked for row in state.standings)
    return visit.page(request, "me", **context)


@tournament_view("GET")
def home(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return tables_page(request, visit) if visit.is_keeper else _my_page(request, visit)


@tournament_view("GET")
def me(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """Choosing is a link and not a form, since only the phone's cookie stores it."""
    if (person := visit.state.people.get(whole_number(request.GET.get("who")) or 0)) is None:
        return _my_page(request, visit)
    response = see_other(request.path)
    remember_name(request, response, person.name)
    return response


@tournament_view("GET")
def standings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament, state = visit.tournament, visit.state
    me = visit.me(request)
    return visit.page(
        request,
        "standings",
        here="standings",
        headline=wording.headline(state),
        rows=partial(rows_of, tournament, state),
        mine=me and row_of(tournament, state, me.id),
        pot=pot_of(tournament, state),
        explanation=wording.ranking_in_words(tournament),
    )
