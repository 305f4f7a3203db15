"""The form for a shared cost."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.formats import typed_amount
from scorekeeper.common.forms import AmountField, Form

from .. import limits
from ..evening import SharedCost
from ..models import Cost
from ..roster import Roster


class CostForm(Form):
    """Offers everybody who ever sat at the table, so that an edit keeps those who have left."""

    label = forms.CharField(label=_("What for"), required=False, max_length=limits.TITLE_LENGTH)
    amount = AmountField(label=_("Amount"))

    def __init__(self, data: QueryDict | None, roster: Roster, cost: Cost | None) -> None:
        initial = {"sharers": roster.session.seats}
        if cost is not None:
            initial = {"label": cost.label, "amount": typed_amount(cost.cents)}
            initial |= {"payer": cost.payer, "sharers": cost.sharers}
        super().__init__(data, initial=initial)
        people = [(person.key, person.name) for person in roster.people]
        self.fields["payer"] = forms.ChoiceField(
            label=_("Who paid"), choices=people, widget=forms.RadioSelect
        )
        self.fields["sharers"] = forms.MultipleChoiceField(
            label=_("Who shares it"), choices=people, widget=forms.CheckboxSelectMultiple
        )

    @property
    def cost(self) -> SharedCost:
        values = self.cleaned_data
        return SharedCost(values["label"], values["payer"], values["amount"], (*values["sharers"],))
