"""The base form, and the fields that several apps use."""

import re
from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from .errors import Refused
from .formats import read_amount, typed_amount
from .list_preview import ListPreview
from .name_lists import read_names, split_at_spaces, split_names
from .terms import COINS, MoneyTerms

CURRENCIES = (
    *("EUR", "RON", "CHF", "GBP", "USD", "CAD", "AUD", "ARS", "BRL", "MDL"),
    *("CZK", "DKK", "HUF", "NOK", "PLN", "SEK"),
)
MOST_NAMES_UNSEEN = 9


class Renderer(TemplatesSetting):
    form_template_name = "common/form.html"
    field_template_name = "common/field.html"


class Form(forms.Form):
    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    def full_clean(self) -> None:
        super().full_clean()
        for name, field in self.fields.items():
            if isinstance(field, NamesField) and self.is_bound and self.cleaned_data.get(name):
                field.preview = preview = self.preview_of(self.cleaned_data[name])
                if preview and self.data.get(f"{name}_shown") != preview.digest:
                    message = gettext("Nothing is stored yet. Check this list, and then go on.")
                    self.add_error(name, message)

    def preview_of(self, text: str) -> ListPreview | None:
        """What must be seen before these names are stored. A few on one line can be seen as is."""
        found = read_names(text)
        is_plain = len(found.lines) < 2 and not any(line.doubt for line in found.lines)
        if is_plain and len(found.names) <= MOST_NAMES_UNSEEN:
            return None
        return ListPreview.of_people(found.lines)

    def offer(self, name: str, choices: Mapping[str, Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())

    def set_currency(self, name: str, currency: str) -> None:
        """The amount in this field must then exist in that currency."""
        cast(AmountField, self.fields[name]).currency = currency[:3]

    def refuse(self, refusal: Refused) -> None:
        """Show a service's refusal beside its field, or above the form."""
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    def ignore_error(self, name: str) -> None:
        """Ignores any error in a field that is hidden because it does not apply."""
        if self.errors.pop(name, None):
            self.cleaned_data[name] = None


class AmountField(forms.Field):
    """Money as people type it. Cleans to cents, which must exist in `currency` if that is set."""

    currency = ""

    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "placeholder": " "}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def to_python(self, value: object) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return read_amount(str(value), "", self.currency)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


def date_field(label: Any, *, required: bool = True) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=required, widget=widget)


def digits_input() -> forms.TextInput:
    return forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})


class NumbersField(forms.CharField):
    def clean(self, value: object) -> list[int]:
        words = re.split(r"[\s,;]+", str(value or "").strip(" ,;"))
        for word in words:
            if word and not re.fullmatch(r"[0-9]{1,9}", word):
                message = gettext("“%(text)s” is not a whole number.") % {"text": word[:20]}
                raise forms.ValidationError(message)
        return [int(word) for word in words if word]


class ConfirmationWidget(forms.Widget):
    """For a field whose text can be ambiguous. common/field.html offers its `readings`."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        """Returns the chosen reading, unless the text has been edited since the question."""
        text, answer = data.get(name), data.get(f"{name}_meant")
        return answer if answer and data.get(f"{name}_asked") == (text or "").strip() else text


class NamesInput(ConfirmationWidget, forms.Textarea):
    pass


class AskingInput(ConfirmationWidget, forms.TextInput):
    pass


class NamesField(forms.CharField):
    """A box for `split_names`, which asks before it takes "Anna Bruno Carla" for one person."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        attributes = {"rows": rows, "autocapitalize": "words", "spellcheck": "false"}
        super().__init__(widget=NamesInput(attributes), **options)
        self.readings: list[tuple[str, str]] = []
        self.preview: ListPreview | None = None
        self.asks_at_spaces = True

    def validate(self, value: str) -> None:
        super().validate(value)
        names = [] if re.search(r"[,;\t\r\n]", value) else split_names(value)
        people = [person for name in names for person in split_at_spaces(name) or [name]]
        if people != names and self.asks_at_spaces:
            self.readings = [
                (f"{', '.join(reading)},", people_in_words(reading)) for reading in (people, names)
            ]
            raise forms.ValidationError(gettext("How many people is that?"))


def names_field(label: Any, *, required: bool, rows: int) -> forms.CharField:
    hint = _("One to a line, or with commas between them.")
    return NamesField(label=label, required=required, help_text=hint, rows=rows)


def people_in_words(names: list[str]) -> str:
    text = ngettext("%(count)d person: %(names)s", "%(count)d people: %(names)s", len(names))
    return text % {"count": len(names), "names": ", ".join(names)}


class TermsForm(Form):
    """The fields of `MoneyTerms`, for a form to add its own to."""

    stake = AmountField(
        label=_("What is a point worth?"),
        required=False,
        help_text=_("Leave it empty unless you play for money."),
    )
    currency = forms.ChoiceField(label=_("Currency"), required=False)
    coin = forms.TypedChoiceField(
        label=_("Round amounts to"),
        choices=lambda: [(coin, typed_amount(coin)) for coin in COINS],
        coerce=int,
        required=False,
    )
    cap = AmountField(label=_("Nobody loses more than"), required=False)

    def __init__(self, data: QueryDict | None, terms: MoneyTerms, initial: dict[str, Any]) -> None:
        shown = {
            "stake": terms.stake_cents and typed_amount(terms.stake_cents),
            "currency": terms.currency,
            "coin": terms.coin_cents,
            "cap": terms.cap_cents and typed_amount(terms.cap_cents),
        }
        super().__init__(data, initial=initial | shown)
        self.offer("currency", {code: code for code in (*CURRENCIES, terms.currency)})

    def clean(self) -> None:
        if "stake" not in self.errors and self.cleaned_data["stake"] is None:
            self.ignore_error("cap")

    @property
    def terms(self) -> MoneyTerms:
        given = self.cleaned_data.get
        currency = given("currency") or self.initial["currency"]
        return MoneyTerms(given("stake"), currency, given("coin") or 1, given("cap") or None)
