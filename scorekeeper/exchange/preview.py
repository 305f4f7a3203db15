"""What a preview shows of a file: a sample of its scores, and the controls for reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from babel.dates import format_skeleton
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.scoring import add_up

from .grid import Answers, Grid
from .grid.records import ALL_WORKSHEETS, Column, ParseReport
from .grid.values import is_number

SHOWN_LINES = 4
SHOWN_PEOPLE = 100
LAYOUTS = {
    "columns": _("A column for each person"),
    "rows": _("A row for each person"),
    "long": _("A list of date, person and score"),
}
NUMBERS = {
    "payouts": _("What each hand paid"),
    "totals": _("Running totals"),
    "results": _("Whole evenings' results"),
}
ZEROS = {"played": _("Played, and ended on 0"), "absent": _("Was not there")}
_LABELS = {
    "date": _("The date"),
    "hand": _("The hand's number"),
    "table": _("The table"),
    "skip": _("Skip it"),
}
_ROLES_ABOVE = {"person": _("A person's scores")} | _LABELS
_ROLES_BESIDE = {"names": _("People's names"), "score": _("Scores")} | _LABELS


@dataclass(frozen=True)
class ScorePreview:
    """Each person's first few scores, and their total over the whole file."""

    heads: list[str]
    people: list[tuple[str, list[int | None], int]]
    has_more_lines: bool
    people_left_out: int

    @classmethod
    def of(
        cls, people: Sequence[str], lines: Sequence[Mapping[str, int]], heads: Sequence[str] = ()
    ) -> "ScorePreview":
        shown, totals = lines[:SHOWN_LINES], add_up(lines)
        return cls(
            list(heads) or [str(number) for number in range(1, len(shown) + 1)],
            [
                (name, [line.get(name) for line in shown], totals.get(name, 0))
                for name in people[:SHOWN_PEOPLE]
            ],
            len(lines) > len(shown),
            max(0, len(people) - SHOWN_PEOPLE),
        )

    @classmethod
    def of_grid(cls, grid: Grid) -> "ScorePreview":
        dates = [row.date for row in grid.rows[:SHOWN_LINES]]
        locale = (get_language() or "en").split("-")[0]
        heads = [format_skeleton("MMMd", date, locale=locale) for date in dates if date]
        by_date = grid.holds_results and len(heads) == len(dates)
        return cls.of(grid.players, [row.payouts for row in grid.rows], heads if by_date else ())


class Option(NamedTuple):
    value: str
    label: str
    is_selected: bool


def _options(
    labels: Mapping[str, Any], taken: str | None, *, was_chosen: bool, suffix: str = ""
) -> list[Option]:
    """A guessed option has an empty value, so that posting it does not count as a user's choice."""
    options = [
        Option("" if key == taken and not was_chosen else key + suffix, label, key == taken)
        for key, label in labels.items()
    ]
    return options if taken in labels else [Option("", gettext("Not known yet"), True), *options]


@dataclass(frozen=True)
class Controls:
    """The options of each control that changes how the spreadsheet is read."""

    report: ParseReport
    answers: Answers

    @property
    def summary(self) -> list[str]:
        said = (
            LAYOUTS.get(self.report.layout or ""),
            NUMBERS.get(self.report.numbers or ""),
        )
        return [str(text) for text in said if text]

    @property
    def worksheets(self) -> list[Option]:
        labels = {name: name for name in self.report.worksheets}
        taken = self.report.worksheet or self.answers.sheet
        if len(labels) < 2:
            return []
        everything = {ALL_WORKSHEETS: _("All that hold scores")}
        return _options(everything | labels, taken, was_chosen=bool(self.answers.sheet))

    @property
    def layouts(self) -> list[Option]:
        return _options(LAYOUTS, self.report.layout, was_chosen=bool(self.answers.layout))

    @property
    def numbers(self) -> list[Option]:
        return _options(NUMBERS, self.report.numbers, was_chosen=bool(self.answers.numbers))

    @property
    def zeros(self) -> list[Option]:
        taken = self.report.zeros
        return _options(ZEROS, taken, was_chosen=bool(self.answers.zeros)) if taken else []

    @property
    def columns(self) -> list[tuple[Column, list[Option]]]:
        roles = _ROLES_ABOVE if self.report.layout == "columns" else _ROLES_BESIDE
        said = self.answers.roles
        return [
            (c, _options(roles, c.role, was_chosen=c.key in said, suffix=f":{c.key}"))
            for c in self.report.columns.values()
        ]

    @property
    def possible_scores(self) -> list[Column]:
        columns = self.report.columns.values()
        return [c for c in columns if c.role == "skip" and any(map(is_number, c.samples))]
