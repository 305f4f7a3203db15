"""House rules saved under a name. They belong to a person's list, and to no session.

An owner is a random id, which the list holds as a bookmark. Lists that were joined have several.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import NAME_LENGTH, clean_text
from scorekeeper.scoring import Variant

from .. import limits
from ..models import SavedPreset

LISTED_AS = "presets"


def presets_of(owners: Sequence[str], variant: Variant) -> QuerySet[SavedPreset]:
    return SavedPreset.objects.filter(owner__in=owners, variant=variant.key)


def check_preset_name(owners: Sequence[str], variant: Variant, text: str) -> str:
    if not (name := clean_text(text, NAME_LENGTH, "")):
        raise Refused("empty_name", _("Give the preset a name."))
    if presets_of(owners, variant).exclude(name=name).count() >= limits.PRESETS:
        raise Refused("too_many", _("You have too many presets. Delete one first."))
    return name


def save_preset(
    owners: Sequence[str], variant: Variant, name: str, choices: Mapping[str, object]
) -> None:
    owner, *others = owners
    presets_of(others, variant).filter(name=name).delete()
    SavedPreset.objects.update_or_create(
        owner=owner, variant=variant.key, name=name, defaults={"choices": choices}
    )


def forget_preset(owners: Sequence[str], variant: Variant, name: str) -> None:
    with suppress(Refused):  # no preset has so long a name
        presets_of(owners, variant).filter(name=clean_text(name, NAME_LENGTH, "")).delete()
