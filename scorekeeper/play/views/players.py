"""Seating: arrivals, departures, swaps, renames and the dealer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import see_other
from scorekeeper.common.idempotency import guard_of

from .. import services
from ..access import SessionVisit, needs, session_view
from ..forms.seating import Seating
from ..services.lineups import first_to_reorder


@session_view("GET", "POST", keeper=True)
@needs("can_seat")
def players(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session, roster = visit.session, visit.roster
    seating = Seating(
        [(person.key, person.name) for person in roster.each(session.seats)],
        [(person.key, person.name) for person in roster.people if person.key not in session.seats],
    )
    context: dict[str, object] = {"visit": visit, "stored": seating.fingerprint}
    status = 200
    if request.method == "POST":
        seating = Seating.posted(request.POST)
        is_done = request.POST.get("action") == "done"
        if is_done and request.POST.get("stored") == seating.fingerprint:
            # Leaving an untouched page must not undo what another phone has changed meanwhile.
            return see_other(visit.url)
        try:
            services.arrange_table(
                session,
                [name for _key, name in seating.seated],
                guard_of(request),
                renames=dict(seating.seated + seating.away),
                dealer=seating.dealer,
            )
            return see_other(visit.url if is_done else request.path)
        except Refused as refusal:
            context["error"] = _("Not saved yet. %(reason)s") % {"reason": refusal.message}
            status = refusal.status
    context |= {"seating": seating, "reorder_from": first_to_reorder(session)}
    return render(request, "play/players.html", context, status=status)
