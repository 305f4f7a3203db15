"""The home page: this phone's sessions, and a box for a pasted link."""

import re

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ..access import Visit, find_visit, session_url
from ..models import Session
from ..remembered import SESSIONS_COOKIE, remembered_links
from ..replies import see_other

PASTED_LINK = re.compile(r"(?:/([scr])/)?([0-9a-f]{32})")


def _remembered_visits(request: HttpRequest) -> list[Visit]:
    links = remembered_links(request, SESSIONS_COOKIE)
    sessions = Session.objects.filter(Q(keeper_link__in=links) | Q(watch_link__in=links))
    return [
        Visit(session, session.keeper_link if session.keeper_link in links else session.watch_link)
        for session in sessions.order_by("-started_at").prefetch_related("players")
    ]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "play/home.html", {"visits": _remembered_visits(request)})


@require_POST
def open_link(request: HttpRequest) -> HttpResponse:
    pasted = request.POST.get("pasted", "")
    match = PASTED_LINK.search(pasted.lower())
    if match and match[1] in ("c", "r"):
        return see_other(f"/{match[1]}/{match[2]}/")
    if match and find_visit(match[2]):
        return see_other(session_url(match[2]))
    error = _("That is not a whole Scorekeeper link. Copy it again.")
    if match:
        error = _("That link opens nothing here. It may have been replaced: ask for the new one.")
    context = {"visits": _remembered_visits(request), "pasted": pasted, "error": error}
    return render(request, "play/home.html", context, status=404 if match else 422)
