"""Sorts a grid's rows into tables: those who played together on one date."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.scoring import add_up

from .limits import MAX_SEATED
from .records import Grid, GridRow


@dataclass(frozen=True)
class GridTable:
    date: datetime.date | None
    rows: tuple[GridRow, ...]

    @property
    def totals(self) -> dict[str, int]:
        return add_up(row.payouts for row in self.rows)


def tables_of(grid: Grid) -> list[GridTable]:
    """Returns the tables in order of date. Each result is a table by itself."""
    first = grid.date or min((row.date for row in grid.rows if row.date), default=None)
    labelled: dict[tuple[datetime.date | None, str], list[GridRow]] = {}
    for row in grid.rows:
        labelled.setdefault((row.date or first, row.table), []).append(row)
    tables = [
        GridTable(date, tuple(table))
        for (date, _label), rows in labelled.items()
        for table in ([[row] for row in rows] if grid.holds_results else _split(grid, rows))
    ]
    return sorted(tables, key=lambda table: table.date or datetime.date.min)


def _split(grid: Grid, rows: list[GridRow]) -> list[list[GridRow]]:
    if grid.game:
        return [rows]  # our own export is one table, whoever came and went
    return [table for group in _separate_groups(rows) for table in _sittings(group)]


def _people(rows: Iterable[GridRow]) -> set[str]:
    """The people who played. If a row names more than a table seats, a zero means absent."""
    return {
        name
        for row in rows
        for name, payout in row.payouts.items()
        if payout or len(row.payouts) <= MAX_SEATED
    }


def _sittings(rows: Sequence[GridRow]) -> list[list[GridRow]]:
    """Splits the rows where the hand numbers start again with different people."""
    runs: list[list[GridRow]] = []
    for row in rows:
        if row.starts_again or not runs:
            runs.append([])
        runs[-1].append(row)
    sittings: dict[frozenset[str], list[GridRow]] = {}
    for run in runs:
        sittings.setdefault(frozenset(_people(run)), []).extend(run)
    return list(sittings.values())


def _separate_groups(rows: list[GridRow]) -> list[list[GridRow]]:
    """Splits the rows among groups who never share a hand, if each group has several hands."""
    groups: list[set[str]] = []
    for people in filter(None, {frozenset(_people([row])) for row in rows}):
        met = [group for group in groups if group & people]
        groups = [group for group in groups if not group & people] + [set(people).union(*met)]
    numbers = {name: number for number, group in enumerate(groups) for name in group}
    tables: dict[int, list[GridRow]] = {}
    number = 0
    for row in rows:
        number = next((numbers[name] for name in _people([row])), number)
        tables.setdefault(number, []).append(row)
    return list(tables.values()) if min(map(len, tables.values())) > 1 else [rows]
