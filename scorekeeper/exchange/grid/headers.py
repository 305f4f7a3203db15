"""Finds the lines that name people above their columns."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from . import words
from .dates import looks_like_date_or_time
from .lines import Line
from .records import GridError
from .values import is_absent, is_number

MAX_ROWS_ABOVE_SCORES = 100


def could_be_name(text: str) -> bool:
    not_a_name = is_number(text) or looks_like_date_or_time(text) or words.is_heading(text)
    return bool(text) and not not_a_name and (text.isalpha() or not is_absent(text))


def find_header(lines: Sequence[Line]) -> int:
    """The index of the last line of names before the first line of scores."""
    header: int | None = None
    named: list[int] = []
    for place, line in enumerate(lines[:MAX_ROWS_ABOVE_SCORES]):
        names = [column for column, text in line.cells.items() if could_be_name(text)]
        scores = sum(is_number(line.cells.get(column, "")) for column in named)
        if scores >= 2:
            break
        if len(names) >= 2 and len(names) > sum(map(is_number, line.cells.values())):
            formulas = all(line.cells[column].startswith("=") for column in names)
            if header is None or not formulas:
                header, named = place, names
    if header is None:
        cause = _(
            "The people were not found. Their names can stand above columns of scores, "
            "beside rows of scores, or in a list of date, person and score."
        )
        raise GridError("no_header", cause)
    return header


def later_headers(lines: Sequence[Line], first: int) -> list[int]:
    """The indexes of later header lines that name a different set of people."""
    places = []
    known = {text.casefold() for text in lines[first].cells.values() if could_be_name(text)}
    for place in range(first + 2, len(lines) - 1):
        line, below = lines[place], lines[place + 1]
        if any(map(is_number, line.cells.values())):
            continue
        named = {c: text.casefold() for c, text in line.cells.items() if could_be_name(text)}
        scored = {c for c, text in below.cells.items() if is_number(text)}
        above_scores = {name for column, name in named.items() if column in scored}
        if len(above_scores) >= 2 and len(scored - line.cells.keys()) <= 1:
            if set(named.values()) != known:
                places.append(place)
            known = set(named.values())
    return places
