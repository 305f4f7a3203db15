"""The groups and the bracket, and one match with its result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import or_missing
from scorekeeper.common.http import see_other, whole_number
from scorekeeper.common.idempotency import guard_of

from ..access import TournamentVisit, tournament_view
from ..screens.matches import cell_of, sections_of
from ..services import matches as services
from ..state import MatchState, State
from .confirming import after_preview
from .sheets import act_on_sheet, card_url, sheet_context

ROUNDS_A_PAGE = 5


def draw_context(state: State) -> dict[str, Any]:
    """For parts/draw.html."""
    groups = [
        {
            "title": str(group),
            "rows": [(row, state.people[row.who]) for row in group.rows],
            "cells": [cell_of(state, match) for match in group.matches],
        }
        for played in state.rounds
        for group in played.groups
    ]
    sections = [s for played in state.rounds for s in sections_of(state, played, ROUNDS_A_PAGE)]
    return {"groups": groups, "sections": sections}


@tournament_view("GET")
def bracket(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return visit.page(
        request, "bracket", here="bracket", me=visit.me(request), **draw_context(visit.state)
    )


def enter_result(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """A button's value has the match's key, the winner's id and, but for a walkover, the score."""
    key, *parts = request.POST["result"].split(":")
    winner, *games = [whole_number(part) or 0 for part in parts or [""]]
    given = visit.tournament, guard_of(request), key, winner, games or None
    try:
        services.set_result(*given, may_correct=False)
    except services.Decided:
        return after_preview(request, visit, partial(services.set_result, *given), visit.url)
    return see_other(f"{visit.url}?saved={key}")


def _act(request: HttpRequest, visit: TournamentVisit, shown: MatchState) -> HttpResponse:
    if "result" in request.POST:
        return enter_result(request, visit)
    if "undo" in request.POST:
        undo = partial(services.use_sheet, visit.tournament, guard_of(request), shown.key)
        return after_preview(request, visit, undo, visit.url, always=False)
    actions: dict[str, Callable[..., object]] = {
        "restart": services.restart,
        "use_sheet": services.use_sheet,
    }
    if action := actions.get(request.POST.get("action", "")):
        write = partial(action, visit.tournament, guard_of(request), shown.key)
        return after_preview(request, visit, write, request.path)
    act_on_sheet(request, visit, shown.row and shown.row.session)
    return see_other(request.path)


@tournament_view("GET", "POST")
def match(request: HttpRequest, visit: TournamentVisit, match_key: str) -> HttpResponse:
    state = visit.state
    shown = or_missing(next((m for m in state.drawn_matches if m.key == match_key), None))
    if request.method == "POST":
        return _act(request, visit, shown)
    return visit.page(
        request,
        "match",
        cell=cell_of(state, shown),
        match=shown,
        can_enter=visit.is_keeper and match_key in state.matches and all(shown.sides),
        card_url=card_url(request, visit, shown.table),
        **sheet_context(visit, shown.row and shown.row.session),
    )
