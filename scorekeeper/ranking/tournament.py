"""A tournament's standings: its rounds added up, the cut, and the final."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .formulas import Formula
from .nights import Placing, score_night
from .places import in_places, place_table
from .records import Night, Number, TableTallies, Tally


@dataclass(frozen=True)
class Ranked:
    """`score`, `tally` and `rounds` leave out the final. A round that was not played is None."""

    who: int
    place: int
    score: Number
    tally: Tally
    rounds: Sequence[Placing | None]
    is_finalist: bool = False

    @property
    def is_ranked(self) -> bool:
        return self.is_finalist or any(self.rounds)


class Cut(NamedTuple):
    """Who reaches the final: `through` have qualified, and `level` are tied for `seats` more."""

    through: list[int]
    level: list[int]
    seats: int


def tournament_standings(
    formula: Formula,
    rounds: Sequence[Night],
    people: Iterable[int],
    penalties: Mapping[int, Number],
) -> list[Ranked]:
    """The standings. Tied people keep their order, and those who have not played come last.

    Anybody not in `people`, such as a stand-in, takes up a place at the table but is not listed.
    """
    scored = [score_night(formula, each, "", ()) for each in rounds]
    tallies = [
        {who: tally for table in each.tables for who, tally in table.tallies.items()}
        for each in rounds
    ]
    rows = {}
    for who in people:
        placings = [scores[who].placings[0] if who in scores else None for scores in scored]
        score = sum(placing.points for placing in placings if placing) - penalties.get(who, 0)
        tally = Tally.total(played[who] for played in tallies if who in played)
        rows[who] = Ranked(who, 0, score, tally, placings)
    keys = {
        who: (any(row.rounds), row.score, row.tally.points, row.tally.hands_won, row.tally.calls)
        for who, row in rows.items()
    }
    return [replace(rows[who], place=place) for who, place in in_places(keys).items()]


def cut(standings: Sequence[Ranked], eligible: Collection[int], seats: int) -> Cut:
    rows = [row for row in standings if row.who in eligible]
    if not 0 < seats < len(rows) or rows[seats - 1].place != rows[seats].place:
        return Cut([row.who for row in rows[:seats]], [], 0)
    place = rows[seats].place
    through = [row.who for row in rows if row.place < place]
    return Cut(through, [row.who for row in rows if row.place == place], seats - len(through))


def after_final(
    formula: Formula, standings: Sequence[Ranked], finalists: Collection[int], final: TableTallies
) -> list[Ranked]:
    """Finalists in the final's order, with ties broken by the standings. Then everybody else."""
    at_table = place_table(final.tallies, formula.place_ties)
    rows = {row.who: replace(row, is_finalist=row.who in finalists) for row in standings}
    keys = {
        who: (row.is_finalist, who in at_table, -at_table.get(who, 0), -row.place)
        for who, row in rows.items()
    }
    return [replace(rows[who], place=place) for who, place in in_places(keys).items()]
