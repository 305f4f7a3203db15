"""The entrants of a `State`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.common.numbers import exact
from scorekeeper.ranking import Number

from ..models import Penalty, Tournament


class Person(NamedTuple):
    """An entrant. A side has `players`."""

    id: int
    name: str
    players: Sequence[str]
    has_paid: bool
    has_withdrawn: bool
    never_came: bool
    excused_from: int | None
    penalty: Number

    @property
    def is_named_after_players(self) -> bool:
        return all(player in self.name for player in self.players)

    @property
    def absence(self) -> int:
        """Of two sides that do not turn up, the one with more of this loses."""
        return self.has_withdrawn + self.never_came


def read_people(tournament: Tournament) -> dict[int, Person]:
    penalties: defaultdict[int, Number] = defaultdict(int)
    given = Penalty.objects.filter(entrant__tournament=tournament)
    for who, points in given.values_list("entrant", "points"):
        penalties[who] += exact(points)
    rows = tournament.entrants.values_list(*Person._fields[:-1])
    return {row[0]: Person._make((*row, penalties[row[0]])) for row in rows}
