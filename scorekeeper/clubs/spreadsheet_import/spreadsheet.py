"""A spreadsheet as a club takes it: tables by date, and the names at them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from scorekeeper.common.names import clean_names
from scorekeeper.exchange.grid import Grid, GridError, GridTable, tables_of
from scorekeeper.exchange.grid.records import excerpt, too_few_players
from scorekeeper.exchange.grid_seating import present
from scorekeeper.exchange.grid_sessions import (
    check_date_count,
    dates_of,
    people_of,
    variants_for,
    with_dummies_spelled,
)
from scorekeeper.scoring import VARIANTS, Variant

from ..models import Club

TABLES_ON_A_DATE = 50  # which one transaction stores


@dataclass(frozen=True)
class SpreadsheetTable:
    people: tuple[str, ...]
    scores: GridTable
    is_result: bool
    guessed_absences: bool

    @property
    def totals(self) -> dict[str, int]:
        totals = self.scores.totals
        return {name: totals.get(name, 0) for name in self.people}


class Spreadsheet:
    """Raises `GridError` or `Refused` for a grid that no club could take."""

    def __init__(self, grid: Grid, club: Club) -> None:
        self.grid = grid = with_dummies_spelled(grid)
        check_date_count(grid)
        self.is_dated = bool(dates_of(grid))
        self._tables = tables_of(grid)
        _check_dates(grid, self._tables)
        scored = {name for row in grid.rows for name in row.payouts}
        self.names = [name for name in people_of(grid) if name in scored]
        if not self.names:
            raise too_few_players()
        clean_names(self.names, "")
        fitting = list(VARIANTS.values()) if grid.holds_results else variants_for(grid)
        is_stated = fitting[0].name == grid.game
        self.variants = sorted(fitting, key=lambda v: not is_stated and v.key != club.variant)

    def by_date(self, variant: Variant, day: date) -> dict[date, list[SpreadsheetTable]]:
        """The tables of each date. `day` is used if the spreadsheet gives no date."""
        found: dict[date, list[SpreadsheetTable]] = {}
        for table in self._tables:
            named = table.totals
            people = [name for name in self.names if name in named]
            if not self.grid.holds_results:
                people = present(variant, people, table.rows)
            if people:
                taken = SpreadsheetTable(
                    tuple(people), table, self.grid.holds_results, self.grid.guessed_absences
                )
                found.setdefault(table.date or day, []).append(taken)
        return found


def _check_dates(grid: Grid, tables: Sequence[GridTable]) -> None:
    # A result under a mistyped date, or a footer, would pass for a table of the night before.
    for place, text in grid.unread_dates if grid.holds_results else ():
        cause = _("“%(text)s” is not a date, and each evening's result needs one.")
        raise GridError.at(place, "not_a_date", cause % {"text": excerpt(text)})
    # Results without dates would all be one night's, with each person at many tables.
    seats = [name for table in tables for name in table.totals]
    if grid.holds_results and not dates_of(grid) and len(seats) > len(set(seats)):
        cause = _(
            "Each evening's result needs a date. Add the dates, or say which column has them."
        )
        raise GridError("no_dates", cause)
    if max(Counter(table.date for table in tables).values()) > TABLES_ON_A_DATE:
        cause = _("A sheet can have at most %(limit)d tables on one date.")
        raise GridError("too_many_tables", cause % {"limit": TABLES_ON_A_DATE})
