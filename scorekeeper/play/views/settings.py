"""A session's name, stake and agreed end, and ending or reopening it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render

from .. import services
from ..access import Visit, session_view
from ..errors import Refused
from ..forms.settings import SettingsForm
from ..replies import form_key, guard_of, see_other, status_of

STATUS_ACTIONS = {
    "end": services.end_session,
    "reopen": services.reopen_session,
    "last_round": services.call_last_round,
}


@session_view("GET", "POST", keeper=True)
def settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = SettingsForm(posted, services.settings_of(visit.session))
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            services.change_settings(visit.session, form.settings, guard_of(request))
            return see_other(visit.url)
        except Refused as refusal:
            form.refuse(refusal)
            status = status_of(refusal)
    return render(request, "play/settings.html", {"visit": visit, "form": form}, status=status)


@session_view("POST")
def status(request: HttpRequest, visit: Visit) -> HttpResponse:
    action = STATUS_ACTIONS.get(request.POST.get("action", ""))
    if action is None:
        return HttpResponseBadRequest()
    action(visit.session, services.Guard(key=form_key(request)))
    return see_other(visit.url)
