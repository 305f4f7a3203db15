"""A season's dates and formula: the presets first, and the fields behind them."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import Form, date_field
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.common.number_fields import (
    PlacePointsField,
    ScoreField,
    count_field,
    listed_points,
)
from scorekeeper.common.numbers import score
from scorekeeper.common.ties import PLACE_TIES, tie_field
from scorekeeper.ranking import PRESETS, Formula, Places, Tie

from ..models import Season
from ..reports.wording import formula_in_words
from .fields import min_hands_field

OWN = "own"
FORMULAS = PRESETS | {"total": Formula()}
PRESET_NAMES = {
    "five_to_one": _("Five to one"),
    "grand_prix": _("Grand Prix"),
    "places_and_a_tenth": _("Places and a tenth"),
    "total": _("Total"),
}
TIE_FIELDS = {
    "place_ties": [f"place_tie_{number}" for number in range(len(PLACE_TIES))],
    "board_ties": [f"board_tie_{number}" for number in range(len(Tie))],
}


class Preset(NamedTuple):
    key: str
    name: str
    explanation: str
    values: str  # JSON, with which a script fills the fields


def _as_typed(formula: Formula) -> dict[str, str]:
    counts = ("attendance_points", "jokers", "drop_worst", "planned_nights")
    typed = {name: str(getattr(formula, name) or "") for name in counts}
    typed["place_points"], typed["places"] = (
        listed_points(formula.place_points),
        formula.places.value,
    )
    typed["score_share"] = score(formula.score_share) if formula.score_share else ""
    for kind, offered in (("place_ties", PLACE_TIES), ("board_ties", list(Tie))):
        ties = (tie.value for tie in getattr(formula, kind) if tie in offered)
        typed |= {name: next(ties, "") for name in TIE_FIELDS[kind]}
    return typed


def _following_preset(data: QueryDict, stored: Mapping[str, str]) -> QueryDict:
    """Applies a newly chosen preset for a browser without JavaScript. Edited fields are kept."""
    shown = {**stored, **dict(parse_qsl(data.get("shown", ""), keep_blank_values=True))}
    data, preset = data.copy(), data.get("preset", "")
    if preset in FORMULAS:
        for name, value in _as_typed(FORMULAS[preset]).items():
            if name not in data or (preset != shown["preset"] and data[name] == shown[name]):
                data[name] = value
    return data


class SeasonForm(Form):
    name = forms.CharField(label=_("Name of the season"), max_length=NAME_LENGTH)
    starts_on = date_field(_("First day"))
    ends_on = date_field(_("Last day"))
    preset = forms.ChoiceField(choices=[(key, key) for key in (*FORMULAS, OWN)], required=False)
    place_points = PlacePointsField(
        label=_("Points for each place"),
        help_text=_("From first place down, such as 5, 4, 3, 2, 1."),
        required=False,
    )
    places = forms.ChoiceField(
        label=_("Places are given"),
        required=False,
        choices=[
            (Places.TABLE.value, _("At each table")),
            (Places.NIGHT.value, _("Over the whole night")),
        ],
    )
    attendance_points = count_field(_("Points for attending a night"))
    score_share = ScoreField(
        label=_("How much the points scored count"),
        help_text=_("0.1 adds a tenth of them to the night's score."),
        required=False,
    )
    jokers = count_field(_("Jokers for each person"), _("A joker doubles a night's place points."))
    drop_worst = count_field(
        _("Worst nights dropped for each player"), _("A missed night scores 0.")
    )
    planned_nights = count_field(
        _("Nights planned"), _("With this, nothing is dropped until enough nights are played.")
    )
    min_hands = min_hands_field()

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        shown = _as_typed(season.formula)
        same = (key for key, formula in FORMULAS.items() if _as_typed(formula) == shown)
        initial = {name: getattr(season, name) for name in ("name", "starts_on", "ends_on")}
        initial |= {"min_hands": season.min_hands or "", "preset": next(same, OWN), **shown}
        shown["preset"] = initial["preset"]
        if data is not None:
            data = _following_preset(data, shown)
            shown = {name: data.get(name, "") for name in shown}
        self.shown = urlencode(shown)
        super().__init__(data, initial=initial)
        self.season_id = season.pk
        for kind, offered in (("place_ties", PLACE_TIES), ("board_ties", list(Tie))):
            for number, name in enumerate(TIE_FIELDS[kind], start=1):
                self.fields[name] = tie_field(number, offered)

    def clean(self) -> None:
        given = self.cleaned_data.get
        scores = given("place_points") or given("attendance_points") or given("score_share")
        if not self.errors and not scores and (given("drop_worst") or given("planned_nights")):
            message = gettext("A plain total drops no night. To drop some, make this 1.")
            self.add_error("score_share", message)
        if not self.errors and given("jokers") and not given("place_points"):
            self.add_error("jokers", gettext("A joker needs points for places to double."))

    @property
    def presets(self) -> list[Preset]:
        return [
            Preset(
                key,
                str(name),
                formula_in_words(FORMULAS[key])
                if key in PRESETS
                else gettext("The points of every night, added up."),
                json.dumps(_as_typed(FORMULAS[key])),
            )
            for key, name in PRESET_NAMES.items()
        ]

    @property
    def tie_breaks(self) -> list[tuple[str, list[forms.BoundField]]]:
        titles = gettext("Tie-breaks for a place"), gettext("Tie-breaks on the board")
        fields = ([self[name] for name in names] for names in TIE_FIELDS.values())
        return list(zip(titles, fields, strict=True))

    @property
    def season(self) -> Season:
        values = self.cleaned_data
        ties = {
            kind: tuple(Tie(values[name]) for name in names if values[name])
            for kind, names in TIE_FIELDS.items()
        }
        season = Season(pk=self.season_id, min_hands=values["min_hands"] or 0)
        season.name, season.starts_on = values["name"], values["starts_on"]
        season.ends_on = values["ends_on"]
        season.formula = Formula(
            place_points=values["place_points"],
            places=Places(values["places"] or Places.TABLE),
            place_ties=ties["place_ties"],
            attendance_points=values["attendance_points"] or 0,
            score_share=Decimal(values["score_share"] or 0),
            jokers=values["jokers"] or 0,
            drop_worst=values["drop_worst"] or 0,
            planned_nights=values["planned_nights"],
            board_ties=ties["board_ties"],
        )
        return season
