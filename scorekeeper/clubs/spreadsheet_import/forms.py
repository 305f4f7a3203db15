"""The questions of a club's import: the game, the money, the names and the differences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.common.forms import Form
from scorekeeper.common.idempotency import digest
from scorekeeper.common.names import fold
from scorekeeper.exchange.forms import SpreadsheetForm
from scorekeeper.exchange.grid_sessions import GridChoices

from ..matching import in_name_order
from ..models import Member, Status
from .differences import Action, Difference, Kind
from .spreadsheet import Matches, Names, Spreadsheet

# Each name's menu lists every member. Above this many options in all, it lists only the likely one.
MOST_OPTIONS = 40_000


class GameForm(SpreadsheetForm):
    unpaid = forms.BooleanField(
        label=gettext_lazy("The money is still to be paid"),
        required=False,
        help_text=gettext_lazy("Otherwise these evenings are taken as settled."),
    )
    field_order = ["date", "variant"]

    def __init__(self, data: QueryDict | None, spreadsheet: Spreadsheet) -> None:
        self.club = spreadsheet.club
        super().__init__(data, spreadsheet.grid, spreadsheet.variants, self.club.terms, {})
        if spreadsheet.is_dated:
            del self.fields["date"]
        if spreadsheet.grid.holds_results:
            del self.fields["stake"], self.fields["currency"], self.fields["unpaid"]
        self.is_fresh = self.fill_in("variant", "stake", "currency")

    def clean(self) -> None:
        """Skips the inherited check of the cap, because this form has no such field."""

    @property
    def choices(self) -> GridChoices:
        """As far as the form is filled in rightly."""
        self.is_valid()
        given = getattr(self, "cleaned_data", {}).get
        currency = given("currency") or self.club.currency
        terms = replace(self.club.terms, stake_cents=given("stake"), currency=currency)
        choices = GridChoices(given("variant"), self.club.name, given("date"), terms)
        return replace(choices, settled=not given("unpaid"))


def field_of(name: str) -> str:
    return f"name-{digest(fold(name))[:12]}"


class DecisionsForm(Form):
    """Its fields depend on earlier answers. One that was not posted gets its default, if any."""

    def __init__(self, data: QueryDict | None) -> None:
        self._posted, self._answers = (data or QueryDict()).copy(), QueryDict(mutable=True)
        super().__init__(self._answers)
        self.was_seen, self.open = True, list[forms.BoundField]()
        self.new_names: list[forms.BoundField] = []
        self.remembered_names: list[forms.BoundField] = []
        self.questions: list[tuple[Difference, forms.BoundField]] = []

    def _ask(self, key: str, default: str, choices: Mapping[Any, str], **more: Any) -> str:
        self.fields[key] = forms.ChoiceField(choices=[*choices.items()], required=False, **more)
        is_posted = self._posted.get(key) in choices
        self._answers[key] = answer = str(self._posted[key]) if is_posted else default
        self.was_seen &= is_posted or not default
        self.open += [] if answer else [self[key]]
        return answer

    def ask_who(self, names: Names) -> Matches:
        matches: dict[str, Member | Status] = dict(names.known)
        members, asked = names.directory.by_id, [*names.unknown, *names.remembered]
        roster = in_name_order(members.values())
        for name in sorted(asked, key=lambda name: name not in names.alike):
            known, alike = names.known.get(name), names.alike.get(name)
            offered = roster if len(asked) * len(roster) <= MOST_OPTIONS else []
            choices = {"": _("Choose")} if alike else {}
            choices |= {Status.MEMBER: _("A new member"), Status.GUEST: _("A new guest")}
            choices |= {str(m.pk): m.name for m in (alike, *offered, known) if m}
            default = "" if alike else str(known.pk) if known else names.newcomers
            hint = _("Is this %(name)s?") % {"name": alike.name} if alike else ""
            answer = self._ask(field_of(name), default, choices, label=name, help_text=hint)
            answer = answer or str(alike and alike.pk)
            matches[name] = Status(answer) if answer in Status.values else members[int(answer)]
            (self.remembered_names if known else self.new_names).append(self[field_of(name)])
        return matches

    def ask_about(self, differences: Sequence[Difference]) -> None:
        for each in (each for each in differences if each.kind not in (Kind.NEW, Kind.SAME)):
            # With the evenings' versions in the key, an answer is dropped if they have changed.
            about = each.table and str(each.table.date), each.in_sheet
            key = f"table-{digest(about, [(e.pk, e.version) for e in each.held])[:12]}"
            if each.table and (for_all := self._posted.get("for_all", "")) in each.actions:
                self._posted[key] = for_all
            answer = self._ask(key, each.action or "", each.actions, widget=forms.RadioSelect)
            each.action = Action(answer) if answer else None
            self.questions.append((each, self[key]))
