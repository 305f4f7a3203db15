"""Players and seats: the list, each person's own page, and the page for an arrival."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.http import see_other, whole_number
from scorekeeper.common.idempotency import Guard, guard_of
from scorekeeper.common.short_names import WHOLE_LENGTH

from .. import services
from ..access import SessionVisit, needs, session_view
from ..forms.seating import Seating, after_action, reordered, with_typed_arrivals
from ..roster import Person
from ..services.changes import Saved, saved_before
from ..services.lineups import first_to_reorder
from ..services.seats import SEATING
from ..wording.seats import describe_moves


def _arrange(visit: SessionVisit, wanted: Seating, guard: Guard) -> Saved:
    return services.arrange_table(
        visit.session, wanted.seats, guard, renames=wanted.renames, dealer=wanted.dealer
    )


def _page(
    request: HttpRequest,
    visit: SessionVisit,
    template: str,
    save: Callable[[Guard], Saved],
    **context: Any,
) -> HttpResponse:
    """Every button is one change, and leads to the list, which offers to undo it."""
    session, roster, status = visit.session, visit.roster, 200
    if request.method == "POST":
        guard = guard_of(request)
        try:
            change = (saved_before(session, guard) or save(guard)).change
            query = f"?saved={change.version}" if change and not change.takes_back else ""
            return see_other(visit.page_url("play:players") + query)
        except Refused as refusal:
            context["error"], status = refusal.message, refusal.status
    spare = [count - len(session.seats) for count in session.game.people]
    context |= {
        "visit": visit,
        "posted": request.POST,
        "seated": roster.each(session.seats),
        "away": [person for person in roster.people if person.key not in session.seats],
        # How many must come, or go, at once. 0 if the game allows none.
        "fewest_arriving": min((more for more in spare if more > 0), default=0),
        "fewest_leaving": min((-more for more in spare if more < 0), default=0),
    }
    return render(request, template, context, status=status)


def _with_partners(visit: SessionVisit) -> list[tuple[Person, str]]:
    roster, sides = visit.roster, visit.session.table.sides
    partners = {key: [other for other in side if other != key] for side in sides for key in side}
    return [(roster[key], roster.listed(partners.get(key, ()))) for key in visit.session.seats]


@session_view("GET", "POST", keeper=True)
@needs("can_seat")
def players(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    changes = session.changes.filter(topic=SEATING.name)

    def save(guard: Guard) -> Saved:
        version = whole_number(request.POST.get("undo", ""))
        if version is not None and changes.filter(version=version).exists():
            return services.take_back(session, version, guard)
        return _arrange(visit, reordered(visit.roster, request.POST), guard)

    is_latest = request.GET.get("saved") == str(session.version)
    saved = changes.filter(version=session.version).first() if is_latest else None
    return _page(
        request,
        visit,
        "play/players.html",
        save,
        seats=_with_partners(visit),
        just_saved=saved and describe_moves(saved.before, saved.after),
        reorder_from=first_to_reorder(session),
    )


@session_view("GET", "POST", keeper=True)
@needs("can_seat")
def arrival(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    def save(guard: Guard) -> Saved:
        return _arrange(visit, with_typed_arrivals(visit.roster, request.POST), guard)

    return _page(request, visit, "play/players/arrival.html", save)


@session_view("GET", "POST", keeper=True)
@needs("can_seat")
def player(request: HttpRequest, visit: SessionVisit, player_key: str) -> HttpResponse:
    session, roster, data = visit.session, visit.roster, request.POST
    person = or_missing(roster.player(player_key))

    def save(guard: Guard) -> Saved:
        if data.get("action") == "shorten":
            return services.choose_short_name(session, player_key, data.get("short", ""), guard)
        return _arrange(visit, after_action(roster, person, data), guard)

    # Whoever types another player's name here probably means that the two changed places.
    named = roster.find(data.get("name", ""))
    return _page(
        request,
        visit,
        "play/players/player.html",
        save,
        person=person,
        is_seated=player_key in session.seats,
        namesake=named if named and named != person and not named.is_dummy else None,
        chosen_short=next(p.short_name for p in session.players.all() if p.key == player_key),
        short_length=WHOLE_LENGTH,
    )
