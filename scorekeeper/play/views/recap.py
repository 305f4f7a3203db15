"""Sending the recap, and its own page and picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from ..access import RecapVisit, SessionVisit, session_view
from ..models import Session
from ..reports.money_statement import MoneyStatement
from ..reports.picture import draw_recap
from ..reports.recap import recap_of
from ..roster import Roster


def _address(request: HttpRequest, route: str, session: Session) -> str:
    # A chat app's server, which fetches the preview, does not speak the table's language.
    path = f"{reverse(route, args=[session.recap_link])}?lang={translation.get_language()}"
    return request.build_absolute_uri(path)


def _page(request: HttpRequest, roster: Roster, template: str, **extra: object) -> HttpResponse:
    session = roster.session
    context = {
        "recap": recap_of(MoneyStatement(roster)),
        "leaders": roster.leaders,
        "page_url": _address(request, "play:recap", session),
        "image_url": f"{_address(request, 'play:recap_image', session)}&v={session.version}",
    }
    return render(request, template, context | extra)


def _language(request: HttpRequest) -> translation.override:
    try:
        return translation.override(
            translation.get_supported_language_variant(request.GET.get("lang", "")[:10])
        )
    except LookupError:
        return translation.override(translation.get_language())


@session_view("GET")
def send(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    return _page(request, visit.roster, "play/recap/send.html", visit=visit)


@require_safe
@RecapVisit.view("GET")
def page(request: HttpRequest, visit: RecapVisit) -> HttpResponse:
    with _language(request):
        return _page(request, Roster(visit.stored), "play/recap/page.html")


@require_safe
@RecapVisit.view("GET")
def image(request: HttpRequest, visit: RecapVisit) -> HttpResponse:
    with _language(request):
        return HttpResponse(draw_recap(Roster(visit.stored)), content_type="image/png")
