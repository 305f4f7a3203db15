"""The list of entrants, and one entrant's page."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.http import posted, see_other, submit, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.common.names import sort_key

from ..access import TournamentVisit, tournament_view
from ..forms.people import AdmitForm, NameForm, PenaltyForm
from ..models import Penalty
from ..money import pot_of
from ..screens.matches import matches_of
from ..screens.standings import row_of
from ..screens.tables import place_points
from ..services import entrants as services
from ..services import matches, seats
from ..state import Person, Phase, State
from .confirming import after_preview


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
    form = AdmitForm(posted(request))
    if tournament.has_sides:
        sizes = [len(side.players) for side in visit.state.people.values()]
        form.expect_sides(sizes[:1] or services.side_sizes(tournament.game))

    def save() -> str:
        names = form.named
        last = services.admit(tournament, guard, names).entrants.last()
        # A latecomer's own page says where they sit, or offers them a table in play.
        if last and len(names) == 1 and visit.state.phase in (Phase.DRAWN, Phase.PLAYING):
            return visit.page_url("tournaments:entrant", last.pk)
        return request.path

    return submit(form, save, lambda status: _list_page(request, visit, form, status))


def _seating(state: State, person: Person) -> dict[str, Any]:
    """Where they sit in the latest round, and where else they could."""
    if (latest := state.latest) is None:
        return {}
    table, line = latest.place_of(person.id) or (None, None)
    if person.has_withdrawn:
        is_needed = latest.is_in_play and table and any(x.is_stand_in for x in table.seated)
        return {"stand_in_at": table} if is_needed else {}
    if table and line and line.is_seated:
        others = [each for each in latest.tables if each is not table]
        return {"table": table, "open_tables": others, "can_swap": others or not latest.started_at}
    by_room = sorted(
        latest.tables, key=lambda t: (t is not table, sum(not x.is_stand_in for x in t.seated))
    )
    needs_a_seat = latest.is_in_play and not state.final
    offer = {"open_tables": by_room, "can_swap": True, "needs_a_seat": needs_a_seat}
    return offer if latest.started_at else {}


def _place_in_draw(state: State, person: Person) -> dict[str, Any]:
    """With whom a side could swap, and the groups or the opponents that it could move to."""
    if (latest := state.latest) is None or person.has_withdrawn:
        return {}
    first_round = [each for each in latest.bracket if each.match.round == 1]
    hosts = [each for each in first_round if each.match.is_bye]
    if not hosts and person.id not in latest.entrants:
        hosts = sorted(first_round, key=lambda each: each.has_begun)
    places = [(who, state.people[who].name) for m in hosts for who in m.ids - {person.id}] + [
        (group.rows[0].who, str(group))
        for group in latest.groups
        if all(row.who != person.id for row in group.rows)
    ]
    others = (state.people[who] for who in latest.entrants if who != person.id)
    return {
        "is_left_out": person in state.left_out,
        "others": sorted(others, key=lambda side: sort_key(side.name)),
        "places": places,
    }


def _entrant_page(
    request: HttpRequest, visit: TournamentVisit, person: Person, status: int, **extra: Any
) -> HttpResponse:
    state = visit.state
    results = [
        (played.title_of(table), table, line, place_points(visit.tournament, played, line))
        for played in state.started
        for table, line in filter(None, [played.place_of(person.id)])
    ]
    where = _place_in_draw if visit.tournament.has_sides else _seating
    context = where(state, person) | {
        "person": person,
        "row": row_of(visit.tournament, state, person.id),
        "ranked": next(row for row in state.qualifying if row.who == person.id),
        "results": results,
        "cells": matches_of(state, person.id),
        "has_played": person.never_came
        or any(person.id in each.entrants for each in state.started),
        "penalties": Penalty.objects.filter(entrant=person.id),
        "name_form": NameForm(None, person),
        "penalty_form": PenaltyForm(),
    }
    return visit.page(request, "entrant", status, **(context | extra))


def _press(request: HttpRequest, visit: TournamentVisit, person: Person) -> HttpResponse:
    given, has_sides = (visit.tournament, guard_of(request), person.id), visit.tournament.has_sides
    action, _colon, number = request.POST.get("action", "").partition(":")
    chosen = whole_number(number or request.POST.get(action)) or 0
    buttons: dict[str, Callable[[], object]] = {
        "withdraw": lambda: services.set_withdrawn(*given, True),
        "never_came": lambda: services.set_withdrawn(*given, True, never_came=True),
        "come_back": lambda: services.set_withdrawn(*given, False),
        "excuse": lambda: services.set_excused(*given, True),
        "expect": lambda: services.set_excused(*given, False),
        "remove": lambda: services.remove(*given),
        "lift": lambda: services.lift_penalty(*given, chosen),
        "swap": lambda: (matches.swap_sides if has_sides else seats.swap)(*given, chosen),
        "move": lambda: (matches.move_side if has_sides else seats.move)(*given, chosen),
    }
    if action not in buttons:
        return HttpResponseBadRequest()
    has_started = bool((latest := visit.state.latest) and latest.started_at)
    is_placed = bool(has_started and latest and person.id in latest.entrants)
    always = {
        "move": is_placed,
        "swap": has_started,
        "withdraw": is_placed and has_sides,
        "never_came": True,
        "come_back": person.never_came,
    }.get(action, False)
    onwards = visit.page_url("tournaments:entrants") if action == "remove" else request.path
    return after_preview(request, visit, buttons[action], onwards, always=always)


@tournament_view("GET", "POST")
def entrant(request: HttpRequest, visit: TournamentVisit, who: int) -> HttpResponse:
    tournament, guard, action = visit.tournament, guard_of(request), request.POST.get("action")
    if (person := visit.state.people.get(who)) is None:
        if action == "remove":
            return see_other(visit.page_url("tournaments:entrants"))
        raise Missing
    if request.method != "POST":
        return _entrant_page(request, visit, person, 200)
    if action in ("rename", "penalise"):
        form = NameForm(request.POST, person) if action == "rename" else PenaltyForm(request.POST)
        shown = {"name_form" if action == "rename" else "penalty_form": form}

        def save() -> str:
            if isinstance(form, NameForm):
                services.rename(tournament, guard, who, *form.named)
            else:
                # People write a penalty with a minus and without.
                given = form.cleaned_data
                services.penalise(tournament, guard, who, abs(given["points"]), given["note"])
            return request.path

        return submit(form, save, lambda code: _entrant_page(request, visit, person, code, **shown))
    try:
        return _press(request, visit, person)
    except Refused as refusal:
        return _entrant_page(request, visit, person, refusal.status, error=refusal.message)
