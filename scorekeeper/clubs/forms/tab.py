"""A payment on the tab."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import (
    AmountField,
    Form,
)

from ..models import Member
from .fields import member_field


class PaymentForm(Form):
    """`due` comes only with a listed debt, and is what the page showed for it."""

    amount = AmountField(label=_("Amount"), error_messages={"required": _("Enter an amount.")})
    currency = forms.CharField(widget=forms.HiddenInput, max_length=3)
    due = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, members: list[Member], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["payer"] = member_field(gettext("Who paid"), members)
        self.fields["payee"] = member_field(gettext("To whom"), members)
        amount = self.fields["amount"]
        assert isinstance(amount, AmountField)
        amount.currency = self.data.get("currency", "")[:3]
        # A typed amount holds, whichever button sent it.
        if self.data.get("in_full") and not self.data.get("amount", "").strip():
            del self.fields["amount"]
            self.fields["due"].required = True
