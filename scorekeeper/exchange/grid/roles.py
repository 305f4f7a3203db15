"""What the user has said that a column is, and the record of what each was taken for."""

from collections.abc import Mapping, Sequence
from itertools import islice

from django.utils.translation import gettext as _

from . import words
from .dates import names_a_day
from .lines import Line
from .records import Column, ParseReport, Role, column_letters, excerpt

_SAMPLES = 3
_MAX_LISTED = 300  # many worksheets can have many different headings


class Roles:
    """A heading names its column on every worksheet, wherever it stands."""

    def __init__(self, said: Mapping[str, Role], understood: ParseReport) -> None:
        self._said = {key.casefold(): role for key, role in said.items()}
        self._understood = understood
        self.unused = {key.casefold(): key for key in said}

    def said(self, header: Line, body: Sequence[Line]) -> dict[int, Role]:
        if not self._said:
            return {}
        headings = {text.casefold() for text in header.cells.values()}
        found = {}
        for column in columns_in(header, body):
            letters = column_letters(column).casefold()
            for key in (_key(header, column).casefold(), *{letters} - headings):
                if key in self._said:
                    found[column] = self._said[key]
                    self.unused.pop(key, None)
        return found

    def note(self, header: Line, body: Sequence[Line], roles: Mapping[int, Role]) -> None:
        listed = self._understood.columns
        for column in columns_in(header, body):
            key = _key(header, column)
            if key.casefold() not in listed and len(listed) < _MAX_LISTED:
                cells = (excerpt(line.cells[column]) for line in body if column in line.cells)
                listed[key.casefold()] = Column(
                    key,
                    column_letters(column),
                    excerpt(header.cells.get(column, "")),
                    tuple(islice(cells, _SAMPLES)),
                    roles.get(column, "skip"),
                )


def columns_in(header: Line, body: Sequence[Line]) -> list[int]:
    return sorted({column for line in (header, *body) for column in line.cells})


def date_column(candidates: Sequence[int], header: Line, body: Sequence[Line]) -> int | None:
    """Of "Giornata", "Giorno" and "Data", the one that holds dates."""

    def merit(column: int) -> tuple[bool, bool]:
        cells = islice((line.cells[column] for line in body if column in line.cells), 20)
        is_stamp = words.is_timestamp_heading(header.cells.get(column, ""))
        return any(map(names_a_day, cells)), not is_stamp

    return max(candidates, key=merit, default=None)


def skipped_column(column: int, label: str) -> str:
    remark = _("Column %(column)s (“%(text)s”) was skipped: it holds no player's scores.")
    return remark % {"column": column_letters(column), "text": excerpt(label)}


def _key(header: Line, column: int) -> str:
    """The heading, if it has one of its own; or else the letters, marked if they are a heading."""
    headings = [text.casefold() for text in header.cells.values()]
    heading, letters = header.cells.get(column, ""), column_letters(column)
    if heading and headings.count(heading.casefold()) == 1:
        return heading
    return f"${letters}" if letters.casefold() in headings else letters
