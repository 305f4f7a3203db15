"""Tie-breaks, in words and on a form."""

from collections.abc import Sequence

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.ranking import Tie

PLACE_TIES = [tie for tie in Tie if tie is not Tie.POINTS]
TIES = {
    Tie.POINTS: gettext_lazy("points scored"),
    Tie.HANDS_WON: gettext_lazy("hands won"),
    Tie.CALLS: gettext_lazy("calls made"),
    Tie.AS_PARTNER: gettext_lazy("hands as partner"),
}


def ties_in_turn(ties: Sequence[Tie]) -> str:
    return _(", then ").join(str(TIES[tie]) for tie in ties)


def tie_field(number: int, offered: Sequence[Tie]) -> forms.ChoiceField:
    choices = [("", "–"), *((tie.value, capfirst(TIES[tie])) for tie in offered)]
    widget = forms.Select({"aria-label": _("Tie-break %(number)d") % {"number": number}})
    return forms.ChoiceField(choices=choices, required=False, widget=widget)
