"""Decides whether people's names are above the columns or down the side."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from . import words
from .dates import is_calendar_word
from .headers import MAX_ROWS_ABOVE_SCORES, could_be_name, find_header
from .lines import Line
from .records import GridError, Layout, column_letters
from .shapes import looks_like_a_hand
from .values import is_number, whole_number

_ROWS_LOOKED_AT = 200


@dataclass(frozen=True)
class NameColumn:
    """A column of people's names. `start` is the index of the first line under `header`."""

    column: int
    header: Line
    start: int


def people_down_the_side(lines: Sequence[Line], layout: Layout | None) -> NameColumn | None:
    """Returns None if the names are above the columns. Raises `GridError` if it is ambiguous."""
    if layout == "columns":
        return None
    lines = lines[:_ROWS_LOOKED_AT]
    if side := _under_its_heading(lines):
        return side if layout or not _rows_sum_to_zero(side, lines) else None
    side = _without_a_heading(lines)
    if layout:
        place = next((n for n, line in enumerate(lines) if len(line.cells) > 1), 0)
        return side or NameColumn(min(lines[place].cells), lines[place], place + 1)
    return side if side and _is_likelier_than_header(side, lines) else None


def _scored(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if any(map(is_number, line.cells.values()))]


def _has_a_later_header(body: Sequence[Line]) -> bool:
    """If it does, a line such as "Giocatori, 5" was part of the title and not the header."""
    for line in body:
        numbers = sum(map(is_number, line.cells.values()))
        if not numbers and sum(map(could_be_name, line.cells.values())) >= 2:
            return True
        if numbers and line is not body[0]:
            break
    return False


def _lists_people(column: int, header: Line, body: Sequence[Line]) -> bool:
    """Whether the column lists the people. One that repeats the header's names does not."""
    if _has_a_later_header(body):
        return False
    headings = {text.casefold() for text in header.cells.values()}
    texts = [line.cells.get(column, "").casefold() for line in _scored(body) or body]
    texts = [text for text in texts if not words.is_total_label(text)]
    names = [t for t in texts if t not in headings and could_be_name(t)]
    names = [t for t in names if not is_calendar_word(t) and not words.is_ordinal(t)]
    return len(set(names)) >= 2 and 3 * len(names) >= 2 * len(texts)


def _under_its_heading(lines: Sequence[Line]) -> NameColumn | None:
    for place, line in enumerate(lines[:MAX_ROWS_ABOVE_SCORES]):
        for column, text in line.cells.items():
            is_heading = len(line.cells) > 1 and words.is_names_heading(text)
            if is_heading and _lists_people(column, line, lines[place + 1 :]):
                return NameColumn(column, line, place + 1)
        if sum(map(is_number, line.cells.values())) >= 2:
            break
    return None


def _without_a_heading(lines: Sequence[Line]) -> NameColumn | None:
    for place, line in enumerate(lines[:MAX_ROWS_ABOVE_SCORES]):
        numbers = [whole_number(text) for text in line.cells.values() if is_number(text)]
        if not numbers or (len(numbers) >= 3 and numbers == list(range(1, len(numbers) + 1))):
            continue
        last = max(column for column, text in line.cells.items() if is_number(text))
        above = lines[place - 1] if place else None
        header = above if above and last in above.cells else Line(line.row - 1, {})
        for column, text in line.cells.items():
            if (
                column < last
                and could_be_name(text)
                and _may_head_people(header.cells.get(column, ""), header)
                and _lists_people(column, header, lines[place:])
            ):
                return NameColumn(column, header, place)
        if len(numbers) >= 2 and any(map(could_be_name, header.cells.values())):
            break
    return None


def _may_head_people(heading: str, header: Line) -> bool:
    return not words.is_heading(heading) or words.is_member_heading(heading, header.cells.values())


def _named_above(header: Line, body: Sequence[Line]) -> list[int]:
    """The columns of numbers whose heading could be a person's name."""

    def is_named(column: int, heading: str) -> bool:
        cells = [line.cells.get(column, "") for line in body]
        if words.could_be_a_nickname(heading):
            return any((whole_number(text) or 0) < 0 for text in cells)
        return could_be_name(heading) and any(map(is_number, cells))

    return [column for column, heading in header.cells.items() if is_named(column, heading)]


def _numbers_in(columns: Sequence[int], body: Sequence[Line]) -> list[dict[int, int]]:
    return [
        {c: n for c in columns if (n := whole_number(line.cells.get(c, ""))) is not None}
        for line in body
    ]


def _rows_sum_to_zero(side: NameColumn, lines: Sequence[Line]) -> bool:
    """If they do, each row is a hand, and a column such as "Player" only names its caller."""
    body = _scored(lines[side.start :])
    rows = [row.values() for row in _numbers_in(_named_above(side.header, body), body)]
    return any(map(any, rows)) and not any(map(sum, rows))


def _is_likelier_than_header(side: NameColumn, lines: Sequence[Line]) -> bool:
    if _rows_sum_to_zero(side, lines):
        return False
    body = _scored(lines[side.start :])
    named: list[int] = []
    with suppress(GridError):
        header = lines[find_header(lines)]
        named = _named_above(header, body)
    if len(named) < 2:
        return True
    # Notes stand to the right of the scores, or lack the capitals that the header's names have.
    has_capitals = any(line.cells.get(side.column, "")[:1].isupper() for line in body)
    if side.column > named[0] or (not has_capitals and header.cells[named[0]][0].isupper()):
        return False
    rows = _numbers_in(named, body)
    if all(not sum(row.values()) or looks_like_a_hand(row.values()) for row in rows):
        return False
    sums: Counter[int] = Counter()
    for row in rows:
        sums.update(row)
    if not any(sums.values()):
        return True
    cause = _("Are the people named in row %(row)d, or down column %(column)s?")
    where = {"row": header.row, "column": column_letters(side.column)}
    raise GridError("ambiguous_layout", cause % where)
