"""Finds the header, and tells the players' columns from all the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from . import words
from .dates import looks_like_date_or_time
from .limits import MAX_PLAYERS
from .lines import Line
from .records import GridError, column_letters, excerpt
from .values import is_absent, is_number, whole_number

_MAX_ROWS_ABOVE_SCORES = 100
_STARTS_LIKE_A_SCORE = re.compile(r"[-+−–(]? ?\d|=")


@dataclass
class Columns:
    players: dict[int, str] = field(default_factory=dict)
    counter: int | None = None
    date: int | None = None
    remarks: list[str] = field(default_factory=list)


def find_header(lines: Sequence[Line]) -> int:
    """The place of the last line of names before the first line of scores."""
    header: int | None = None
    named: list[int] = []
    for place, line in enumerate(lines[:_MAX_ROWS_ABOVE_SCORES]):
        names = [column for column, text in line.cells.items() if _could_be_name(text)]
        scores = sum(is_number(line.cells.get(column, "")) for column in named)
        if scores >= 2:
            break
        if len(names) >= 2 and len(names) > sum(map(is_number, line.cells.values())):
            formulas = all(line.cells[column].startswith("=") for column in names)
            if header is None or not formulas:
                header, named = place, names
    if header is None:
        cause = _("No row names the players. Put each player's name above their column of scores.")
        raise GridError("no_header", cause)
    return header


def classify_columns(header: Line, body: Sequence[Line]) -> Columns:
    scored = [line for line in body if sum(map(is_number, line.cells.values())) >= 2] or body
    texts: dict[int, dict[int, str]] = {column: {} for column in header.cells}
    for line in scored:
        for column, text in line.cells.items():
            texts.setdefault(column, {})[line.row] = text
    # A player with nothing but lone entries still has a column.
    for line in body:
        for column, text in line.cells.items():
            if column in header.cells and not texts[column] and is_number(text):
                texts[column][line.row] = text
    numbers = {
        column: {row: n for row, text in cells.items() if (n := whole_number(text)) is not None}
        for column, cells in sorted(texts.items())
    }
    scoring = [
        column
        for column in numbers
        if _holds_scores(header.cells.get(column, ""), texts[column], numbers[column])
    ]
    columns = Columns()
    if scoring and _counts_hands(scoring, numbers, named=scoring[0] in header.cells):
        columns.counter = scoring.pop(0)
    _drop_non_players(scoring, numbers, header)

    for column in numbers:
        heading, cells = header.cells.get(column, ""), list(texts[column].values())[:20]
        dated = 2 * sum(map(looks_like_date_or_time, cells)) > len(cells)
        among_players = bool(scoring) and scoring[0] < column < scoring[-1]
        if column in scoring or (
            among_players and cells and not dated and _names_someone(heading, cells[0], header)
        ):
            columns.players[column] = heading
        elif columns.date is None and (
            words.is_date_heading(heading) or (dated and not words.is_heading(heading))
        ):
            columns.date = column
        elif columns.counter is None and words.is_counter_heading(heading):
            columns.counter = column
        elif column != columns.counter:
            remark = _("Column %(column)s (“%(text)s”) was skipped: it holds no player's scores.")
            label = excerpt(heading or cells[0])
            columns.remarks.append(remark % {"column": column_letters(column), "text": label})
    check_players(columns.players, header.row)
    return columns


def _could_be_name(text: str) -> bool:
    not_a_name = is_number(text) or looks_like_date_or_time(text) or words.is_heading(text)
    return not not_a_name and (text.isalpha() or not is_absent(text))


def _names_someone(heading: str, text: str, header: Line) -> bool:
    """Text under a name between two players is a mistake, unless it lists players."""
    names = {name.casefold() for name in header.cells.values()}
    return bool(heading) and _could_be_name(heading) and text.casefold() not in names


def _holds_scores(heading: str, texts: dict[int, str], numbers: dict[int, int]) -> bool:
    if words.is_heading(heading):
        # A player may go by "N" or "Mano", but no hand number is ever negative.
        return words.is_counter_heading(heading) and any(n < 0 for n in numbers.values())
    if not heading:
        return any(map(is_number, texts.values()))
    if texts and all(map(is_absent, texts.values())):
        return True
    return bool(numbers) or any(
        _STARTS_LIKE_A_SCORE.match(text) and not looks_like_date_or_time(text)
        for text in texts.values()
    )


def _row_sums(columns: Sequence[int], numbers: dict[int, dict[int, int]]) -> dict[int, int]:
    sums: dict[int, int] = {}
    for column in columns:
        for row, number in numbers[column].items():
            sums[row] = sums.get(row, 0) + number
    return sums


def _counts_hands(scoring: list[int], numbers: dict[int, dict[int, int]], *, named: bool) -> bool:
    """Whether the first column counts 1, 2, 3, and not as the running total of a winning streak."""
    counts = list(numbers[scoring[0]].values())
    if len(scoring) < 3 or not counts or not any(_row_sums(scoring, numbers).values()):
        return False
    steps = all(after in (before + 1, 1) for before, after in pairwise(counts))
    if not named:
        return steps and min(counts) >= 0
    # In a tally of wins nobody is ever below zero, and a player may well count up.
    losses = any(n < 0 for column in scoring[1:] for n in numbers[column].values())
    return steps and counts[:3] == [1, 2, 3] and (losses or len(counts) >= 8)


def _drop_non_players(scoring: list[int], numbers: dict[int, dict[int, int]], header: Line) -> None:
    """Take out an unnamed column of row sums, and the one column that spoils zero-sum rows."""
    if len(scoring) < 3:
        return
    sums = _row_sums(scoring, numbers)
    for column in reversed(scoring):
        own = numbers[column]
        others = {row: total - own.get(row, 0) for row, total in sums.items()}
        if column not in header.cells:
            surplus = bool(own) and all(others[row] == number for row, number in own.items())
        else:
            surplus = sum(map(bool, own.values())) >= 3 and not any(others.values())
        if surplus:
            scoring.remove(column)
            return


def check_players(players: dict[int, str], row: int) -> None:
    seen = set()
    for column, name in players.items():
        if not name:
            cause = _("This column holds numbers, but has no name above them.")
            raise GridError("missing_name", cause, row, column)
        if name.casefold() in seen:
            cause = _("Two columns are called “%(name)s”. Give each player a different name.")
            raise GridError("duplicate_name", cause % {"name": excerpt(name)}, row, column)
        seen.add(name.casefold())
        if len(seen) > MAX_PLAYERS:
            cause = _("A sheet can have at most %(limit)d players.") % {"limit": MAX_PLAYERS}
            raise GridError("too_many_players", cause, row, column)
    if len(players) < 2:
        cause = _("At least two players need scores under their names.")
        raise GridError("too_few_players", cause, row)
