"""A new tournament, and its settings."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.formats import typed_amount
from scorekeeper.common.forms import (
    CURRENCIES,
    AmountField,
    Form,
    digits_input,
    names_field,
)
from scorekeeper.common.name_lists import MARK
from scorekeeper.common.number_fields import PlacePointsField, listed_points
from scorekeeper.common.numbers import exact
from scorekeeper.common.ties import PLACE_TIES, tie_field
from scorekeeper.play.games import all_games
from scorekeeper.play.wording.rules import match_length
from scorekeeper.scoring import VARIANTS, get_variant

from .. import limits
from ..models import Length, Stage
from ..services.entrants import side_sizes
from ..services.setup import Setup
from .people import EntrantsForm
from .sides import looks_like_sides

CALLING_GAMES = [variant for variant in VARIANTS.values() if variant.is_calling]
USUAL_FOR_SIDES = "briscola"
PERCENTS = re.compile(r"[\d\s%,;/–-]+")
FINAL_SIZES = sorted({size for game in CALLING_GAMES for size in game.people})
TIE_NAMES = [f"place_tie_{number}" for number in range(len(PLACE_TIES))]


def _count(label: Any, most: int, least: int = 1, **options: Any) -> forms.IntegerField:
    widget = digits_input()
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, widget=widget, **options
    )


def _match_lengths() -> list[tuple[int, str]]:
    return [(games, match_length(games)) for games in range(1, limits.GAMES_TO_WIN + 1)]


class PrizesField(forms.CharField):
    """A line of numbers is per cents. Any other line is one prize."""

    def clean(self, value: object) -> list[int | str]:
        prizes: list[int | str] = []
        for typed in map(str.strip, str(value or "").splitlines()):
            mark = MARK.match(typed)
            # A number is a list's mark only if it is this place: "50 - 30" is two shares.
            is_marked = mark and re.sub(r"\D", "", mark[0]) in ("", str(len(prizes) + 1))
            line = typed[mark.end() :] if mark and is_marked else typed
            if PERCENTS.fullmatch(line):
                prizes += [int(number[:9]) for number in re.findall("[0-9]+", line)]
            elif line:
                prizes.append(line)
        return prizes


class FormatForm(Form):
    """It has the fields of both kinds of tournament, and reads those of its game's kind."""

    FOR_CALLING = ("rounds", "final", "length", "ending")
    FOR_SIDES = ("format", "games_to_win", "groups", "qualify", "third_place", "tables")

    title = forms.CharField(
        label=_("Name of the tournament"), max_length=limits.TITLE_LENGTH, required=False
    )
    rounds = _count(_("Rounds"), limits.ROUNDS)
    final = forms.TypedChoiceField(
        label=_("The final"), coerce=int, empty_value=None, required=False
    )
    length = _count(_("Length of a round"), limits.LENGTH)
    ending = forms.ChoiceField(
        label=_("Minutes or hands"),
        choices=[
            (Length.MINUTES.value, _("minutes")),
            (Length.HANDS.value, _("hands")),
            (Length.DEALS.value, _("deals each")),
        ],
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[(Stage.KNOCKOUT.value, _("Knockout")), (Stage.GROUPS.value, _("Groups"))],
        widget=forms.RadioSelect,
    )
    games_to_win = forms.TypedChoiceField(label=_("A match is"), coerce=int, choices=_match_lengths)
    tables = _count(
        _("Tables"),
        limits.ENTRANTS // 2,
        required=False,
        help_text=_("Leave it empty if there are enough."),
    )
    groups = _count(
        _("Groups"), limits.ENTRANTS // 2, required=False, help_text=_("Empty: about four in each.")
    )
    qualify = _count(
        _("Going on from each"), limits.GROUP_SIZE, 0, help_text=_("With 0, the groups end it.")
    )
    third_place = forms.BooleanField(label=_("Match for third place"), required=False)

    def __init__(self, data: QueryDict | None, current: Setup, **shown: object) -> None:
        initial = vars(current) | {
            "rounds": current.planned_rounds,
            "format": current.format or Stage.KNOCKOUT.value,
            "games_to_win": current.rules.get("games_to_win", 2),
        }
        super().__init__(data, initial=initial | shown)
        self.current = current
        sizes = {str(size): gettext("The best %(count)d") % {"count": size} for size in FINAL_SIZES}
        self.offer("final", {"": gettext("One full table"), "0": gettext("No final"), **sizes})

    @property
    def has_sides(self) -> bool:
        return not get_variant(self.current.variant).is_calling

    def clean(self) -> None:
        for name in self.FOR_CALLING if self.has_sides else self.FOR_SIDES:
            self.ignore_error(name)
        if self.cleaned_data.get("format") != Stage.GROUPS:
            for name in ("groups", "qualify"):
                self.ignore_error(name)
                self.cleaned_data[name] = getattr(self.current, name)

    @property
    def setup(self) -> Setup:
        names = ("title", *(self.FOR_SIDES if self.has_sides else self.FOR_CALLING))
        own = {name: self.cleaned_data[name] for name in names}
        if self.has_sides:
            own["rules"] = {**self.current.rules, "games_to_win": own.pop("games_to_win")}
        else:
            own["planned_rounds"] = own.pop("rounds")
        return replace(self.current, **own)


def _games() -> list[tuple[str, list[tuple[str, str]]]]:
    games = all_games().values()
    return [
        (heading, [(game.key, game.name) for game in games if game.variant.is_calling is wanted])
        for heading, wanted in ((gettext("Each for themselves"), True), (gettext("Pairs"), False))
    ]


class NewTournamentForm(FormatForm, EntrantsForm):
    entrants = names_field(_("Entrants"), required=False, rows=6)
    variant = forms.ChoiceField(label=_("Game"), choices=_games)

    def __init__(self, data: QueryDict | None, current: Setup) -> None:
        self.has_switched = bool(
            data
            and data.get("variant") == current.variant
            and "entrants_shown" not in data
            and looks_like_sides(data.get("entrants", ""))
        )
        if data and self.has_switched:
            data = data.copy()
            data["variant"] = USUAL_FOR_SIDES
        games = all_games()
        self.game = games.get(data.get("variant", "") if data else "", games[current.variant])
        super().__init__(
            data, replace(current, variant=self.game.variant.key, rules=self.game.rules)
        )
        if self.has_sides:
            self.expect_sides(side_sizes(self.game.variant))

    @property
    def setup(self) -> Setup:
        setup = super().setup
        return replace(setup, title=setup.title or self.game.title())


class SettingsForm(FormatForm):
    starts_at = forms.DateTimeField(
        label=_("Date and time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    place = forms.CharField(label=_("Where"), max_length=limits.TITLE_LENGTH, required=False)
    place_points = PlacePointsField(
        label=_("Points for each place"),
        help_text=_("From first place down, such as 5, 4, 3, 2, 1."),
    )
    fee = AmountField(label=_("Entry fee"), required=False)
    currency = forms.ChoiceField(label=_("Currency"))
    prizes = PrizesField(
        label=_("Prizes"),
        help_text=_(
            "From first place down. Per cents of the fees, such as 50, 30, 20, or one prize to a "
            "line, such as “A ham”. The organiser keeps any rest."
        ),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: QueryDict | None, current: Setup) -> None:
        ties = [tie for tie in current.place_ties if tie in PLACE_TIES]
        has_texts = any(isinstance(prize, str) for prize in current.prizes)
        super().__init__(
            data,
            current,
            place_points=listed_points([exact(points) for points in current.place_points]),
            fee=current.fee_cents and typed_amount(current.fee_cents, current.currency),
            prizes=("\n" if has_texts else ", ").join(map(str, current.prizes)),
            **dict(zip(TIE_NAMES, ties, strict=False)),
        )
        self.offer("currency", {code: code for code in (*CURRENCIES, current.currency)})
        self.set_currency("fee", self.data.get("currency", ""))
        self.fields["place_points"].disabled = self.has_sides
        for number, name in enumerate(TIE_NAMES, start=1):
            self.fields[name] = tie_field(number, PLACE_TIES)

    @property
    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[name] for name in TIE_NAMES]

    @property
    def setup(self) -> Setup:
        values = self.cleaned_data
        return replace(
            super().setup,
            place_ties=[values[name] for name in TIE_NAMES if values[name]],
            fee_cents=values["fee"],
            **{n: values[n] for n in ("place_points", "currency", "prizes", "starts_at", "place")},
        )
