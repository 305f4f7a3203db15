"""A sample of each person's scores, and their totals, for a preview."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from babel.dates import format_skeleton
from django.utils.translation import get_language

from scorekeeper.scoring import add_up

from .grid import Grid

SHOWN_LINES = 4
SHOWN_PEOPLE = 100


@dataclass(frozen=True)
class ScorePreview:
    """Each person's first few scores, and their total over the whole file."""

    heads: list[str]
    people: list[tuple[str, list[int | None], int]]
    has_more_lines: bool
    people_left_out: int

    @classmethod
    def of(
        cls, people: Sequence[str], lines: Sequence[Mapping[str, int]], heads: Sequence[str] = ()
    ) -> "ScorePreview":
        shown, totals = lines[:SHOWN_LINES], add_up(lines)
        return cls(
            list(heads) or [str(number) for number in range(1, len(shown) + 1)],
            [
                (name, [line.get(name) for line in shown], totals.get(name, 0))
                for name in people[:SHOWN_PEOPLE]
            ],
            len(lines) > len(shown),
            max(0, len(people) - SHOWN_PEOPLE),
        )

    @classmethod
    def of_grid(cls, grid: Grid) -> "ScorePreview":
        dates = [row.date for row in grid.rows[:SHOWN_LINES]]
        locale = (get_language() or "en").split("-")[0]
        heads = [format_skeleton("MMMd", date, locale=locale) for date in dates if date]
        by_date = grid.holds_results and len(heads) == len(dates)
        return cls.of(grid.players, [row.payouts for row in grid.rows], heads if by_date else ())
