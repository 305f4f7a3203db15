"""What the ordinary forms share."""

from typing import Any

from django import forms
from django.http import QueryDict

from ..errors import Refused
from ..words import read_amount


class Form(forms.Form):
    """Renders each field with templates/play/forms/field.html."""

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    def refuse(self, refusal: Refused) -> None:
        """Show a service's refusal beside its field, or above the form."""
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)


class AmountField(forms.Field):
    """Money as people type it. Cleans to cents."""

    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "placeholder": " "}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def to_python(self, value: object) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return read_amount(str(value), "")
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


def digits_input() -> forms.TextInput:
    return forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
