"""Undo and Redo, and the list of every change."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, JsonResponse

from scorekeeper.common.errors import Missing
from scorekeeper.common.http import paged, see_other, wants_json, whole_number
from scorekeeper.common.idempotency import Guard, guard_of

from .. import services
from ..access import SessionVisit, needs, session_view
from ..board.state import Board
from ..services.undo.take_back import can_take_back, taken_back
from ..wording.history import describe_change
from .me import TABS

CHANGES_A_PAGE = 50


@session_view("POST")
@needs("is_keeper")
def undo(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """Undo and Redo. Each button names the change to take back, so a second tap does nothing."""
    session = visit.session
    version, _colon, seen = request.POST.get("change", "").partition(":")
    if (number := whole_number(version)) is not None:
        guard = Guard(seen=whole_number(seen) or number, phone=guard_of(request).phone)
        services.take_back(session, number, guard)
    else:
        uid, _colon, seen = request.POST.get("hand", "").partition(":")
        guard = Guard(seen=whole_number(seen))
        with suppress(Missing):
            if uid.isalnum():
                services.remove_hand(session, uid, guard, reopen="stay_ended" not in request.POST)
    if not wants_json(request):
        return see_other(visit.page_url(TABS.get(request.POST.get("tab", ""), "play:session")))
    session.refresh_from_db()
    return JsonResponse(Board(session).state())


@session_view("GET", "POST")
@needs("is_keeper")
def history(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    if request.method == "POST":
        services.take_back(
            session, whole_number(request.POST.get("change")) or 0, guard_of(request)
        )
        return see_other(request.path)
    changes = session.changes.filter(version__lte=session.version).order_by("-version")
    page = paged(request, changes, CHANGES_A_PAGE)
    gone = taken_back(session, min((change.version for change in page), default=0))
    lines = [
        {
            "change": change,
            "item": describe_change(change, visit.roster),
            "is_taken_back": change.version in gone,
            "can_take_back": can_take_back(change),
        }
        for change in page
    ]
    return visit.page(request, "history", page=page, lines=lines)
