"""The home page: what this phone does next, a sample evening, and a box for a pasted link."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.common.http import creates, see_other
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.link_cookies import LINK
from scorekeeper.common.links import link_kinds
from scorekeeper.common.times import zone_of
from scorekeeper.play import services
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.board.recent_sessions import remember_sample, samples_among
from scorekeeper.play.services.sample import sample_session_data

from .overview import overview

PASTED_LINK = re.compile(f"(/[a-z]/)?({LINK.pattern})")


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, "site/home.html", overview(request) | context, status=status)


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


@creates
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    """A phone has one sample evening, however often it asks."""
    if samples := samples_among(request, SessionVisit.remembered(request)):
        return see_other(samples[0].url)
    evening = sample_session_data(_("Sample evening"), zone_of(request))
    session = services.store_session(evening, form_key(request))
    visit = SessionVisit(session, session.keeper_link)
    response = see_other(visit.url)
    visit.remember(request, response)
    remember_sample(request, response, session)
    return response
