"""House rules saved under a name. They belong to a phone, and to no session."""

from collections.abc import Mapping
from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import NAME_LENGTH, clean_text
from scorekeeper.scoring import Variant

from .. import limits
from ..models import SavedPreset


def presets_of(owner: str, variant: Variant) -> QuerySet[SavedPreset]:
    return SavedPreset.objects.filter(owner=owner, variant=variant.key)


def check_preset_name(owner: str, variant: Variant, text: str) -> str:
    if not (name := clean_text(text, NAME_LENGTH, "")):
        raise Refused("empty_name", _("Give the preset a name."))
    if presets_of(owner, variant).exclude(name=name).count() >= limits.PRESETS:
        raise Refused("too_many", _("You have too many presets. Delete one first."))
    return name


def save_preset(owner: str, variant: Variant, name: str, choices: Mapping[str, object]) -> None:
    SavedPreset.objects.update_or_create(
        owner=owner, variant=variant.key, name=name, defaults={"choices": choices}
    )


def forget_preset(owner: str, variant: Variant, name: str) -> None:
    with suppress(Refused):  # no preset has so long a name
        presets_of(owner, variant).filter(name=clean_text(name, NAME_LENGTH, "")).delete()
