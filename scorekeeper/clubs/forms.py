"""The forms of a club's pages. Services do the checking; these read what people type."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import (
    AmountField,
    Form,
    NamesField,
    NumbersField,
    TermsForm,
    digits_input,
)
from scorekeeper.common.names import NAME_LENGTH
from scorekeeper.common.times import time_zones
from scorekeeper.scoring import VARIANTS

from . import limits
from .matching import Directory, in_name_order
from .models import Club, Member, Season, Status
from .services import Defaults, defaults_of
from .services.evenings import Matches
from .services.seasons import SEASON_FIELDS

VARIANT_CHOICES = [(key, variant.name) for key, variant in VARIANTS.items()]


def _names_field(label: Any, *, required: bool, rows: int) -> forms.CharField:
    hint = _("One to a line, or with commas between them.")
    return NamesField(label=label, required=required, help_text=hint, rows=rows)


def _count_field(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=0, widget=digits_input()
    )


def _min_hands_field() -> forms.IntegerField:
    return _count_field(_("Hands needed for a rank"), _("Those with fewer are listed last."))


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def _member_field(label: Any, members: Iterable[Member]) -> forms.TypedChoiceField:
    choices = [("", "–"), *((str(member.pk), member.name) for member in in_name_order(members))]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class ClubForm(TermsForm):
    name = forms.CharField(label=_("Name of the club"), max_length=limits.CLUB_NAME_LENGTH)

    def __init__(self, data: QueryDict | None, current: Defaults) -> None:
        super().__init__(data, current.terms, vars(current))
        self.current = current

    @property
    def defaults(self) -> Defaults:
        values = self.cleaned_data
        own = ("name", "variant", "time_zone")
        return replace(
            self.current,
            **{name: values[name] for name in own if name in values},
            min_hands=values.get("min_hands") or 0,
            terms=self.terms,
        )


class NewClubForm(ClubForm):
    names = _names_field(_("Members"), required=False, rows=5)
    variant = forms.ChoiceField(label=_("Usual game"), choices=VARIANT_CHOICES)


class ClubSettingsForm(ClubForm):
    min_hands = _min_hands_field()

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data, defaults_of(club))
        self.fields["time_zone"] = forms.ChoiceField(
            label=gettext("Time zone"), choices=[(zone, zone) for zone in sorted(time_zones())]
        )


class AddMembersForm(Form):
    names = _names_field(_("New members"), required=True, rows=2)


class MemberForm(Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    status = forms.TypedChoiceField(
        label=_("In the club as"),
        coerce=Status,
        widget=forms.RadioSelect,
        choices=[
            (Status.MEMBER.value, _("A member")),
            (Status.GUEST.value, _("A guest: left off the leaderboards")),
            (Status.RETIRED.value, _("Retired: keeps past results, but is not offered a seat")),
        ],
    )


class MergeForm(Form):
    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data)
        label = gettext("%(player)s is the same person as") % {"player": member}
        self.fields["into"] = _member_field(label, member.club.members.exclude(pk=member.pk))


class StartForm(Form):
    guests = _names_field(_("Guests"), required=False, rows=1)
    variant = forms.ChoiceField(label=_("Game"), choices=VARIANT_CHOICES)


class SeasonForm(Form):
    name = forms.CharField(label=_("Name of the season"), max_length=NAME_LENGTH)
    starts_on = _date_field(_("First day"))
    ends_on = _date_field(_("Last day"))
    place_points = NumbersField(
        label=_("Points for each place at a table"),
        help_text=_("From first place down, such as 5, 4, 3, 2, 1. Empty: rank by total."),
        required=False,
    )
    attendance_points = _count_field(_("Points for attending a night"))
    drop_worst = _count_field(
        _("Worst nights dropped for each player"), _("A missed night is dropped first.")
    )
    min_hands = _min_hands_field()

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


class MatchForm(Form):
    """A field for each player of a session, named by their key."""

    def __init__(
        self,
        data: QueryDict | None,
        club: Club,
        players: Mapping[str, str],
        matched: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__(data)
        directory = Directory(club)
        if matched is None:
            matched = {key: member.pk for key, member in directory.suggest(players).items()}
        choices = [
            (Status.GUEST.value, gettext("A new guest")),
            (Status.MEMBER.value, gettext("A new member")),
            *((str(member.pk), member.name) for member in in_name_order(directory.by_id.values())),
        ]
        for key, name in players.items():
            initial = matched.get(key, Status.GUEST.value)
            self.fields[key] = forms.ChoiceField(label=name, choices=choices, initial=initial)

    @property
    def matches(self) -> Matches:
        return {
            key: Status(choice) if choice in Status.values else int(choice)
            for key, choice in self.cleaned_data.items()
        }


class PaymentForm(Form):
    """`due` comes only with a listed debt, and is what the page showed for it."""

    amount = AmountField(label=_("Amount"), error_messages={"required": _("Enter an amount.")})
    currency = forms.CharField(widget=forms.HiddenInput, max_length=3)
    due = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, members: list[Member], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["payer"] = _member_field(gettext("Who paid"), members)
        self.fields["payee"] = _member_field(gettext("To whom"), members)
        amount = self.fields["amount"]
        assert isinstance(amount, AmountField)
        amount.currency = self.data.get("currency", "")[:3]
        # A typed amount holds, whichever button sent it.
        if self.data.get("in_full") and not self.data.get("amount", "").strip():
            del self.fields["amount"]
            self.fields["due"].required = True
