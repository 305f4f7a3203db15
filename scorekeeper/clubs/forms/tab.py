"""Payments on the tab, what the kitty spends, and who pays as one."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import AmountField, Form

from .. import limits
from ..models import Member
from .fields import member_field

KITTY_CHOICE = "kitty"


class PaymentForm(Form):
    """A payment on the tab. For a listed debt, `due` is the amount that the page showed.

    Where such a debt names the kitty, the form has no `payer` or no `payee`.
    """

    amount = AmountField(label=_("Amount"), error_messages={"required": _("Enter an amount.")})
    currency = forms.CharField(widget=forms.HiddenInput, max_length=3)
    due = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, members: list[Member], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["payer"] = member_field(gettext("Who paid"), members)
        self.fields["payee"] = member_field(gettext("To whom"), members)
        if "due" in self.data:
            for name in ("payer", "payee"):
                if self.data.get(name) == KITTY_CHOICE:
                    del self.fields[name]
        self.set_currency("amount", self.data.get("currency", ""))
        # A typed amount is used even if the button for the full amount was pressed.
        if self.data.get("in_full") and not self.data.get("amount", "").strip():
            del self.fields["amount"]
            self.fields["due"].required = True


class SpendingForm(Form):
    label = forms.CharField(
        label=_("What was it for?"),
        max_length=limits.SPENDING_LABEL_LENGTH,
        error_messages={"required": _("Say what it was spent on.")},
    )
    amount = AmountField(label=_("Amount"), error_messages={"required": _("Enter an amount.")})
    currency = forms.ChoiceField(label=_("Currency"))

    def __init__(self, data: QueryDict | None, currencies: Sequence[str], chosen: str) -> None:
        super().__init__(
            data, initial={"currency": chosen if chosen in currencies else currencies[0]}
        )
        self.offer("currency", {code: code for code in currencies})
        if len(currencies) == 1:
            self.fields["currency"].widget = forms.HiddenInput()
        self.set_currency("amount", self.data.get("currency", ""))


class CoupleForm(Form):
    def __init__(self, data: QueryDict | None, members: list[Member]) -> None:
        super().__init__(data)
        self.fields["head"] = member_field(gettext("Who pays and collects"), members)
        self.fields["other"] = member_field(gettext("For whom"), members)
