"""What a grid does not say, asked in its preview."""

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import TermsForm
from scorekeeper.common.terms import usual_terms
from scorekeeper.play import limits

from .grid import Grid
from .grid_evenings import MAX_DATES, GridChoices, dates_of, title_of, variants_for


class GridForm(TermsForm):
    split = forms.ChoiceField(
        label=_("The sheet has several dates"),
        widget=forms.RadioSelect,
        choices=[("dates", _("One session for each date")), ("whole", _("One session for all"))],
    )
    variant = forms.ChoiceField(label=_("Variant"))
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    title = forms.CharField(
        label=_("Name of the evening"), required=False, max_length=limits.TITLE_LENGTH
    )
    field_order = ["split", "variant", "date", "title"]

    def __init__(self, data: QueryDict | None, grid: Grid) -> None:
        variants, dates = variants_for(grid), dates_of(grid)
        initial = {
            "split": "dates" if len(dates) <= MAX_DATES else "whole",
            "variant": variants[0].key,
            "date": grid.date or next(iter(dates), timezone.localdate()),
            "title": title_of(grid),
        }
        super().__init__(data, usual_terms(), initial)
        self.offer("variant", {variant.key: variant.name for variant in variants})
        if not (grid.date or dates):
            self.fields["date"].help_text = _("The sheet gives no date. When was it played?")
        del self.fields["date" if len(dates) > 1 else "split"]
        del self.fields["coin"], self.fields["cap"]

    def choices(self, *, as_filled_in: bool) -> GridChoices:
        values = self.cleaned_data if as_filled_in else self.initial
        return GridChoices(
            variant=values["variant"],
            title=values["title"],
            day=values.get("date"),
            terms=self.terms if as_filled_in else usual_terms(),
            time_zone=timezone.get_current_timezone_name(),
            by_date=values.get("split") == "dates",
        )
