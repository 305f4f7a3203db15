"""The filled cells of a file as tidy text, whichever format they came from."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time

from django.utils.translation import gettext as _

from scorekeeper.common.names import NORMALIZED_LENGTH

from . import limits
from .records import GridError

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# Spreadsheet programs stop a cell from running as a formula by writing '=1+1 or ="text".
_PROTECTED = re.compile(r"""'('*[-−–+=@\d].*)|="([^"]*)\"""")
# A program that splits a CSV file at the other separator would find a cell's start here.
_FORMULA_AFTER_SEPARATOR = re.compile(r"(?<=[;,])(?='*[-+=@])")
_PROTECTED_AFTER_SEPARATOR = re.compile(r"(?<=[;,])'(?='*[-+=@])")


@dataclass(frozen=True)
class Line:
    """A row that is not blank. Rows and columns count from 1."""

    row: int
    cells: dict[int, str]


@dataclass(frozen=True)
class Worksheet:
    name: str
    is_visible: bool
    lines: Callable[[], list[Line]]


def cell_text(value: object) -> str:
    """A workbook's value as the text that a CSV file would hold."""
    if isinstance(value, float):
        # Nine places drop binary noise, and keep 1.125 from looking like grouped thousands.
        text = f"{value:.9f}".rstrip("0").rstrip(".")
        return text + "0" if len(text.partition(".")[2]) == 3 else text
    if isinstance(value, datetime) and value.time() == time.min:
        return str(value.date())
    return "" if value is None else str(value)


def collect_lines(rows: Iterable[Sequence[str]]) -> list[Line]:
    """Keep the filled cells, and stop reading as soon as a limit is passed."""
    lines: list[Line] = []
    filled = 0
    for row, texts in enumerate(rows, 1):
        if not any(texts):
            continue
        cells = {}
        for column, text in enumerate(texts, 1):
            if len(text) > limits.MAX_CELL_LENGTH:
                cause = _("A cell can hold at most %(limit)d characters.")
                cause %= {"limit": limits.MAX_CELL_LENGTH}
                raise GridError("cell_too_long", cause, row, column)
            if text and (text := _tidy(text)):
                if column > limits.MAX_COLUMNS:
                    raise too_many_columns(row, column)
                cells[column] = text
        if cells:
            lines.append(Line(row, cells))
        filled += len(cells)
        if filled > limits.MAX_FILLED_CELLS or len(lines) > limits.MAX_FILLED_ROWS:
            raise too_many_cells(row)
    return lines


def too_many_columns(row: int, column: int | None = None) -> GridError:
    cause = _("A sheet can have at most %(limit)d columns.") % {"limit": limits.MAX_COLUMNS}
    return GridError("too_many_columns", cause, row, column)


def too_many_cells(row: int | None = None) -> GridError:
    cause = _(
        "The file has too many rows or cells. Copy the scores, at most %(limit)d hands, "
        "into a new file."
    )
    return GridError("too_many_cells", cause % {"limit": limits.MAX_HANDS}, row)


def too_many_worksheets() -> GridError:
    cause = _("A file can have at most %(limit)d sheets.") % {"limit": limits.MAX_WORKSHEETS}
    return GridError("too_many_sheets", cause)


def text_too_long() -> GridError:
    cause = _(
        "A sheet's name, a format or another setting in the file is too long. "
        "Copy the scores into a new file."
    )
    return GridError("text_too_long", cause)


def as_csv_text(text: str) -> str:
    """Escapes text so that it cannot run as a formula. `collect_lines` reverses this."""
    text = _FORMULA_AFTER_SEPARATOR.sub("'", text)
    risky = text.startswith(tuple("=+-−–@\t\r")) or _PROTECTED.fullmatch(text)
    return f"'{text}" if risky else text


def as_xlsx_text(text: str) -> str:
    """Escapes only what `collect_lines` would change. A text cell cannot run as a formula."""
    text = _PROTECTED_AFTER_SEPARATOR.sub("''", text)
    return f"'{text}" if _PROTECTED.fullmatch(text) else text


def _tidy(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    text = unicodedata.normalize("NFC", text) if len(text) <= NORMALIZED_LENGTH else text
    text = _PROTECTED_AFTER_SEPARATOR.sub("", text)
    if protected := _PROTECTED.fullmatch(text):
        return (protected[1] or protected[2]).strip()
    return text
