"""The house-rules part of a page, with its presets and preview. See play/rules/editor.html."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scorekeeper.scoring import Variant
from scorekeeper.scoring.house import presets_for

from . import limits
from .errors import Refused
from .forms.rules import RulesForm
from .models import SavedPreset, new_link
from .names import clean_text
from .payout_tables import payout_table
from .remembered import keep_links, remembered_links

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
            self._saved().filter(name=clean_text(forgotten, 1000, "")).delete()
        # Without JavaScript, the fields on the page may still be those of another variant.
        self.was_posted = request.POST.get("rules_for") == variant.key
        preset = self._presets().get(request.POST.get("preset", ""))
        if preset is not None:
            self.form = RulesForm.showing(variant, preset[1])
        elif self.was_posted:
            self.form = RulesForm(variant, request.POST)
        else:
            self.form = RulesForm.showing(variant, current)

    @property
    def is_being_used(self) -> bool:
        """Whether the post came from one of the editor's own buttons, and so is not final."""
        return any(name in self.request.POST for name in ("preset", "forget_preset", "preview"))

    def _saved(self) -> Any:
        return SavedPreset.objects.filter(owner=self.owner, variant=self.variant.key)

    def _presets(self) -> dict[str, tuple[str, Mapping[str, object]]]:
        presets: dict[str, tuple[str, Mapping[str, object]]] = {"usual": (_("Usual"), {})}
        presets |= {p.key: (_(p.name), p.choices) for p in presets_for(self.variant)}
        if self.owner:
            presets |= {f"saved:{p.name}": (p.name, p.choices) for p in self._saved()}
        return presets

    def save_preset(self) -> None:
        try:
            name = clean_text(self.request.POST.get("preset_name", ""), limits.NAME_LENGTH, "")
        except Refused as refusal:
            self.message = refusal.message
            return
        self.owner = self.owner or new_link()
        if not name:
            self.message = _("Give the preset a name.")
        elif self._saved().exclude(name=name).count() >= limits.PRESETS:
            self.message = _("You have too many presets. Delete one first.")
        elif self.form.is_valid():
            SavedPreset.objects.update_or_create(
                owner=self.owner,
                variant=self.variant.key,
                name=name,
                defaults={"choices": self.form.choices},
            )
            self.message = _("Saved as “%(name)s”, for this phone.") % {"name": name}

    def keep_owner(self, response: HttpResponse) -> HttpResponse:
        if self.owner:
            keep_links(self.request, response, OWNER_COOKIE, [self.owner])
        return response

    def context(self, preview_url: str, preset_url: str) -> dict[str, Any]:
        """Both URLs must answer a post with the whole page, from which htmx takes its part."""
        rules = self.form.rules if self.form.is_valid() else None
        presets = self._presets()
        return {
            "editor": {
                "variant": self.variant,
                "form": self.form,
                "presets": [(key, name) for key, (name, _choices) in presets.items()],
                "saved": [name for key, (name, _c) in presets.items() if key.startswith("saved:")],
                "table": payout_table(self.variant, rules) if rules else None,
                "message": self.message,
                "is_open": bool(self.form.errors or self.message or self.is_being_used),
                "preview_url": preview_url,
                "preset_url": preset_url,
            }
        }
