"""A new hand or contract, from the outbox or from the plain form."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import see_other, wants_json
from scorekeeper.common.idempotency import guard_of

from .. import services
from ..access import SessionVisit, needs, session_view
from ..board.state import Board
from ..entry import fields as form
from ..entry import submission
from ..entry.validation import check_nothing_is_dropped
from ..services.hands import EnteredMeanwhile, naming_players
from .board import main_page
from .merge import merge_page


def _take_back(request: HttpRequest, visit: SessionVisit) -> services.Receipt:
    waiting = None
    with suppress(Refused):
        waiting = submission.read_waiting(visit.session, request.POST, timezone.now())
    return services.take_back_sent(visit.session, guard_of(request), waiting)


def _save(request: HttpRequest, visit: SessionVisit) -> services.Receipt:
    session, data, guard = visit.session, request.POST, guard_of(request)
    if "taken_back" in data:
        return _take_back(request, visit)
    # Before reading the form, which may no longer fit a table that has changed since it was sent.
    if guard.seen != session.version and (receipt := services.earlier_receipt(session, guard)):
        return receipt
    with naming_players(session):
        if data.get("action") == form.WITHDRAW:
            return services.announce_contract(session, None, guard)
        if data.get("action") == form.ANNOUNCE:
            if submission.carries_its_table(data):
                check_nothing_is_dropped(data, session.table)
            call = form.read_contract(data, session.table)
            return services.announce_contract(session, call, guard, note=form.read_note(data))
        if submission.carries_its_table(data):
            waiting = submission.read_waiting(session, data, timezone.now())
            return services.add_waiting_hand(session, waiting)
        entry = form.read_entry(data, session.table)
    return services.add_hand(
        session,
        entry,
        guard,
        note=form.read_note(data),
        shown_playing=submission.shown_playing(data),
        uid=submission.proposed_uid(data),
    )


@session_view("POST")
@needs("is_keeper")
def add(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if request.POST.get("action") == form.SHOW_LINEUP:
        return main_page(request, visit, request.POST)
    try:
        receipt = _save(request, visit)
    except Refused as refusal:
        visit.session.refresh_from_db()
        return _not_saved(request, visit, refusal)
    if not wants_json(request):
        return see_other(visit.url)
    change = receipt.change
    saved = {"saved": change.version if change else 0}
    if change and change.restores:
        saved["undid"] = change.restores
    return JsonResponse(Board(receipt.session, change).state() | saved)


def _not_saved(request: HttpRequest, visit: SessionVisit, refusal: Refused) -> HttpResponse:
    if wants_json(request):
        problem = {
            "error": refusal.code,
            "message": refusal.message,
            "place": form.place_of(refusal),
            "state": Board(visit.session).state(),
        }
        return JsonResponse(problem, status=refusal.status)
    if isinstance(refusal, EnteredMeanwhile):
        with suppress(Refused):
            return merge_page(request, visit, [request.POST], timezone.now(), refusal.status)
    return main_page(request, visit, request.POST, refusal.status, refusal=refusal)
