"""The form for two people who settle as one."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import Form

from ..roster import Roster

NOT_CHOSEN = {"required": _("Choose a player.")}


class CoupleForm(Form):
    head = forms.ChoiceField(
        label=_("Who pays and collects"), widget=forms.RadioSelect, error_messages=NOT_CHOSEN
    )
    other = forms.ChoiceField(
        label=_("For whom"), widget=forms.RadioSelect, error_messages=NOT_CHOSEN
    )

    def __init__(self, data: QueryDict | None, roster: Roster) -> None:
        super().__init__(data)
        for name in self.fields:
            self.offer(name, {person.key: person.name for person in roster.people})
