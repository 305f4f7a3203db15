"""A tournament's standings after each kind of stage, and the cut before a final."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .formulas import Formula
from .matches import GroupRow, Match, knockout_places
from .nights import Placing, score_night
from .places import in_places, place_table
from .records import Night, Number, TableTallies, Tally


@dataclass(frozen=True)
class Ranked:
    """`score`, `tally` and `rounds` leave out the final. A round that was not played is None.

    A side's `score` is the matches that it has won.
    """

    who: int
    place: int
    score: Number
    tally: Tally
    rounds: Sequence[Placing | None]
    is_ranked: bool = False
    is_finalist: bool = False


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
        rows[who] = Ranked(who, 0, score, tally, placings, any(placings))
    keys = {
        who: (row.is_ranked, row.score, row.tally.points, row.tally.hands_won, row.tally.calls)
        for who, row in rows.items()
    }
    return _in_order(rows, keys)


def _in_order(rows: Mapping[int, Ranked], keys: Mapping[int, object]) -> list[Ranked]:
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
    rows = {row.who: row for row in standings}
    rows |= {who: replace(rows[who], is_ranked=True, is_finalist=True) for who in finalists}
    keys = {
        who: (row.is_finalist, who in at_table, -at_table.get(who, 0), -row.place)
        for who, row in rows.items()
    }
    return _in_order(rows, keys)


def _after_matches(
    standings: Sequence[Ranked], places: Mapping[int, int], won: Counter[int]
) -> list[Ranked]:
    """Those who have `places` in this stage come first, and the others keep their order."""
    rows, keys = {}, {}
    for row in standings:
        who, is_in = row.who, row.who in places
        rows[who] = replace(row, score=row.score + won[who], is_ranked=row.is_ranked or is_in)
        keys[who] = (is_in, -places.get(who, row.place))
    return _in_order(rows, keys)


def after_groups(
    standings: Sequence[Ranked], groups: Iterable[Sequence[GroupRow]], absent: Collection[int] = ()
) -> list[Ranked]:
    """By place in the group. Those who were `absent` get none."""
    rows = [row for group in groups for row in group if row.who not in absent]
    won = Counter({row.who: row.won for row in rows})
    return _after_matches(standings, {row.who: row.place for row in rows}, won)


def after_knockout(
    standings: Sequence[Ranked], matches: Sequence[Match], absent: Collection[int] = ()
) -> list[Ranked]:
    places = {who: place for who, place in knockout_places(matches).items() if who not in absent}
    won = Counter(who for m in matches if m.games and (who := m.winner) and who in places)
    return _after_matches(standings, places, won)
