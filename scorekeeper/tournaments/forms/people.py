"""The forms about entrants, and about one table's totals."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import Form, NamesField, names_field
from scorekeeper.common.list_preview import ListPreview
from scorekeeper.common.name_lists import read_names, split_names
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.common.number_fields import ScoreField, TotalLine

from .. import limits
from ..services.entrants import Named
from ..state import Person, TableState
from .sides import preview_of_sides, read_sides

SIDES_HINT = _("One side to a line, such as “Rossi e Salani”, or “I Lupi: Rossi e Salani”.")


class EntrantsForm(Form):
    """Has the field `entrants`. More than one are shown before they are stored."""

    by_lot = forms.BooleanField(label=_("Pair single people by lot"), required=False)
    side_sizes: Sequence[int] = ()

    def expect_sides(self, sizes: Sequence[int]) -> None:
        field, self.side_sizes = self.fields["entrants"], sizes
        assert isinstance(field, NamesField)
        field.help_text, field.asks_at_spaces = SIDES_HINT, False

    def preview_of(self, text: str) -> ListPreview | None:
        if self.side_sizes:
            read = read_sides(text, self.side_sizes, by_lot=self.cleaned_data["by_lot"])
            preview = preview_of_sides(read)
        else:
            preview = ListPreview.of_people(read_names(text).lines)
        count = sum(bool(row.name) for row in preview.rows)
        # The service refuses too many at once.
        return preview if (count > 1 or preview.doubtful) and count <= limits.ENTRANTS else None

    @property
    def named(self) -> Sequence[Named | str]:
        text = self.cleaned_data["entrants"]
        if not self.side_sizes:
            return split_names(text)
        read = read_sides(text, self.side_sizes, by_lot=self.cleaned_data["by_lot"])
        return [each.side for each in read if each.side]


class AdmitForm(EntrantsForm):
    entrants = names_field(_("Add entrants"), required=True, rows=1)


class NameForm(Form):
    """For a side, also its players."""

    name = forms.CharField(label=_("Name"), max_length=limits.SIDE_NAME_LENGTH)

    def __init__(self, data: QueryDict | None, person: Person) -> None:
        super().__init__(data, initial={"name": person.name})
        self.person = person
        for number, player in enumerate(person.players, start=1):
            label = gettext("Player %(number)d") % {"number": number}
            field = forms.CharField(label=label, max_length=NAME_LENGTH, initial=player)
            self.fields[f"player_{number}"] = field

    @property
    def named(self) -> Named:
        """A name that is made of the players' follows them."""
        name, *players = self.cleaned_data.values()
        if name == self.person.name and self.person.is_named_after_players:
            rest, name = name, ""
            for old, new in zip(self.person.players, players, strict=True):
                before, found, rest = rest.partition(old)
                name += before + (new if found else "")
            name += rest
        return Named(name, players)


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
