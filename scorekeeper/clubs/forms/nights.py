"""A night's date, jokers and bonuses."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import Form, date_field
from scorekeeper.common.number_fields import ScoreField

from .. import limits
from ..models import Member
from .fields import member_field


class NightForm(Form):
    night = date_field(_("Date of the night"))


class JokerForm(Form):
    def __init__(self, data: QueryDict | None, members: Iterable[Member]) -> None:
        super().__init__(data, auto_id="joker-%s")
        self.fields["member"] = member_field(gettext("Who plays a joker"), members)


class BonusForm(Form):
    kind = forms.ChoiceField(
        label=_("Bonus or penalty"),
        widget=forms.RadioSelect,
        required=False,
        choices=[("bonus", _("Bonus")), ("penalty", _("Penalty"))],
    )
    points = ScoreField(label=_("Points"))
    note = forms.CharField(label=_("What for"), required=False, max_length=limits.BONUS_NOTE_LENGTH)

    def __init__(self, data: QueryDict | None, members: Iterable[Member]) -> None:
        super().__init__(data, auto_id="bonus-%s", initial={"kind": "bonus"})
        self.fields["member"] = member_field(gettext("Who gets it"), members)
        self.order_fields(["member"])

    def clean(self) -> None:
        points = self.cleaned_data.get("points")
        if points == 0:
            self.add_error("points", gettext("0 would change nothing."))
        # Some phones' number pads have no minus.
        if points and points > 0 and self.cleaned_data.get("kind") == "penalty":
            self.cleaned_data["points"] = -points
