"""The home page: this phone's sessions and clubs, and a box for a pasted link."""

import re
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.clubs.access import ClubVisit
from scorekeeper.common.http import see_other
from scorekeeper.common.links import link_kinds
from scorekeeper.common.remembered import LINK
from scorekeeper.play.access import SessionVisit

PASTED_LINK = re.compile(f"(/[a-z]/)?({LINK.pattern})")


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    visits = SessionVisit.remembered(request)
    visits.sort(key=lambda visit: visit.session.started_at, reverse=True)
    prefetch_related_objects([visit.session for visit in visits], "players")
    context |= {"visits": visits, "club_visits": ClubVisit.remembered(request)}
    return render(request, "site/home.html", context, status=status)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def open_link(request: HttpRequest) -> HttpResponse:
    pasted = request.POST.get("pasted", "")
    if not (match := PASTED_LINK.search(pasted.lower())):
        error = _("That is not a whole Scorekeeper link. Copy it again.")
        return _page(request, 422, pasted=pasted, error=error)
    kind = link_kinds().get(match[1], SessionVisit)
    if kind is not SessionVisit or kind.find(match[2]):
        return see_other(kind.url_of(match[2]))
    error = _("That link opens nothing here. It may have been replaced: ask for the new one.")
    return _page(request, 404, pasted=pasted, error=error)
