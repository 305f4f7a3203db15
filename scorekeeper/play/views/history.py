"""Undo and Redo, and the list of every change."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse

from scorekeeper.common.errors import Missing
from scorekeeper.common.http import render_page, see_other, wants_json, whole_number
from scorekeeper.common.idempotency import Guard, guard_of

from .. import services
from ..access import SessionVisit, session_view
from ..board.state import Board
from ..services.history import RESTORABLE
from ..wording.history import describe_change

CHANGES_A_PAGE = 50


@session_view("POST")
def undo(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """Each button names its own target and the version it was drawn at, so a second tap on it
    cannot take back anything more."""
    session = visit.session
    if (version := whole_number(request.POST.get("change"))) is not None:
        services.restore(session, version, Guard(seen=version))
    else:
        uid, _colon, seen = request.POST.get("hand", "").partition(":")
        guard = Guard(seen=whole_number(seen))
        with suppress(Missing):
            if uid.isalnum():
                services.remove_hand(session, uid, guard, reopen="stay_ended" not in request.POST)
    if not wants_json(request):
        return see_other(visit.url)
    session.refresh_from_db()
    return JsonResponse(Board(session).state())


@session_view("GET", "POST")
def history(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    if request.method == "POST":
        services.restore(session, whole_number(request.POST.get("change")) or 0, guard_of(request))
        return see_other(request.path)
    changes = session.changes.filter(version__lte=session.version).order_by("-version")
    if session.stake_cents is None:
        changes = changes.exclude(topic__in=("cost", "payment", "tab"))
    page = Paginator(changes, CHANGES_A_PAGE).get_page(request.GET.get("page"))
    lines = [
        (change, describe_change(change, visit.roster), change.topic in RESTORABLE)
        for change in page
    ]
    return render_page(request, "play/history.html", {"visit": visit, "page": page, "lines": lines})
