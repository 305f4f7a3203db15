"""The filled cells of a file as tidy text, whichever format they came from."""

import re
import unicodedata
from collections.abc import Iterable, KeysView
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.common.names import NORMALIZED_LENGTH

from . import limits
from .records import Place
from .values import is_number, whole_number

EXPORT_MARK, HAND_MARK = "Scorekeeper", "#"  # how our own exports start, and their header
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# Spreadsheet programs stop a cell from running as a formula by writing '=1+1 or ="text".
PROTECTED = re.compile(r"""'('*[-−–+=@\d].*)|="([^"]*)\"""")
PROTECTED_AFTER_SEPARATOR = re.compile(r"(?<=[;,])'(?='*[-+=@])")

Rows = Iterable[tuple[int, Iterable[tuple[int, str]]]]  # numbered rows of numbered cells


@dataclass(frozen=True)
class Line:
    """A row that is not blank. Rows and columns count from 1."""

    row: int
    cells: dict[int, str]

    @cached_property
    def values(self) -> dict[int, int]:
        """Its numbers by column, to propose a mapping by. A fraction counts as 0."""
        return {c: whole_number(text) or 0 for c, text in self.cells.items() if is_number(text)}

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())

    @property
    def numbers(self) -> KeysView[int]:
        return self.values.keys()


def collect_lines(rows: Rows, sheet: str = "") -> list[Line]:
    """Keeps the filled cells, and stops as soon as a limit is passed."""
    lines: list[Line] = []
    filled = 0
    for row, texts in rows:
        cells = {column: tidy for column, text in texts if text and (tidy := _tidy(text))}
        for column, text in cells.items():
            if len(text) > limits.MAX_CELL_LENGTH:
                raise limits.exceeded("cell_too_long", Place(row, column, sheet))
            if column > limits.MAX_COLUMNS:
                raise limits.exceeded("too_many_columns", Place(row, column, sheet))
        lines += [Line(row, cells)] * bool(cells)
        filled += len(cells)
        if filled > limits.MAX_FILLED_CELLS or len(lines) > limits.MAX_FILLED_ROWS:
            raise limits.exceeded("too_many_cells", Place(row, 0, sheet))
    return lines


def _tidy(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    text = unicodedata.normalize("NFC", text) if len(text) <= NORMALIZED_LENGTH else text
    text = PROTECTED_AFTER_SEPARATOR.sub("", text)
    protected = PROTECTED.fullmatch(text)
    return (protected[1] or protected[2]).strip() if protected else text
