"""Starting a table, and who is who at it."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.forms import (
    Form,
    names_field,
)

from ..matching import Directory, in_name_order
from ..models import Club, Status
from ..services.evenings import Matches
from .fields import VARIANT_CHOICES


class StartForm(Form):
    guests = names_field(_("Guests"), required=False, rows=1)
    variant = forms.ChoiceField(label=_("Game"), choices=VARIANT_CHOICES)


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
            matched = {key: member.pk for key, member in directory.guess(players).items()}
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
