"""What one night scores."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .formulas import Formula, Places
from .places import place_table
from .records import Night, Number, TableTallies, Tally


class Placing(NamedTuple):
    place: int
    points: Number


@dataclass(slots=True)
class NightScore:
    """One person's night, in the parts that add up to it."""

    placings: list[Placing] = field(default_factory=list)
    attendance: int = 0
    place_points: Number = 0  # before a joker doubles them
    has_joker: bool = False
    points: int = 0  # the points scored, from which `share` is calculated
    share: Number = 0
    bonus: Number = 0
    is_dropped: bool = False

    @property
    def total(self) -> Number:
        places = 2 * self.place_points if self.has_joker else self.place_points
        return self.attendance + places + self.share + self.bonus


def points_family(nights: Iterable[Night], usual: str = "") -> str:
    """The one family whose points are added up: the usual one if played, or else the first."""
    families = [table.family for night in nights for table in night.tables]
    return usual if usual in families or not families else families[0]


def _as_one_table(tables: Iterable[TableTallies]) -> list[TableTallies]:
    """Joins the tables of each payout family. A table that has its own places stays separate."""
    apart = []
    merged: defaultdict[str, dict[int, Tally]] = defaultdict(dict)
    for table in tables:
        if table.places:
            apart.append(table)
            continue
        tallies = merged[table.family]
        for who, tally in table.tallies.items():
            tallies[who] = Tally.total((tallies[who], tally)) if who in tallies else tally
    return [*apart, *(TableTallies(family, tallies) for family, tallies in merged.items())]


def score_night(
    formula: Formula, night: Night, family: str, jokers: Collection[int]
) -> Mapping[int, NightScore]:
    """`jokers` are those whose joker counts, and `family` is that of `points_family`."""
    scores: dict[int, NightScore] = {}
    for table in _as_one_table(night.tables) if formula.places is Places.NIGHT else night.tables:
        places = table.places or place_table(table.tallies, formula.place_ties)
        for who, place in places.items():
            if (score := scores.get(who)) is None:
                score = scores[who] = NightScore([], formula.attendance_points, 0, who in jokers)
            points = formula.points_for(place)
            score.placings.append(Placing(place, points))
            score.place_points += points
            if table.family == family:
                score.points += table.tallies[who].points
    if formula.score_share:
        for score in scores.values():
            score.share = formula.score_share * score.points
    for who, bonus in night.bonuses.items():
        scores.setdefault(who, NightScore()).bonus = bonus
    return scores
