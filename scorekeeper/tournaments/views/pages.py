"""What the views of a tournament share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper.common.http import render_page
from scorekeeper.common.names import fold
from scorekeeper.play.board.me import my_name

from ..access import TournamentVisit
from ..state import Person, State

# Entrants' phones spread their refreshes over this long for each entrant, so that a full room
# never asks at once. The organiser and the room's screen do not wait.
PACE_MS = 50


def me_in(request: HttpRequest, state: State) -> Person | None:
    name = my_name(request)
    return next((p for p in state.people.values() if fold(p.name) == name), None) if name else None


def pace_of(state: State) -> int:
    return PACE_MS * len(state.people)


def page(
    request: HttpRequest, visit: TournamentVisit, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    state = visit.state
    shared = {"visit": visit, "tournament": visit.tournament, "state": state, "now": timezone.now()}
    shared["pace"] = 0 if visit.is_keeper else pace_of(state)
    return render_page(request, f"tournaments/{name}.html", shared | context, status)
