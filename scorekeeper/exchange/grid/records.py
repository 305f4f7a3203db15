"""The scores that a spreadsheet is read into, and the errors of reading it."""

import datetime
from dataclasses import dataclass

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter


@dataclass(frozen=True)
class Place:
    """A cell, or a whole row or column if the other number is 0. Both count from 1."""

    row: int = 0
    column: int = 0
    worksheet: str = ""  # empty if only one is read

    @property
    def letters(self) -> str:
        return get_column_letter(self.column) if self.column else ""

    def __str__(self) -> str:
        """As spreadsheet programs write it: B4, 4, B or Marzo!B4."""
        return f"{self.worksheet}!" * bool(self.worksheet) + f"{self.letters}{self.row or ''}"

    def before(self, text: str) -> str:
        """The sentence, after the place that it is about."""
        values = {"row": self.row, "column": self.letters, "cause": text}
        if self.row and self.column:
            text = _("Row %(row)d, column %(column)s: %(cause)s") % values
        elif self.row:
            text = _("Row %(row)d: %(cause)s") % values
        elif self.column:
            text = _("Column %(column)s: %(cause)s") % values
        if not self.worksheet:
            return text
        return _("Sheet “%(name)s”. %(text)s") % {"name": excerpt(self.worksheet), "text": text}


NOWHERE = Place()


@dataclass
class GridRow:
    """The numbers of one hand or result. With people in rows, its `place` is a column."""

    payouts: dict[str, int]
    place: Place
    date: datetime.date | None = None
    table: str = ""
    starts_again: bool = False  # it is numbered 1, or has no number and is first under a header


@dataclass(frozen=True)
class Grid:
    """A spreadsheet's scores."""

    title: str
    players: tuple[str, ...]
    rows: tuple[GridRow, ...]
    holds_results: bool  # each row is a result, not a hand
    game: str  # the name of the variant, which only our own exports state
    lacks_year: bool  # nothing gives the year of its dates; scoring does not need it

    @property
    def date(self) -> datetime.date | None:
        return self.rows[0].date


class GridError(ValueError):
    """Why a file cannot be read. `message` names the place."""

    def __init__(self, code: str, cause: str, place: Place = NOWHERE) -> None:
        self.code, self.place, self.message = code, place, place.before(cause)
        super().__init__(self.message)


def unreadable() -> GridError:
    cause = _("This file is damaged, has a password, or is not a CSV, xlsx, ods or xls file.")
    return GridError("unreadable", cause)


def too_few_players() -> GridError:
    return GridError("too_few_players", _("At least two players need scores under their names."))


def excerpt(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"
