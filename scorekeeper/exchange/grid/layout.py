"""Proposes where a worksheet's people are, and which of its rows are headers."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf

from django.utils.translation import gettext as _

from .dates import is_calendar_word, looks_like_date_or_time
from .lines import EXPORT_MARK, HAND_MARK, Line
from .records import Place
from .report import Block, Report
from .shapes import is_balanced
from .values import is_absent, is_number
from .words import is_total, kind_of, series_of

_ROWS_LOOKED_AT = 100


def could_be_name(text: str) -> bool:
    if not text or is_number(text) or (is_absent(text) and text != "X"):
        return False
    return not (kind_of(text) or series_of(text) or is_total(text) or looks_like_date_or_time(text))


def is_own_export(lines: Sequence[Line]) -> bool:
    """It starts with the mark, the variant and the date, then any title, then the header."""
    marks = [line.cells.get(1) for line in lines[:3] if len(line.cells) > 1]
    return marks[:2] == [EXPORT_MARK, HAND_MARK]


def holds_scores(lines: Sequence[Line]) -> bool:
    return any(line.numbers for line in lines) and bool(_names_above(lines) or names_beside(lines))


def propose_blocks(worksheet: str, lines: list[Line], report: Report) -> list[Block]:
    """Splits a worksheet at its headers. Returns nothing if it finds no people."""
    told = {line.row: report.row_role(worksheet, line) for line in lines}
    heads = [line for line in lines[: _ROWS_LOOKED_AT + 1] if told[line.row] in ("", "header")]
    above, beside = _names_above(heads), names_beside(lines)
    if report.is_export:
        above, beside = next(line for line in lines[1:] if len(line.cells) > 1), None
    layout = report.setting("layout")
    if not layout and {"names", "score"} & set(report.given.values()):
        layout = "rows"
    is_above: bool | None = layout == "columns" if layout else not beside
    if above and beside and not layout and (is_above := _are_above(above, beside, lines)) is None:
        text = _("Are the people named in row %(row)d, or down column %(column)s?")
        text %= {"row": above.row, "column": Place(column=beside).letters}
        choices = ("layout", "columns"), ("layout", "rows")
        report.ask("ambiguous_layout", text, *choices, at=Place(worksheet=worksheet))
    header = above if is_above or not beside else _header_beside(beside, lines)
    # A header that the user names far below the first scores starts a later block.
    start = next((ln.row for ln in lines if header and ln.row > header.row and ln.numbers), inf)
    header = next((ln for ln in lines if told[ln.row] == "header" and ln.row <= start + 1), header)
    if header is None:
        return []
    titles = [line for line in lines if line.row < header.row]
    blocks = [Block(worksheet, titles, header, [], has_names_above=bool(is_above))]
    for line, below in pairwise([*(each for each in lines if each.row > header.row), Line(0, {})]):
        block, role = blocks[-1], told[line.row]
        if role == "header" or (not role and _is_new_header(line, below, block, beside)):
            blocks.append(Block(worksheet, [], line, [], has_names_above=bool(is_above)))
        else:
            block.body.append(line)
    return [block for block in blocks if block.body] or blocks[:1]


def _names_in(line: Line) -> set[int]:
    return {column for column, text in line.cells.items() if could_be_name(text)}


def _names_above(lines: Sequence[Line]) -> Line | None:
    """The last line of names before there are numbers under two names."""
    header, named = None, set[int]()
    for line in lines[:_ROWS_LOOKED_AT]:
        names, under = _names_in(line), named & line.numbers
        if len(under) >= 2 or (under and len(named & line.cells.keys()) > 2):
            break
        is_formulas = all(line.cells[column].startswith("=") for column in names)
        if len(names) >= 2 and len(names) > len(line.numbers) and not (header and is_formulas):
            header, named = line, names
    return header


def names_beside(lines: Sequence[Line]) -> int | None:
    """The column that lists people, if there is one. A names heading is preferred."""
    lines = lines[:_ROWS_LOOKED_AT]
    scored = [line for line in lines if line.numbers]
    first = next((line for line in scored if _names_in(line)), lines[-1] if lines else Line(0, {}))
    top = [line for line in lines if line.row <= first.row]
    headings = {text.casefold() for line in top if not line.numbers for text in line.cells.values()}
    found = {}
    for column in sorted({column for line in lines for column in line.cells}):
        above = [kind_of(line.cells.get(column, "")) for line in top if len(line.cells) > 1]
        is_headed = bool({"names", "name part"}.intersection(above))
        texts = [line.cells.get(column, "") for line in scored or lines[1:]]
        texts = [text for text in texts if not (is_total(text) or kind_of(text))]
        texts = list(filter(None, texts)) if is_headed else texts
        # A column that repeats the names of a header says who called or dealt.
        names = [t for t in texts if could_be_name(t) and t.casefold() not in headings]
        names = [t for t in names if not is_calendar_word(t)]
        is_left = any(column < max(line.numbers) for line in scored) and "detail" not in above
        is_names = len(set(names)) >= 2 - is_headed and 2 * len(names) > len(texts)
        if is_names and (is_headed or is_left):
            found[column] = is_headed
    return max(found, key=found.__getitem__, default=None)


def _header_beside(column: int, lines: Sequence[Line]) -> Line:
    """The row above the first person's, or an empty one if the worksheet has no header."""
    people = (line for line in lines if line.numbers and could_be_name(line.cells.get(column, "")))
    person = next(people, lines[-1])
    above = [line for line in lines if line.row < person.row]
    for line in reversed(above):
        if len(line.cells) > 1 and kind_of(line.cells.get(column, "")) in ("names", "name part"):
            return line
    header = Line(person.row - 1, {})
    for line in reversed(above):
        # A person with a word for a score is no header, so the highest of such rows is taken.
        if max(person.numbers, default=0) not in line.cells:
            continue
        pairs = ((text, person.cells.get(c, "")) for c, text in line.cells.items())
        if any(is_absent(pair[0]) or all(map(looks_like_date_or_time, pair)) for pair in pairs):
            header = Line(line.row - 1, {})
        elif not header.cells or could_be_name(header.cells.get(column, "")):
            header = line
    return header


def _are_above(above: Line, beside: int, lines: Sequence[Line]) -> bool | None:
    """For a worksheet with words both above and beside its numbers. None if it does not show."""
    body = [line for line in lines[:_ROWS_LOOKED_AT] if line.row > above.row and line.numbers]
    named = [c for c in _names_in(above) if any(c in line.numbers for line in body)]
    rows = [[line.values.get(c, 0) for c in named] for line in body]
    if any(map(any, rows)) and all(map(is_balanced, rows)):
        return True
    header = _header_beside(beside, lines)
    is_headed = kind_of(header.cells.get(beside, "")) in ("names", "name part")
    named = [column for column in named if not re.search(r"\d", above.cells[column])]
    return None if len(named) >= 2 and not is_headed and not above.numbers else False


def _is_new_header(line: Line, below: Line, block: Block, beside: int | None) -> bool:
    """Whether it names other people or other dates. A header that only repeats is not new."""
    old, new = ({c: t.casefold() for c, t in each.cells.items()} for each in (block.header, line))
    if new == old or (line.numbers and block.has_names_above):
        return False
    if not block.has_names_above:
        if name := new.get(beside or 0):
            return name == old.get(beside or 0)
        return bool(below.numbers) and all(series_of(new.get(c, "")) for c in below.numbers)
    names = _names_in(line) & below.numbers
    if len({new[column] for column in names}) < max(2, len(names)):
        return False
    # Otherwise it may be a hand that has words for its scores.
    is_set_apart = not block.body or not block.body[-1].numbers or block.body[-1].row < line.row - 1
    is_set_apart &= all(new.get(c, t) == t for c, t in old.items() if kind_of(t) == "date")
    return bool(block.body) and (is_set_apart or not set(new.values()).isdisjoint(old.values()))
