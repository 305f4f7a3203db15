"""The house-rules part of a page, with its presets and preview. See play/rules/editor.html."""

from collections.abc import Mapping
from dataclasses import replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.models import new_link
from scorekeeper.common.remembered import remembered_links
from scorekeeper.scoring import Variant
from scorekeeper.scoring.house import Preset, presets_for

from ..models import SavedPreset
from ..services.presets import check_preset_name, forget_preset, presets_of, save_preset
from ..wording.payouts import PayoutTable, payout_table
from .rules import RulesForm

OWNER_COOKIE = "presets"


class RulesEditor:
    """Shows `current`, or what was posted for this variant, or the preset whose button was hit."""

    def __init__(
        self, request: HttpRequest, variant: Variant, current: Mapping[str, object]
    ) -> None:
        self.request, self.variant = request, variant
        self.owner = next(iter(remembered_links(request, OWNER_COOKIE)), "")
        self.message = ""
        if forgotten := request.POST.get("forget_preset"):
            forget_preset(self.owner, variant, forgotten)
        self.saved = self._read_saved()
        # Without JavaScript, the fields on the page may still be those of another variant.
        self.was_posted = request.POST.get("rules_for") == variant.key
        preset = self.presets.get(request.POST.get("preset", ""))
        if preset is not None:
            self.form = RulesForm.showing(variant, preset.choices)
        elif self.was_posted:
            self.form = RulesForm(variant, request.POST)
        else:
            self.form = RulesForm.showing(variant, current)

    @property
    def is_being_used(self) -> bool:
        """Whether the post came from one of the editor's own buttons, and so is not final."""
        return any(name in self.request.POST for name in ("preset", "forget_preset", "preview"))

    @property
    def presets(self) -> dict[str, Preset | SavedPreset]:
        """By the value of each one's button."""
        return {
            "usual": Preset("usual", _("Usual"), {}),
            **{p.key: replace(p, name=_(p.name)) for p in presets_for(self.variant)},
            **{f"saved:{p.name}": p for p in self.saved},
        }

    def save_preset(self) -> None:
        self.owner = self.owner or new_link()
        try:
            name = check_preset_name(
                self.owner, self.variant, self.request.POST.get("preset_name", "")
            )
        except Refused as refusal:
            self.message = refusal.message
            return
        if self.form.is_valid():
            save_preset(self.owner, self.variant, name, self.form.choices)
            self.saved = self._read_saved()
            self.message = _("Saved as “%(name)s”, for this phone.") % {"name": name}

    def _read_saved(self) -> list[SavedPreset]:
        return list(presets_of(self.owner, self.variant)) if self.owner else []

    @property
    def payouts(self) -> PayoutTable | None:
        rules = self.form.rules if self.form.is_valid() else None
        return payout_table(self.variant, rules) if rules else None
