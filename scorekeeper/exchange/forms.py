"""What a grid does not say, asked in its preview."""

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scorekeeper.play import limits
from scorekeeper.play.forms.base import AmountField, Form
from scorekeeper.play.forms.settings import CURRENCIES, usual_currency

from .grid import Grid
from .grid_evenings import MAX_DATES, GridChoices, dates_of, title_of, variants_for


class GridForm(Form):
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
    stake = AmountField(
        label=_("Stake for one point"), required=False, help_text=_("Empty: points only.")
    )
    currency = forms.ChoiceField(label=_("Currency"), choices=[(c, c) for c in CURRENCIES])

    def __init__(self, data: QueryDict | None, grid: Grid) -> None:
        variants, dates = variants_for(grid), dates_of(grid)
        initial = {
            "split": "dates" if len(dates) <= MAX_DATES else "whole",
            "variant": variants[0].key,
            "date": grid.date or next(iter(dates), timezone.localdate()),
            "title": title_of(grid),
            "currency": usual_currency(),
        }
        super().__init__(data, initial=initial)
        field = self.fields["variant"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(variant.key, variant.name) for variant in variants]
        if not (grid.date or dates):
            self.fields["date"].help_text = _("The sheet gives no date. When was it played?")
        del self.fields["date" if len(dates) > 1 else "split"]

    def choices(self, *, as_filled_in: bool) -> GridChoices:
        values = self.cleaned_data if as_filled_in else self.initial
        return GridChoices(
            variant=values["variant"],
            title=values["title"],
            day=values.get("date"),
            stake_cents=values.get("stake"),
            currency=values["currency"],
            time_zone=timezone.get_current_timezone_name(),
            by_date=values.get("split") == "dates",
        )
