"""The list of entrants, and one entrant's page."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.http import see_other, submit, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.common.name_lists import split_names
from scorekeeper.common.names import sort_key

from ..access import TournamentVisit, tournament_view
from ..forms.people import AdmitForm, NameForm, PenaltyForm
from ..models import Penalty
from ..money import pot_of
from ..screens.standings import row_of
from ..services import entrants as services
from ..services import seats
from ..state import Person, Phase, State


def _list_page(
    request: HttpRequest, visit: TournamentVisit, form: AdmitForm, status: int
) -> HttpResponse:
    state, latest = visit.state, visit.state.latest
    tables = latest.tables if latest and not latest.closed_at else ()
    table_of = {line.who: table for table in tables for line in table.seated}
    people = sorted(state.people.values(), key=lambda person: sort_key(person.name))
    rows = [(person, table_of.get(person.id)) for person in people]
    pot = pot_of(visit.tournament, state)
    return visit.page(request, "entrants", status, here="entrants", form=form, rows=rows, pot=pot)


@tournament_view("GET", "POST", keeper=True)
def entrants(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament, guard = visit.tournament, guard_of(request)
    for name in ("paid", "unpaid"):
        if who := whole_number(request.POST.get(name)):
            services.set_paid(tournament, guard, who, name == "paid")
            return see_other(request.path)
    form = AdmitForm(request.POST if request.method == "POST" else None)

    def save() -> str:
        names = split_names(form.cleaned_data["entrants"])
        last = services.admit(tournament, guard, names).entrants.last()
        # A latecomer's own page says where they sit, or offers them a table in play.
        if last and len(names) == 1 and visit.state.phase in (Phase.DRAWN, Phase.PLAYING):
            return visit.page_url("tournaments:entrant", last.pk)
        return request.path

    return submit(form, save, lambda status: _list_page(request, visit, form, status))


def _seating(state: State, person: Person) -> dict[str, Any]:
    """Where they sit in the latest round, and where else they could."""
    latest = state.latest
    if latest is None or latest.closed_at:
        return {}
    if (found := latest.place_of(person.id)) is None:
        can_join = latest.is_in_play and not latest.is_final and not person.has_withdrawn
        by_room = sorted(latest.tables, key=lambda t: sum(not x.is_stand_in for x in t.seated))
        return {"open_tables": by_room if can_join else []}
    if person.has_withdrawn and any(line.is_stand_in for line in found[0].seated):
        return {"stand_in_at": found[0]}
    if not (found[1].is_seated or person.has_withdrawn):
        return {"open_tables": [found[0]]}
    return {"table": found[0], "drawn": None if latest.started_at else latest}


def _entrant_page(
    request: HttpRequest, visit: TournamentVisit, person: Person, status: int, **extra: Any
) -> HttpResponse:
    state, formula = visit.state, visit.tournament.formula
    results = [
        (played, *found, found[1].place and formula.points_for(found[1].place))
        for played in state.started
        if (found := played.place_of(person.id))
    ]
    context = _seating(state, person) | {
        "person": person,
        "row": row_of(visit.tournament, state, person.id),
        "ranked": next(row for row in state.qualifying if row.who == person.id),
        "results": results,
        "penalties": Penalty.objects.filter(entrant=person.id),
        "name_form": NameForm(initial={"name": person.name}),
        "penalty_form": PenaltyForm(),
    }
    return visit.page(request, "entrant", status, **(context | extra))


def _button(request: HttpRequest, visit: TournamentVisit, who: int) -> Callable[[], object] | None:
    given = visit.tournament, guard_of(request), who
    action, _colon, number = request.POST.get("action", "").partition(":")
    chosen = whole_number(number or request.POST.get(action)) or 0
    buttons: dict[str, Callable[[], object]] = {
        "withdraw": lambda: services.set_withdrawn(*given, True),
        "come_back": lambda: services.set_withdrawn(*given, False),
        "excuse": lambda: services.set_excused(*given, True),
        "expect": lambda: services.set_excused(*given, False),
        "remove": lambda: services.remove(*given),
        "lift": lambda: services.lift_penalty(*given, chosen),
        "swap": lambda: seats.swap(*given, chosen),
        "move": lambda: seats.move(*given, chosen),
        "join": lambda: seats.join_table(*given, chosen),
    }
    return buttons.get(action)


@tournament_view("GET", "POST")
def entrant(request: HttpRequest, visit: TournamentVisit, who: int) -> HttpResponse:
    tournament, guard, action = visit.tournament, guard_of(request), request.POST.get("action")
    listed = visit.page_url("tournaments:entrants")
    if (person := visit.state.people.get(who)) is None:
        if action == "remove":
            return see_other(listed)
        raise Missing
    if request.method != "POST":
        return _entrant_page(request, visit, person, 200)
    if action in ("rename", "penalise"):
        form = (NameForm if action == "rename" else PenaltyForm)(request.POST)
        shown = {"name_form" if action == "rename" else "penalty_form": form}

        def save() -> str:
            given = form.cleaned_data
            if action == "rename":
                services.rename(tournament, guard, who, given["name"])
            else:
                # People write a penalty with a minus and without.
                services.penalise(tournament, guard, who, abs(given["points"]), given["note"])
            return request.path

        return submit(form, save, lambda code: _entrant_page(request, visit, person, code, **shown))
    if (press := _button(request, visit, who)) is None:
        return HttpResponseBadRequest()
    try:
        press()
    except Refused as refusal:
        return _entrant_page(request, visit, person, refusal.status, error=refusal.message)
    return see_other(listed if action == "remove" else request.path)
