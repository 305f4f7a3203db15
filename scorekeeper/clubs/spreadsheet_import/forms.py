"""The questions of a club's import: names, conflicting dates, the game and the money."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.common.formats import day
from scorekeeper.common.forms import Form
from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import fold
from scorekeeper.exchange.forms import SpreadsheetForm
from scorekeeper.exchange.grid_sessions import GridChoices
from scorekeeper.scoring import VARIANTS, Variant

from ..matching import in_name_order
from ..models import Club, Member, Status
from .comparing import Action, SpreadsheetDate
from .people import Matches, Names
from .spreadsheet import Spreadsheet

# Each name's menu lists every member. Above this many options in all, it lists only the likely one.
MOST_OPTIONS = 40_000


class GameForm(SpreadsheetForm):
    unpaid = forms.BooleanField(
        label=gettext_lazy("The money is still to be paid"),
        required=False,
        help_text=gettext_lazy("Otherwise these evenings are taken as settled."),
    )
    field_order = ["date", "variant"]

    def __init__(self, data: QueryDict | None, spreadsheet: Spreadsheet, club: Club) -> None:
        super().__init__(data, spreadsheet.grid, spreadsheet.variants, club.terms, {})
        self.club = club
        if spreadsheet.is_dated:
            del self.fields["date"]
        if spreadsheet.grid.holds_results:
            del self.fields["stake"], self.fields["currency"], self.fields["unpaid"]
        self.is_fresh = self.fill_in("variant", "stake", "currency")

    def clean(self) -> None:
        """Skips the inherited check of the cap, because this form has no such field."""

    def _given(self, name: str) -> Any:
        """The field's cleaned value, or None if it is missing or invalid."""
        return self.cleaned_data.get(name) if self.is_bound and name not in self.errors else None

    @property
    def game(self) -> Variant:
        return VARIANTS[self._given("variant") or self.initial["variant"]]

    @property
    def day(self) -> date:
        return self._given("date") or timezone.localdate()

    @property
    def choices(self) -> GridChoices:
        currency = self._given("currency") or self.club.currency
        return GridChoices(
            title=self.club.name,
            terms=replace(self.club.terms, stake_cents=self._given("stake"), currency=currency),
            time_zone=self.club.time_zone,
            settled=not self._given("unpaid"),
        )


class Questions(Form):
    """A form whose fields depend on other answers. A field that was not posted gets its default."""

    def __init__(self, data: QueryDict | None) -> None:
        self._answers = QueryDict(mutable=True)
        super().__init__(self._answers)
        self._posted = data or QueryDict()
        self.is_fresh = False

    def ask(self, key: str, default: str, choices: Sequence[tuple[str, str]], **more: Any) -> str:
        self.fields[key] = forms.ChoiceField(choices=choices, **more)
        is_answered = self._posted.get(key) in dict(choices)
        self.is_fresh |= not is_answered
        self._answers[key] = answer = str(self._posted[key]) if is_answered else default
        return answer


class NamesForm(Questions):
    def __init__(self, data: QueryDict | None, names: Names) -> None:
        super().__init__(data)
        self.names = names
        likeliest, members = names.likeliest, names.directory.by_id
        roster = in_name_order(members.values())
        asked = [*names.suggested, *names.unknown, *names.remembered]
        matches = dict(likeliest)
        for name in asked:
            likely = likeliest[name]
            offered = roster
            if len(asked) * len(roster) > MOST_OPTIONS:
                offered = [likely] if isinstance(likely, Member) else []
            answer = self.ask(
                field_of(name),
                str(likely.pk) if isinstance(likely, Member) else likely.value,
                [
                    (Status.MEMBER.value, _("A new member")),
                    (Status.GUEST.value, _("A new guest")),
                    *((str(member.pk), member.name) for member in offered),
                ],
                label=name,
                help_text=_("Only an accent differs.") if name in names.suggested else "",
            )
            matches[name] = Status(answer) if answer in Status.values else members[int(answer)]
        self.matches: Matches = matches

    def _fields_of(self, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[field_of(name)] for name in names]

    @property
    def new(self) -> list[forms.BoundField]:
        return self._fields_of([*self.names.suggested, *self.names.unknown])

    @property
    def remembered(self) -> list[forms.BoundField]:
        return self._fields_of(self.names.remembered)


def field_of(name: str) -> str:
    return f"name-{digest(fold(name))[:12]}"


class DatesForm(Questions):
    def __init__(self, data: QueryDict | None, dates: Sequence[SpreadsheetDate]) -> None:
        super().__init__(data)
        labels = {
            Action.REPLACE: _("Take the sheet's"),
            Action.KEEP: _("Keep the club's"),
            Action.ADD: _("Count both"),
        }
        self.actions: dict[date, Action] = {}
        self.questions: list[tuple[SpreadsheetDate, forms.BoundField]] = []
        for each in (each for each in dates if each.is_a_question):
            # The key includes the tables' versions, so an answer is dropped if they have changed.
            about = [(t.evening.pk, t.evening.version) for t in each.others]
            key = f"date-{each.date}-{digest(about)[:8]}"
            choices = [(action.value, labels[action]) for action in each.actions]
            answer = self.ask(
                key, each.likeliest.value, choices, label=day(each.date), widget=forms.RadioSelect
            )
            self.actions[each.date] = Action(answer)
            self.questions.append((each, self[key]))
