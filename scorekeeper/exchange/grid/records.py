"""What reading a grid gives."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

Numbers = Literal["payouts", "totals"]


@dataclass(frozen=True)
class GridRow:
    """One hand: the payouts of those who played it, and its row in the file, counted from 1."""

    payouts: Mapping[str, int]
    row: int
    date: datetime.date | None = None


@dataclass(frozen=True)
class Grid:
    """A sheet's hands. `numbers` says how it was read; `remarks` are sentences for a preview."""

    title: str
    date: datetime.date | None
    players: tuple[str, ...]
    rows: tuple[GridRow, ...]
    numbers: Numbers
    remarks: tuple[str, ...]
    game: str = ""
    """The name of the variant, which only our own exports state."""


class GridError(ValueError):
    """Why a file cannot be read. `row` and `column` count from 1, and `message` names them.

    Two codes are questions: "ambiguous_numbers", and "ambiguous_sheet", which lists `sheets`.
    """

    def __init__(
        self,
        code: str,
        cause: str,
        row: int | None = None,
        column: int | None = None,
        sheets: tuple[str, ...] = (),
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
        self.sheets = sheets


def column_letters(column: int) -> str:
    """A column as spreadsheets name it: 1 is A, 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def excerpt(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"
