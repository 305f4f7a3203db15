"""One member's statistics, over all their evenings. docs/reference/clubs.md defines each figure."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import accumulate

from django.utils.translation import gettext

from scorekeeper.scoring import Rank, get_variant
from scorekeeper.scoring.families import Family

from ..matching import in_name_order
from ..models import ORDER_PLAYED, Member, Seat
from .figures import CARICHI


@dataclass(frozen=True)
class Rate:
    won: int = 0
    of: int = 0

    @property
    def percent(self) -> int:
        return (200 * self.won + self.of) // (2 * self.of)

    @property
    def smoothed(self) -> Fraction:
        """The rate after one more win and one more loss, so that 9 of 10 beats 1 of 1."""
        return Fraction(self.won + 1, self.of + 2)


@dataclass(frozen=True)
class Record:
    value: int
    day: date


@dataclass(frozen=True)
class Career:
    """The evenings in one payout family, oldest first."""

    family: Family
    seats: list[Seat]

    @property
    def family_name(self) -> str:
        return gettext(self.family.name)

    @property
    def running_totals(self) -> list[int]:
        return list(accumulate(seat.points for seat in self.seats))

    @property
    def total(self) -> int:
        return sum(seat.points for seat in self.seats)

    @property
    def hands(self) -> int:
        return sum(seat.hands for seat in self.seats)

    @property
    def best_evening(self) -> Record:
        return _record(self.seats, lambda seat: seat.points)

    @property
    def worst_evening(self) -> Record:
        lowest = _record(self.seats, lambda seat: -seat.points)
        return Record(-lowest.value, lowest.day)

    @property
    def best_hand(self) -> Record:
        return _record(self.seats, lambda seat: seat.best_hand)


def _record(seats: list[Seat], value: Callable[[Seat], int]) -> Record:
    best = max(seats, key=value)
    return Record(value(best), best.evening.played_on)


class Profile:
    def __init__(self, member: Member) -> None:
        seats = member.seats.exclude(place=None, points=0).select_related("evening")
        self.seats = list(
            seats.defer("evening__contests", "evening__ratings_before").order_by(
                *(f"evening__{field}" for field in ORDER_PLAYED)
            )
        )
        self._others = in_name_order(member.club.members.exclude(pk=member.pk))
        self._sums: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
        for seat in self.seats:
            for key, (won, of) in seat.rates.items():
                self._sums[key][0] += won
                self._sums[key][1] += of
        # A result may have hundreds of people, so it stores no rate for each pair of them.
        results = {seat.evening_id: seat.place for seat in self.seats if seat.evening.is_result}
        opponents = Seat.objects.filter(evening__is_result=True, evening__seats__member=member)
        for evening_id, opponent, place in opponents.values_list("evening", "member", "place"):
            if place and (own := results.get(evening_id)):
                self._sums[f"ahead:{opponent}"][0] += own < place
                self._sums[f"ahead:{opponent}"][1] += 1

    def rate(self, key: str) -> Rate:
        return Rate(*self._sums.get(key, ()))

    @property
    def evenings_won(self) -> Rate:
        places = [seat.place for seat in self.seats if seat.place]
        return Rate(places.count(1), len(places))

    @property
    def careers(self) -> list[Career]:
        by_family = defaultdict(list)
        for seat in self.seats:
            by_family[get_variant(seat.evening.variant).family].append(seat)
        return [Career(family, seats) for family, seats in by_family.items()]

    @property
    def by_band(self) -> list[tuple[str, Rate]]:
        bands = [key.removeprefix("band:") for key in self._sums if key.startswith("band:")]
        bands.sort(key=lambda band: [] if band == CARICHI else [*map(int, band.split("-"))])
        return [(band, self.rate(f"band:{band}")) for band in bands]

    @property
    def by_card(self) -> list[tuple[Rank, Rate]]:
        return [(rank, rate) for rank in Rank if (rate := self.rate(f"card:{rank}")).of]

    @property
    def partners(self) -> list[tuple[Member, Rate]]:
        """The best first."""
        found = [(m, rate) for m in self._others if (rate := self.rate(f"with:{m.pk}")).of]
        return sorted(found, key=lambda pair: (pair[1].smoothed, pair[1].of), reverse=True)

    @property
    def best_partner(self) -> tuple[Member, Rate] | None:
        return next((pair for pair in self.partners if pair[1].won), None)

    @property
    def head_to_head(self) -> list[tuple[Member, Rate, Rate]]:
        """Each opponent, the hands won against them, and the evenings finished ahead of them."""
        found = [
            (other, self.rate(f"against:{other.pk}"), ahead)
            for other in self._others
            if (ahead := self.rate(f"ahead:{other.pk}")).of
        ]
        return sorted(found, key=lambda opponent: -opponent[1].of)

    @property
    def longest_run(self) -> Record:
        return _record(self.seats, lambda seat: seat.longest_run)

    @property
    def best_bid(self) -> Record:
        return _record(self.seats, lambda seat: seat.best_bid)
