"""The input, the output and the errors of `read_grid`."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _

Numbers = Literal["payouts", "totals", "results"]
# Where the people are: above the columns, down the side, or down the side with one score each.
Layout = Literal["columns", "rows", "long"]
# "person" is one person's scores, and "names" a column of people beside columns of "score".
Role = Literal["person", "names", "score", "date", "hand", "table", "skip"]
# What a 0 in a result means: the person played and scored 0, or was absent.
Zeros = Literal["played", "absent"]

ALL_WORKSHEETS = "*"  # no worksheet can have this name


@dataclass(frozen=True)
class Answers:
    """The user's choices about how to read a file. The field names are also the form's.

    `sheet` is a worksheet's name. `roles` is keyed by a column's heading or its letters.
    """

    numbers: Numbers | None = None
    sheet: str | None = None
    layout: Layout | None = None
    year: int | None = None
    zeros: Zeros | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)


@dataclass(frozen=True)
class Column:
    """A column as the preview lists it. `key` is its key in `Answers.roles`."""

    key: str
    letters: str
    heading: str
    samples: tuple[str, ...]
    role: Role


@dataclass
class ParseReport:
    """What has been found out about a file. It is filled in while reading, so errors have one."""

    worksheets: tuple[str, ...] = ()
    worksheet: str | None = None
    layout: Layout | None = None
    numbers: Numbers | None = None
    columns: dict[str, Column] = field(default_factory=dict)
    yearless: str = ""
    """A date whose year the file does not give."""
    lacks_years: bool = False
    """Some date took its year from a title or from another date."""
    zeros: Zeros | None = None
    """None unless the file holds results and one of them is 0."""


@dataclass(frozen=True)
class Place:
    """Where a line of scores is: a row, or a column of people in rows. Both count from 1."""

    row: int
    column: int | None = None
    worksheet: str = ""


@dataclass(frozen=True)
class GridRow:
    """The payouts of one hand, or the totals of one result."""

    payouts: Mapping[str, int]
    place: Place
    date: datetime.date | None = None
    table: str = ""
    starts_again: bool = False
    """It is numbered 1, or has no number and stands first under a header."""


@dataclass(frozen=True)
class Grid:
    """A spreadsheet's parsed scores. `remarks` are sentences for the preview."""

    title: str
    date: datetime.date | None
    players: tuple[str, ...]
    rows: tuple[GridRow, ...]
    numbers: Numbers
    remarks: tuple[str, ...]
    report: ParseReport
    holds_results: bool = False
    """Each row is a result, not a hand."""
    game: str = ""
    """The name of the variant, which only our own exports state."""
    guessed_absences: bool = False
    """Zeros were dropped from the results by a guess, not by the user's choice."""
    unread_dates: tuple[tuple[Place, str], ...] = ()
    """Date cells that could not be read. Their scores were given the previous date."""


class GridError(ValueError):
    """Why a file cannot be read. `row` and `column` count from 1, and `message` names them.

    A code that starts with "ambiguous_" asks for one of the `Answers`, except "ambiguous_value".
    """

    def __init__(
        self, code: str, cause: str, row: int | None = None, column: int | None = None
    ) -> None:
        message = cause
        if row and column:
            place = {"row": row, "column": column_letters(column), "cause": cause}
            message = _("Row %(row)d, column %(column)s: %(cause)s") % place
        elif row:
            message = _("Row %(row)d: %(cause)s") % {"row": row, "cause": cause}
        super().__init__(message)
        self.code = code
        self.message = message
        self.row = row
        self.column = column
        self.report: ParseReport | None = None

    @classmethod
    def at(cls, place: Place, code: str, cause: str) -> "GridError":
        return cls(code, cause, place.row, place.column).on_worksheet(place.worksheet)

    def on_worksheet(self, name: str) -> "GridError":
        self.message = on_worksheet(name, self.message)
        return self


def on_worksheet(name: str, text: str) -> str:
    if not name:
        return text
    return _("Sheet “%(name)s”. %(text)s") % {"name": excerpt(name), "text": text}


def damaged_file() -> GridError:
    cause = _(
        "The file is damaged or has a password. Open it in a spreadsheet program and save it again."
    )
    return GridError("damaged_file", cause)


def too_few_players(row: int | None = None) -> GridError:
    cause = _("At least two players need scores under their names.")
    return GridError("too_few_players", cause, row)


def column_letters(column: int) -> str:
    """A column as spreadsheets name it: 1 is A, 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def excerpt(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"
