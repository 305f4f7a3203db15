"""Fields that several forms have."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import (
    NamesField,
    digits_input,
)
from scorekeeper.ranking import Number
from scorekeeper.scoring import VARIANTS

from ..matching import in_name_order
from ..models import Member
from ..numbers import exact

VARIANT_CHOICES = [(key, variant.name) for key, variant in VARIANTS.items()]


def names_field(label: Any, *, required: bool, rows: int) -> forms.CharField:
    hint = _("One to a line, or with commas between them.")
    return NamesField(label=label, required=required, help_text=hint, rows=rows)


def count_field(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=0, widget=digits_input()
    )


def min_hands_field() -> forms.IntegerField:
    return count_field(
        _("Hands needed for a rank"),
        _("Those with fewer are listed last. A result that has only totals adds no hands."),
    )


def date_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def member_field(label: Any, members: Iterable[Member]) -> forms.TypedChoiceField:
    choices = [("", "–"), *((str(member.pk), member.name) for member in in_name_order(members))]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


def with_plain_minus(text: str) -> str:
    return re.sub("[−–—]", "-", text)


class ScoreField(forms.Field):
    """An exact decimal, with a point or a comma."""

    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off"}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def to_python(self, value: object) -> Number | None:
        if not (text := str(value or "").strip()):
            return None
        plain = with_plain_minus(text).replace(",", ".")
        if not re.fullmatch(r"[-+]?(?:[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9})", plain):
            message = gettext("“%(text)s” is not a number.") % {"text": text[:20]}
            raise forms.ValidationError(message)
        return exact(Decimal(plain))
