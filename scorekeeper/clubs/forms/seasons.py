"""A season's dates and formula."""

import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import (
    Form,
    NumbersField,
)
from scorekeeper.common.names import NAME_LENGTH

from ..models import Season
from ..services.seasons import SEASON_FIELDS
from .fields import (
    count_field,
    date_field,
    min_hands_field,
)


class SeasonForm(Form):
    name = forms.CharField(label=_("Name of the season"), max_length=NAME_LENGTH)
    starts_on = date_field(_("First day"))
    ends_on = date_field(_("Last day"))
    place_points = NumbersField(
        label=_("Points for each place at a table"),
        help_text=_("From first place down, such as 5, 4, 3, 2, 1. Empty: rank by total."),
        required=False,
    )
    attendance_points = count_field(_("Points for attending a night"))
    drop_worst = count_field(
        _("Worst nights dropped for each player"), _("A missed night is dropped first.")
    )
    min_hands = min_hands_field()

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        if data is not None:
            # Leagues write their list as 5-4-3-2-1. A leading minus stays, and is refused.
            data = data.copy()
            data["place_points"] = re.sub(r"(?<=\d)[-–/](?=\d)", " ", data.get("place_points", ""))
        initial = {name: getattr(season, name) for name in SEASON_FIELDS}
        initial["place_points"] = ", ".join(map(str, season.place_points))
        super().__init__(data, initial=initial)
        self.season_id = season.pk

    @property
    def season(self) -> Season:
        values = {name: 0 if value is None else value for name, value in self.cleaned_data.items()}
        return Season(pk=self.season_id, **values)
