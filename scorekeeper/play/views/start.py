"""Starting a session: from the new-session screen, or again with the same people."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from scorekeeper.scoring import VARIANTS, Variant
from scorekeeper.scoring.seating import people_label

from .. import services
from ..access import Visit, creates, session_url, session_view
from ..errors import Refused
from ..evening import Evening, Settings
from ..forms.settings import SettingsForm, usual_currency
from ..models import Ending, new_link
from ..names import split_names
from ..replies import form_key, see_other
from ..rules_editor import RulesEditor
from ..services.evenings import time_zones

# Where a phone without JavaScript most likely is.
USUAL_ZONES = {"it": "Europe/Rome", "ro": "Europe/Bucharest"}


def zone_of(request: HttpRequest) -> str:
    zone = request.POST.get("time_zone", "")
    return zone if zone in time_zones() else USUAL_ZONES.get(get_language() or "", "UTC")


def _usual_ending(variant: Variant) -> Settings:
    settings = Settings(currency=usual_currency())
    if variant.usual_minutes:
        return replace(settings, ending=Ending.CLOCK.value, ending_value=variant.usual_minutes)
    return settings


class Setup:
    """The new-session screen, as far as it has been filled in."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.data = request.POST if request.method == "POST" else request.GET
        self.variant = VARIANTS.get(self.data.get("variant", ""), next(iter(VARIANTS.values())))
        self.editor = RulesEditor(request, self.variant, {})
        usual = _usual_ending(self.variant)
        posted = request.POST.copy() if request.method == "POST" else None
        if posted and not self.editor.was_posted and self._has_usual_ending():
            posted.update({"ending": usual.ending, "ending_value": str(usual.ending_value or "")})
        self.form = SettingsForm(posted, usual)
        self.names_error = ""

    def _has_usual_ending(self) -> bool:
        """Whether the ending is still the one suggested for the variant shown before."""
        before = _usual_ending(VARIANTS.get(self.data.get("rules_for", ""), self.variant))
        shown = (self.data.get("ending", ""), self.data.get("ending_value", ""))
        return shown == (before.ending, str(before.ending_value or ""))

    def evening(self) -> Evening:
        return Evening(
            variant=self.variant.key,
            players=tuple(split_names(self.data.get("names", ""))),
            rules=self.editor.form.choices,
            settings=self.form.settings,
            time_zone=zone_of(self.request),
        )

    def page(self, status: int = 200, notice: str = "") -> HttpResponse:
        context = self.editor.context(reverse("play:new_preview"), reverse("play:save_preset")) | {
            "form": self.form,
            "names": self.data.get("names", ""),
            "names_error": self.names_error,
            "notice": notice,
            "key": self.request.POST.get("key") or new_link(),
            "chosen": self.variant,
            "variants": [(variant, people_label(variant)) for variant in VARIANTS.values()],
        }
        return self.editor.keep_owner(render(self.request, "play/new.html", context, status=status))


@creates
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    setup = Setup(request)
    if request.method != "POST":
        return setup.page()
    if request.POST.get("rules_for", setup.variant.key) != setup.variant.key:
        notice = _("These are the rules of %(variant)s. Check them, then start.")
        return setup.page(notice=notice % {"variant": setup.variant.name})
    if not (setup.form.is_valid() and setup.editor.form.is_valid()):
        return setup.page(422)
    try:
        session = services.store_evening(setup.evening(), form_key(request))
    except Refused as refusal:
        if refusal.field == "players":
            setup.names_error = refusal.message
        else:
            setup.form.refuse(refusal)
        return setup.page(422)
    return see_other(session_url(session.keeper_link))


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    return Setup(request).page()


@creates
@require_POST
def save_preset(request: HttpRequest) -> HttpResponse:
    setup = Setup(request)
    setup.editor.save_preset()
    return setup.page()


@creates
@session_view("POST")
def again(request: HttpRequest, visit: Visit) -> HttpResponse:
    session = visit.session
    settings = services.settings_of(session)
    if settings.ending == Ending.ROUND:
        settings = replace(settings, ending="")
    evening = Evening(
        variant=session.variant,
        players=tuple(person.name for person in visit.roster.each(session.seats)),
        rules=session.rule_sets[session.rule_set],
        settings=settings,
        time_zone=session.time_zone,
    )
    key = form_key(request)
    fresh = services.store_evening(evening, key and services.digest(key, visit.link))
    return see_other(session_url(fresh.keeper_link))
