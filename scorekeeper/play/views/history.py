"""Undo and Redo, and the list of every change."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from .. import services
from ..access import Visit, session_view
from ..changes import describe_change
from ..errors import Missing
from ..feed import Board
from ..replies import guard_of, see_other, wants_json, whole_number
from ..services.history import RESTORABLE

CHANGES_A_PAGE = 50


@session_view("POST")
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Each button names its own target and the version it was drawn at, so a second tap on it
    cannot take back anything more."""
    session = visit.session
    if (version := whole_number(request.POST.get("change"))) is not None:
        services.restore(session, version, services.Guard(seen=version))
    else:
        uid, _colon, seen = request.POST.get("hand", "").partition(":")
        guard = services.Guard(seen=whole_number(seen))
        with suppress(Missing):
            if uid.isalnum():
                services.remove_hand(session, uid, guard, reopen="stay_ended" not in request.POST)
    if not wants_json(request):
        return see_other(visit.url)
    session.refresh_from_db()
    return JsonResponse(Board(session).state())


@session_view("GET", "POST")
def history(request: HttpRequest, visit: Visit) -> HttpResponse:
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
    return render(request, "play/history.html", {"visit": visit, "page": page, "lines": lines})
