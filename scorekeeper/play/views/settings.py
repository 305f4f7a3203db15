"""A session's name, date, stake and agreed end, and ending or reopening it."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from scorekeeper.common.http import posted, render_page, see_other, submit
from scorekeeper.common.idempotency import Guard, form_key, guard_of

from .. import services
from ..access import SessionVisit, session_view
from ..forms.settings import SettingsForm

STATUS_ACTIONS = {
    "end": services.end_session,
    "reopen": services.reopen_session,
    "last_round": services.call_last_round,
}


@session_view("GET", "POST", keeper=True)
def settings(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    current = replace(session.settings, played_on=session.played_on)
    form = SettingsForm(posted(request), current, session.game)

    def save() -> str:
        services.change_settings(visit.session, form.settings, guard_of(request))
        return visit.url

    context = {"visit": visit, "form": form}
    return submit(form, save, partial(render_page, request, "play/settings.html", context))


@session_view("POST")
def status(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    action = STATUS_ACTIONS.get(request.POST.get("action", ""))
    if action is None:
        return HttpResponseBadRequest()
    action(visit.session, Guard(key=form_key(request)))
    return see_other(visit.url)
