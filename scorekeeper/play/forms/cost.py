"""The form for a shared cost."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.formats import typed_amount
from scorekeeper.common.forms import AmountField, Form

from .. import limits
from ..models import Cost
from ..reports.drinks import usual_losers
from ..roster import Roster
from ..session_data import SharedCost

EVERYBODY, SOME, LAST = "everybody", "some", "last"


class CostForm(Form):
    """Offers everybody who ever sat at the table, so that an edit keeps those who have left."""

    label = forms.CharField(
        label=_("What for"),
        required=False,
        max_length=limits.TITLE_LENGTH,
        widget=forms.TextInput({"placeholder": _("Wine, pizza…")}),
    )
    amount = AmountField(label=_("Amount"), error_messages={"required": _("Enter an amount.")})
    payer = forms.ChoiceField(
        label=_("Who paid"),
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose who paid.")},
    )
    split = forms.ChoiceField(
        label=_("Who shares it"),
        choices={EVERYBODY: _("Everybody"), SOME: _("Only some"), LAST: _("The losers")},
        widget=forms.RadioSelect,
    )
    sharers = forms.MultipleChoiceField(
        label=_("These people"), required=False, widget=forms.CheckboxSelectMultiple
    )
    losers = forms.TypedChoiceField(
        label=_("How many of the last places"),
        help_text=_("It follows the standings. People who are level split their places."),
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, roster: Roster, cost: Cost | None) -> None:
        session = self.session = roster.session
        initial: dict[str, Any] = {
            "split": LAST if session.for_drinks else EVERYBODY,
            "sharers": session.seats,
            "losers": (cost and cost.losers) or usual_losers(session),
        }
        if cost is not None:
            is_for_all = set(cost.sharers) == set(session.seats)
            initial |= {
                "label": cost.label,
                "amount": typed_amount(cost.cents, session.currency),
                "payer": cost.payer,
                "split": LAST if cost.losers else EVERYBODY if is_for_all else SOME,
                "sharers": cost.sharers or session.seats,
            }
        super().__init__(data, initial=initial)
        people = {person.key: person.name for person in roster.people}
        self.offer("payer", people)
        self.offer("sharers", people)
        counts = sorted({*range(1, len(session.seats)), initial["losers"]})
        self.offer("losers", {str(count): count for count in counts})
        # An amount that is left as it was may be from before a change of currency.
        if self.data.get("amount", "").strip() != initial.get("amount"):
            self.set_currency("amount", session.currency)

    @property
    def cost(self) -> SharedCost:
        values = self.cleaned_data
        paid = (values["label"], values["payer"], values["amount"])
        if values["split"] == LAST:
            return SharedCost(*paid, losers=values["losers"] or 0)
        sharers = self.session.seats if values["split"] == EVERYBODY else values["sharers"]
        return SharedCost(*paid, sharers=tuple(sharers))
