"""Receives an evening, or a rematch, that a phone has started without a signal.

It arrives as a session file with no hands. Those follow as steps, each with its usual checks.
"""

from contextlib import suppress
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from scorekeeper.common.browsers import browser_of
from scorekeeper.common.errors import Refused
from scorekeeper.common.http import creates, refusal_page
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.keyrings import Opened
from scorekeeper.common.times import zone_of
from scorekeeper.exchange.json_text import load_json
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.access import SessionVisit, session_view
from scorekeeper.play.entry.waiting import made_at
from scorekeeper.play.models import Session
from scorekeeper.play.services import store_session
from scorekeeper.play.session_data import SessionData
from scorekeeper.play.views.phone import all_for_phone

from ..groups import after_start
from .next_week import open_rematch

LONGEST_WAIT = timedelta(days=3650)


def _as_started(request: HttpRequest) -> SessionData:
    file, now = from_document(load_json(request.POST.get("file", "").encode())), timezone.now()
    return SessionData(
        file.variant,
        file.players,
        file.rules,
        file.settings,
        time_zone=zone_of(request),
        started_at=made_at(request.POST, now, now - LONGEST_WAIT),
        households=file.households,
        short_names=file.short_names,
    )


def _answer(request: HttpRequest, session: Session) -> HttpResponse:
    session.refresh_from_db()
    visit = SessionVisit(session, session.keeper_link)
    browser_of(request).remember(Opened(visit.listed_as, session.pk, visit.link))
    return JsonResponse(all_for_phone(request, visit))


@creates
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    try:
        session = store_session(_as_started(request), form_key(request))
    except Refused as refusal:
        return refusal_page(request, refusal, "/")
    # It stands alone if the account that was chosen cannot take it.
    with suppress(Refused):
        after_start(request, session)
    return _answer(request, session)


@creates
@session_view("POST")
def rematch(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    return _answer(request, open_rematch(request, visit, as_played=_as_started(request)))
