"""The Tables tab, which is the organiser's main screen, and the buttons on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import timezone

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import see_other, whole_number
from scorekeeper.common.idempotency import guard_of

from ..access import TournamentVisit, tournament_view
from ..money import pot_of
from ..screens import organiser, wording
from ..screens.standings import rows_of
from ..screens.tables import clock_of, table_rows
from ..services import rounds as services
from ..state import Phase

ACTIONS: dict[str, Callable[..., object]] = {
    "start": services.start,
    "undo_start": services.undo_start,
    "close": services.close,
    "reopen": services.reopen,
    "end": services.end,
    "lots": partial(services.draw, by_lot=True),
    "add_minutes": partial(services.lengthen, more=5),
    "take_minutes": partial(services.lengthen, more=-5),
    "add_hand": partial(services.lengthen, more=1),
    "take_hand": partial(services.lengthen, more=-1),
}


def _chosen(request: HttpRequest) -> list[int]:
    return [*filter(None, map(whole_number, request.POST.getlist("qualifier")))]


def _for_organiser(request: HttpRequest, visit: TournamentVisit) -> dict[str, Any]:
    state, obstacle = visit.state, organiser.obstacle(visit.tournament, visit.state)
    context: dict[str, Any] = {
        "obstacle": obstacle,
        "step": None if obstacle else organiser.next_step(state),
        "ways_back": list(organiser.ways_back(state)),
        "lengths": organiser.length_buttons(state),
        "notices": organiser.notices(state),
        "pot": pot_of(visit.tournament, state),
    }
    if state.phase is Phase.BETWEEN and state.next_is_final and not obstacle and state.cut.level:
        _through, level, seats = state.cut
        context |= {"level": [state.people[who] for who in level], "seats": seats}
        context["chosen"] = _chosen(request)
    return context


def tables_page(
    request: HttpRequest, visit: TournamentVisit, status: int = 200, error: str = ""
) -> HttpResponse:
    state, now, me = visit.state, timezone.now(), visit.me(request)
    number = whole_number(request.GET.get("round"))
    shown = next((each for each in state.rounds if each.number == number), state.latest)
    source = visit.page_url("tournaments:tables")
    context: dict[str, Any] = {
        "here": "tables",
        "source": source if shown is None or shown is state.latest else f"{source}?round={number}",
        "error": error,
        "headline": wording.headline(state),
        "format": wording.format_in_words(visit.tournament),
        "shown": shown,
        "rows": table_rows(shown, now) if shown else [],
        "my_table": me and shown and (found := shown.place_of(me.id)) and found[0],
    }
    if state.phase is Phase.PLAYING:
        context["clock"] = clock_of(state.started[-1], now)
    if state.phase is Phase.ENDED:
        context["podium"] = [row for row in rows_of(visit.tournament, state)[:3] if row.place]
    if visit.is_keeper:
        context |= _for_organiser(request, visit)
    return visit.page(request, "tables", status, **context)


@tournament_view("GET")
def tables(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return tables_page(request, visit)


@tournament_view("POST")
def step(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    actions = ACTIONS | {"draw": partial(services.draw, chosen=_chosen(request))}
    if (action := actions.get(request.POST.get("action", ""))) is None:
        return HttpResponseBadRequest()
    try:
        action(visit.tournament, guard_of(request))
    except Refused as refusal:
        return tables_page(request, visit, refusal.status, refusal.message)
    return see_other(visit.url)
