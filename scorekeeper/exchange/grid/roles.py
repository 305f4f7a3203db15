"""Applies the roles that the user gave to columns, and records each column's final role."""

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
    """A role given to a heading applies on every worksheet, wherever that column is."""

    def __init__(self, user_roles: Mapping[str, Role], report: ParseReport) -> None:
        self._user_roles = {key.casefold(): role for key, role in user_roles.items()}
        self._report = report
        self.unused = {key.casefold(): key for key in user_roles}

    def user_roles(self, header: Line, body: Sequence[Line]) -> dict[int, Role]:
        if not self._user_roles:
            return {}
        headings = {text.casefold() for text in header.cells.values()}
        found = {}
        for column in columns_in(header, body):
            letters = column_letters(column).casefold()
            for key in (_key(header, column).casefold(), *{letters} - headings):
                if key in self._user_roles:
                    found[column] = self._user_roles[key]
                    self.unused.pop(key, None)
        return found

    def record(self, header: Line, body: Sequence[Line], roles: Mapping[int, Role]) -> None:
        listed = self._report.columns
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
    """Picks the column that holds dates, among several such as "Giornata" and "Data"."""

    def preference(column: int) -> tuple[bool, bool]:
        cells = islice((line.cells[column] for line in body if column in line.cells), 20)
        is_stamp = words.is_timestamp_heading(header.cells.get(column, ""))
        return any(map(names_a_day, cells)), not is_stamp

    return max(candidates, key=preference, default=None)


def skipped_column(column: int, label: str) -> str:
    remark = _("Column %(column)s (“%(text)s”) was skipped: it holds no player's scores.")
    return remark % {"column": column_letters(column), "text": excerpt(label)}


def _key(header: Line, column: int) -> str:
    """A column's heading, if unique. Otherwise its letters, after "$" if a heading equals them."""
    headings = [text.casefold() for text in header.cells.values()]
    heading, letters = header.cells.get(column, ""), column_letters(column)
    if heading and headings.count(heading.casefold()) == 1:
        return heading
    return f"${letters}" if letters.casefold() in headings else letters
