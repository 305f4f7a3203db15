"""A session's name, date, stake and agreed end, and ending or reopening it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from scorekeeper.common.http import posted, see_other
from scorekeeper.common.idempotency import Guard, digest, form_key, guard_of

from .. import services
from ..access import SessionVisit, session_view
from ..forms.settings import SettingsForm
from ..services.sessions import UpsetsPayments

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

    def save() -> str | HttpResponse:
        wanted = form.settings
        # An answer holds only for the terms that the warning was about.
        terms = digest(vars(wanted.terms), wanted.kitty)
        is_warned = request.POST.get("anyway") == terms
        try:
            services.change_settings(session, wanted, guard_of(request), is_warned=is_warned)
        except UpsetsPayments as warning:
            asked = {"form": form, "warning": warning.message, "terms": terms}
            return visit.page(request, "settings", warning.status, **asked)
        return visit.url

    return visit.form_page(request, "settings", form, save)


@session_view("POST")
def status(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    action = STATUS_ACTIONS.get(request.POST.get("action", ""))
    if action is None:
        return HttpResponseBadRequest()
    action(visit.session, Guard(key=form_key(request)))
    return see_other(visit.url)
