"""A session's name, stake and ending, at set-up and later."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from .. import limits
from ..evening import Settings
from ..models import Ending
from ..services.sessions import COINS
from ..words import money, typed_amount
from .base import AmountField, Form, digits_input

CURRENCIES = (
    *("EUR", "RON", "CHF", "GBP", "USD", "CAD", "AUD", "ARS", "BRL", "MDL"),
    *("CZK", "DKK", "HUF", "NOK", "PLN", "SEK"),
)
ENDINGS = {
    Ending.OPEN.value: _("When we say so"),
    Ending.CLOCK.value: _("After this many minutes"),
    Ending.HANDS.value: _("After this many hands"),
    Ending.SCORE.value: _("When somebody reaches this score"),
}


def usual_currency() -> str:
    return "RON" if get_language() == "ro" else "EUR"


class SettingsForm(Form):
    title = forms.CharField(
        label=_("Name of the evening"), required=False, max_length=limits.TITLE_LENGTH
    )
    stake = AmountField(
        label=_("Stake for one point"), required=False, help_text=_("Empty: points only.")
    )
    currency = forms.ChoiceField(label=_("Currency"), required=False)
    coin = forms.TypedChoiceField(label=_("Round amounts to"), coerce=int, required=False)
    cap = AmountField(label=_("Nobody loses more than"), required=False)
    ending = forms.ChoiceField(label=_("The session ends"), required=False)
    ending_value = forms.IntegerField(
        label=_("Minutes, hands or score"),
        help_text=_("Counted from the start of the session."),
        required=False,
        min_value=1,
        widget=digits_input(),
    )

    def __init__(self, data: QueryDict | None, current: Settings) -> None:
        super().__init__(data, initial=self.values_of(current))
        self.current = current
        endings = dict(ENDINGS)
        if current.ending == Ending.ROUND:
            endings[Ending.ROUND.value] = _("After the last round")
        choices: dict[str, Any] = {
            "ending": endings.items(),
            "currency": [(code, code) for code in dict.fromkeys((*CURRENCIES, current.currency))],
            "coin": [(coin, typed_amount(coin)) for coin in COINS],
        }
        for name, options in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = list(options)

    @staticmethod
    def values_of(settings: Settings) -> dict[str, object]:
        return {
            "title": settings.title,
            "stake": typed_amount(settings.stake_cents) if settings.stake_cents else "",
            "currency": settings.currency,
            "coin": settings.coin_cents,
            "cap": typed_amount(settings.cap_cents) if settings.cap_cents else "",
            "ending": settings.ending,
            "ending_value": "" if settings.ending == Ending.ROUND else settings.ending_value or "",
        }

    @property
    def settings(self) -> Settings:
        values = self.cleaned_data
        keeps_round = values["ending"] == Ending.ROUND
        return Settings(
            title=values["title"],
            stake_cents=values["stake"],
            currency=values["currency"] or self.current.currency,
            coin_cents=values["coin"] or 1,
            cap_cents=values["cap"] or None,
            ending=values["ending"],
            ending_value=self.current.ending_value if keeps_round else values["ending_value"] or 0,
        )


def settings_in_words(settings: Settings) -> str:
    parts = [settings.title] if settings.title else []
    if settings.stake_cents:
        stake = money(settings.stake_cents, settings.currency)
        parts.append(gettext("%(amount)s a point") % {"amount": stake})
        if settings.coin_cents > 1:
            coin = money(settings.coin_cents, settings.currency)
            parts.append(f"{SettingsForm.base_fields['coin'].label} {coin}")
        if settings.cap_cents:
            cap = money(settings.cap_cents, settings.currency)
            parts.append(f"{SettingsForm.base_fields['cap'].label} {cap}")
    if settings.ending == Ending.ROUND:
        parts.append(gettext("After the last round"))
    elif settings.ending:
        parts.append(f"{ENDINGS[settings.ending]}: {settings.ending_value}")
    return " · ".join(parts) or "–"
