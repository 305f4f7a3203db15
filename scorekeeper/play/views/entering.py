"""A new hand or contract, from the outbox or from the plain form."""

from contextlib import suppress
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils import timezone

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import see_other, wants_json
from scorekeeper.common.idempotency import Guard, guard_of

from .. import services
from ..access import SessionVisit, needs, session_view
from ..board.state import Board, OutdatedPage
from ..entry import fields as form
from ..entry.submission import carries_its_table, read_new_hand
from ..entry.validation import check_nothing_is_dropped
from ..entry.waiting import with_known_keys
from ..models import Session
from ..services.changes import naming_players
from ..services.merge.conflicts import EnteredMeanwhile
from .board import main_page
from .merge import merge_page


def _announce(session: Session, data: QueryDict, guard: Guard) -> services.Saved:
    # Before reading the form, which may no longer fit the table.
    if saved := services.saved_before(session, guard):
        return saved
    if data.get("action") == form.WITHDRAW:
        return services.announce_contract(session, None, guard)
    with naming_players(session):
        if carries_its_table(data):
            check_nothing_is_dropped(data, session.table)
        call = form.read_contract(data, session.table)
    return services.announce_contract(session, call, guard, note=form.read_note(data))


def _save(request: HttpRequest, visit: SessionVisit) -> services.Saved:
    session, data, guard = visit.session, request.POST, guard_of(request)
    read = partial(read_new_hand, sent=data, sent_at=timezone.now())
    if "taken_back" in data:
        hand = None
        with suppress(Refused):
            hand = read(session)
        return services.undo_outbox_entry(session, guard, hand)
    if data.get("action") in (form.ANNOUNCE, form.WITHDRAW):
        return _announce(session, with_known_keys(session, data), guard)
    return services.add_new_hand(session, guard, read)


@session_view("POST")
@needs("is_keeper")
def add(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if request.POST.get("action") == form.SHOW_LINEUP:
        return main_page(request, visit, request.POST)
    if "phone" in request.POST and "has" not in request.GET:
        raise OutdatedPage
    try:
        saved = _save(request, visit)
    except Refused as refusal:
        visit.session.refresh_from_db()
        return _not_saved(request, visit, refusal)
    if not wants_json(request):
        return see_other(visit.url)
    return JsonResponse(Board(saved.session).state_for(request))


def _not_saved(request: HttpRequest, visit: SessionVisit, refusal: Refused) -> HttpResponse:
    if wants_json(request):
        problem: dict[str, object] = {
            "error": refusal.code,
            "message": refusal.message,
            "place": form.place_of(refusal),
            "state": Board(visit.session).state_for(request),
        }
        if isinstance(refusal, EnteredMeanwhile):
            problem["theirs"] = [hand.uid for hand in refusal.theirs]
        return JsonResponse(problem, status=refusal.status)
    if isinstance(refusal, EnteredMeanwhile):
        with suppress(Refused):
            return merge_page(request, visit, [request.POST], timezone.now(), refusal.status)
    return main_page(request, visit, request.POST, refusal.status, refusal=refusal)
