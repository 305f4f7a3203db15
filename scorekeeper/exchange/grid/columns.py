"""Finds the role of each column, in the layout that has people's names above the columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from . import words
from .dates import looks_like_date_or_time
from .headers import could_be_name
from .lines import Line
from .records import GridError, Role, excerpt, too_few_players
from .roles import date_column, skipped_column
from .values import is_absent, is_number, whole_number

_STARTS_LIKE_A_SCORE = re.compile(r"[-+−–(]? ?\d|=")


@dataclass
class Columns:
    players: dict[int, str] = field(default_factory=dict)
    counter: int | None = None
    date: int | None = None
    table: int | None = None
    counts_hands: bool = False  # the counter's heading is a word for "hand"
    skipped: set[int] = field(default_factory=set)  # the user chose to skip these
    remarks: list[str] = field(default_factory=list)

    @property
    def roles(self) -> dict[int, Role]:
        labels: dict[Role, int | None] = {
            "hand": self.counter,
            "date": self.date,
            "table": self.table,
        }
        people: dict[int, Role] = dict.fromkeys(self.players, "person")
        return {column: role for role, column in labels.items() if column} | people

    def apply_user_roles(self, user_roles: Mapping[int, Role], header: Line) -> None:
        roles = {c: role for c, role in self.roles.items() if c not in user_roles} | dict(
            user_roles
        )
        self.players = {c: header.cells.get(c, "") for c in sorted(roles) if roles[c] == "person"}
        last = {role: column for column, role in roles.items()}
        self.counter, self.date, self.table = last.get("hand"), last.get("date"), last.get("table")
        self.counts_hands = words.is_hand_heading(header.cells.get(self.counter or 0, ""))
        self.skipped = {column for column, role in user_roles.items() if role == "skip"}


def classify_columns(header: Line, body: Sequence[Line], user_roles: Mapping[int, Role]) -> Columns:
    """Guesses the roles of the columns, except those to which the user gave another role."""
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
        if user_roles.get(column, "person") == "person"
    }
    scoring = [
        column
        for column in numbers
        if _holds_scores(header.cells.get(column, ""), texts[column], numbers[column])
    ]
    scoring = sorted({*scoring, *_nicknames(scoring, numbers, header)})
    columns = Columns()
    if scoring and _counts_hands(scoring, numbers, named=scoring[0] in header.cells):
        columns.counter = scoring.pop(0)
    statistics = _statistics(scoring, numbers, header)
    scoring = [column for column in scoring if column not in statistics]
    _drop_non_players(scoring, numbers, header)

    dates = {}
    for column in numbers:
        heading, cells = header.cells.get(column, ""), list(texts[column].values())[:20]
        dated = 2 * sum(map(looks_like_date_or_time, cells)) > len(cells)
        among_players = bool(scoring) and scoring[0] < column < scoring[-1]
        among_players &= column not in statistics
        if column in scoring or (
            among_players and cells and not dated and _names_someone(heading, cells[0], header)
        ):
            columns.players[column] = heading
        elif columns.table is None and words.is_table_heading(heading):
            columns.table = column
        elif words.is_date_heading(heading) or (dated and not words.is_heading(heading)):
            dates[column] = heading or cells[0]
        elif columns.counter is None and _heads_hand_numbers(heading):
            columns.counter = column
        elif column != columns.counter and column not in user_roles:
            columns.remarks.append(skipped_column(column, heading or cells[0]))
    columns.date = date_column(list(dates), header, body)
    others = dates.keys() - {columns.date, *user_roles}
    columns.remarks += [skipped_column(column, dates[column]) for column in sorted(others)]
    return columns


def _nicknames(scoring: list[int], numbers: dict[int, dict[int, int]], header: Line) -> list[int]:
    """Columns of players whose name looks like a heading, such as "Masa" (Romanian for table).

    Such a column is a player's if the rows need it to sum to zero, or if it is between players.
    """
    found = []
    for column, own in numbers.items():
        heading = header.cells.get(column, "")
        if scoring and any(own.values()) and words.could_be_a_nickname(heading):
            is_among = scoring[0] < column < scoring[-1] and words.is_table_heading(heading)
            if is_among or not any(_row_sums([*scoring, column], numbers).values()):
                found.append(column)
    return found


def _statistics(scoring: list[int], numbers: dict[int, dict[int, int]], header: Line) -> set[int]:
    """Columns such as "Media" or "Presenti", unless the rows need them to sum to zero."""
    if not any(_row_sums(scoring, numbers).values()):
        return set()
    return {column for column in scoring if words.is_statistic(header.cells.get(column, ""))}


def _heads_hand_numbers(heading: str) -> bool:
    """Whether it heads the hand numbers. A date or a table's label is often in that corner."""
    in_corner = looks_like_date_or_time(heading) or words.is_table_label(heading)
    return in_corner or words.is_counter_heading(heading)


def _names_someone(heading: str, text: str, header: Line) -> bool:
    """Text under a name between two players is a mistake, unless it lists players."""
    names = {name.casefold() for name in header.cells.values()}
    return bool(heading) and could_be_name(heading) and text.casefold() not in names


def _holds_scores(heading: str, texts: dict[int, str], numbers: dict[int, int]) -> bool:
    if words.is_heading(heading):
        return words.could_be_a_nickname(heading) and any(n < 0 for n in numbers.values())
    if looks_like_date_or_time(heading):
        return False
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
    """Removes an unnamed column of row sums, or the one column that stops rows summing to zero."""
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
    if len(players) < 2:
        raise too_few_players(row)
