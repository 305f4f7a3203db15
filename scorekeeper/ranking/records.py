"""What a ranking is worked out from. People are named by ids."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

Number = int | Decimal


class Tie(StrEnum):
    """A tie-break. Each is a field of `Tally`, and the higher value wins."""

    POINTS = "points"
    HANDS_WON = "hands_won"
    CALLS = "calls"
    AS_PARTNER = "as_partner"


class Tally(NamedTuple):
    """What one person did at a table, or at several."""

    points: int
    hands: int = 0
    hands_won: int = 0
    calls: int = 0
    as_partner: int = 0

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(cls(0), *tallies, strict=True)))


@dataclass(frozen=True)
class TableTallies:
    """Those who played at one table. Points compare only within one payout `family`.

    `places` is set when something other than the points has decided them.
    """

    family: str
    tallies: Mapping[int, Tally]
    places: Mapping[int, int] | None = None


@dataclass(frozen=True)
class Night:
    """A league's date, or a tournament's round. One without tables can still hold bonuses."""

    tables: Sequence[TableTallies]
    jokers: Collection[int] = ()
    bonuses: Mapping[int, Number] = field(default_factory=dict)
