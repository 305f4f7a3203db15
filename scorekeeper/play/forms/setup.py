"""The form for a new session."""

from dataclasses import replace

from django.http import HttpRequest

from scorekeeper.common.names import split_names
from scorekeeper.common.terms import usual_terms
from scorekeeper.common.times import zone_of
from scorekeeper.scoring import VARIANTS, Variant

from ..evening import Evening, Settings
from ..models import Ending
from .rules_editor import RulesEditor
from .settings import SettingsForm


def _usual_ending(variant: Variant) -> Settings:
    settings = Settings(terms=usual_terms())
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
