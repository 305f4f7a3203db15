"""Starting a session: from the new-session screen, or again with the same people."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import creates, see_other
from scorekeeper.common.idempotency import digest, form_key
from scorekeeper.common.models import new_link
from scorekeeper.scoring import VARIANTS
from scorekeeper.scoring.seating import people_label

from .. import services
from ..access import SessionVisit, session_url, session_view
from ..forms.setup import Setup
from .editor import editor_page


def _page(setup: Setup, status: int = 200, notice: str = "") -> HttpResponse:
    context = {
        "form": setup.form,
        "names": setup.data.get("names", ""),
        "names_error": setup.names_error,
        "notice": notice,
        "key": setup.request.POST.get("key") or new_link(),
        "variants": [(variant, people_label(variant)) for variant in VARIANTS.values()],
    }
    urls = reverse("play:new_preview"), reverse("play:save_preset")
    return editor_page(setup.editor, "play/new.html", urls, context, status)


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    setup = Setup(request)
    if request.method != "POST" or setup.editor.is_being_used:
        return _page(setup)
    if request.POST.get("rules_for", setup.variant.key) != setup.variant.key:
        notice = _("These are the rules of %(variant)s. Check them, then start.")
        return _page(setup, notice=notice % {"variant": setup.variant.name})
    if not (setup.form.is_valid() and setup.editor.form.is_valid()):
        return _page(setup, 422)
    try:
        session = services.store_evening(setup.evening(), form_key(request))
    except Refused as refusal:
        if refusal.field == "players":
            setup.names_error = refusal.message
        else:
            setup.form.refuse(refusal)
        return _page(setup, 422)
    return see_other(session_url(session.keeper_link))


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    return _page(Setup(request))


@creates
@require_POST
def save_preset(request: HttpRequest) -> HttpResponse:
    setup = Setup(request)
    setup.editor.save_preset()
    return _page(setup)


@creates
@session_view("POST")
def again(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    names = (person.name for person in visit.roster.each(session.seats))
    evening = services.rematch_of(session, names, session.time_zone)
    key = form_key(request)
    fresh = services.store_evening(evening, key and digest(key, visit.link))
    return see_other(session_url(fresh.keeper_link))
