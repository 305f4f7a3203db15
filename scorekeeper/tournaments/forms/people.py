"""The forms about entrants, and about one table's totals."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import Form, names_field
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.common.number_fields import ScoreField, TotalLine

from .. import limits
from ..state import TableState


class AdmitForm(Form):
    entrants = names_field(_("Add entrants"), required=True, rows=1)


class NameForm(Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)


class PenaltyForm(Form):
    points = ScoreField(label=_("Points off the standings"))
    note = forms.CharField(label=_("Reason"), max_length=limits.NOTE_LENGTH, required=False)


class PaperForm(Form):
    def __init__(self, data: QueryDict | None, table: TableState) -> None:
        super().__init__(data)
        typed = {who: tally.points for who, tally in table.tallies.items() if table.is_on_paper}
        self.lines = [
            TotalLine(self, line.who, line.name, typed.get(line.who)) for line in table.lines
        ]

    def clean(self) -> None:
        for line in self.lines:
            line.check()
        if not self.errors and not self.totals:
            self.add_error(None, gettext("Give the points of at least one person."))

    @property
    def totals(self) -> dict[int, int]:
        return {line.who: line.total for line in self.lines if line.total is not None}
