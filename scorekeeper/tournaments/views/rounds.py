"""The Tables tab, which is the organiser's main screen, and the buttons on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import see_other, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.play.services.uncounted_hands import late_hands

from ..access import TournamentVisit, tournament_view
from ..models import Stage
from ..screens import organiser, wording
from ..screens.matches import match_in_words, match_lists
from ..screens.standings import rows_of
from ..screens.tables import clock_of, table_rows
from ..services import matches, seats
from ..services import rounds as services
from ..state import Phase
from .confirming import after_preview
from .matches import draw_context, enter_result
from .sheets import set_aside_rows, set_aside_sheets

MOST_MATCHES_LISTED = 8
ACTIONS: dict[str, Callable[..., object]] = {
    "start": services.start,
    "close": services.close,
    "reopen": services.reopen,
    "pause": partial(matches.set_paused, is_paused=True),
    "resume": partial(matches.set_paused, is_paused=False),
    "cancel_calls": matches.cancel_calls,
    "group_lots": matches.draw_lots,
    "lots": partial(services.draw, by_lot=True),
    "add_minutes": partial(services.lengthen, more=5),
    "take_minutes": partial(services.lengthen, more=-5),
    "add_hand": partial(services.lengthen, more=1),
    "take_hand": partial(services.lengthen, more=-1),
}
# These ask first, if they would set anything aside.
CORRECTIONS: dict[str, Callable[..., object]] = {
    "undo_start": services.undo_start,
    "restart": partial(services.undo_start, keeps_hands=False),
    "end": services.end,
    "reopen_ties": matches.reopen_ties,
}


def _chosen(request: HttpRequest) -> list[int]:
    return [*filter(None, map(whole_number, request.POST.getlist("qualifier")))]


def _for_organiser(request: HttpRequest, visit: TournamentVisit) -> dict[str, Any]:
    state, obstacle = visit.state, organiser.obstacle(visit.tournament, visit.state)
    context: dict[str, Any] = {
        "obstacle": obstacle,
        "step": None if obstacle else organiser.next_step(visit.tournament, state),
        "ways_back": list(organiser.ways_back(state)),
        "lengths": organiser.length_buttons(state),
        "other_choices": list(organiser.other_choices(visit.tournament, state)),
        "remedies": organiser.remedies(state),
        "ties": [[state.people[who] for who in level] for level in state.ties],
        "has_set_aside": bool(set_aside_rows(state) or set_aside_sheets(visit)),
        "notices": organiser.notices(state),
    }
    is_at_the_cut = state.phase is Phase.BETWEEN and state.next_stage is Stage.FINAL
    if is_at_the_cut and not obstacle and (cut := state.cut).level:
        context |= {"level": [state.people[who] for who in cut.level], "seats": cut.seats}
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
        "shown": shown,
        "rows": table_rows(shown, now) if shown else [],
        "me": me,
        "my_table": me and shown and (found := shown.place_of(me.id)) and found[0],
        "clock": clock_of(state, now),
    }
    if visit.tournament.has_sides:
        saved = state.matches.get(request.GET.get("saved", ""))
        if saved and saved.games and visit.is_keeper:
            context |= {"saved": saved, "saved_in_words": match_in_words(saved)}
        context["lists"] = match_lists(state, MOST_MATCHES_LISTED)
        context |= draw_context(state) if state.phase is Phase.DRAWN else {}
    if state.phase is Phase.ENDED:
        context["podium"] = [
            row for row in rows_of(visit.tournament, state)[:4] if 0 < (row.place or 0) <= 3
        ]
    if visit.is_keeper:
        context |= _for_organiser(request, visit)
    return visit.page(request, "tables", status, **context)


@tournament_view("GET")
def tables(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return tables_page(request, visit)


def _note(action: str) -> str:
    notes = {
        "undo_start": _("It counts again from the next start, wherever the same people meet."),
        "restart": _("Nothing is deleted. You can bring it back from the Tables tab."),
    }
    return notes.get(action, "")


def _act(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    if "result" in request.POST:
        return enter_result(request, visit)
    write: Callable[[], object]
    # Entrants' ids may follow the name, as in "swap:4:7".
    name, *parts = request.POST.get("action", "").split(":")
    given, ids = (visit.tournament, guard_of(request)), [whole_number(part) or 0 for part in parts]
    if name == "draw":
        write = partial(services.draw, *given, _chosen(request))
        waiting = visit.tournament.undone_tables.filter(round_number=visit.state.next_number)
        has_play = visit.state.waiting_results or late_hands(waiting.values("session"))
        warning = _("What was played under this draw would no longer count.") if has_play else ""
        return after_preview(request, visit, write, visit.url, always=False, warning=warning)
    if action := ACTIONS.get(name):
        action(*given)
        return see_other(visit.url)
    if action := CORRECTIONS.get(name):
        write = partial(action, *given)
    elif name == "swap" and len(ids) == 2:
        write = partial(seats.swap, *given, *ids)
    elif name == "ahead" and len(ids) == 1:
        write = partial(matches.put_ahead, *given, *ids)
    else:
        return HttpResponseBadRequest()
    return after_preview(request, visit, write, visit.url, always=name == "swap", note=_note(name))


@tournament_view("POST")
def step(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    try:
        return _act(request, visit)
    except Refused as refusal:
        return tables_page(request, visit, refusal.status, refusal.message)
