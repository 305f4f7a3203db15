"""Leaderboards, from the stored sums. docs/clubs.md defines each figure."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from scorekeeper.scoring import VARIANTS

from .matching import in_name_order
from .models import Club, Member, Season
from .rating import Rating
from .rerating import rating_of
from .tallies import ALL_GAMES, CLUB, FAMILY, PLACES, Sums


class Order(StrEnum):
    PLACES = "places"
    TOTAL = "total"
    PER_HAND = "per_hand"
    EVENINGS_WON = "evenings_won"
    RATING = "rating"


FAMILIES = {FAMILY + variant.family.key: variant.family for variant in VARIANTS.values()}


@dataclass
class Line:
    """`rank` is None below the minimum of hands. `points` holds only within one payout family."""

    member: Member
    points: int
    hands: int
    hands_won: int
    calls: int
    evenings: int
    evenings_won: int
    place_points: int
    dropped_points: int
    rating: Rating | None
    rank: int | None = None

    @property
    def per_hand(self) -> Fraction:
        return Fraction(self.points, self.hands) if self.hands else Fraction(0)


@dataclass(frozen=True)
class Board:
    selection: str
    lines: list[Line]


MERITS: dict[Order, Callable[[Line], tuple[float | Fraction, ...]]] = {
    Order.PLACES: lambda line: (line.place_points, line.hands_won, line.calls),
    Order.TOTAL: lambda line: (line.points,),
    Order.PER_HAND: lambda line: (line.per_hand,),
    Order.EVENINGS_WON: lambda line: (line.evenings_won,),
    Order.RATING: lambda line: (round(line.rating.mu, 9) if line.rating else 0,),
}


def leaderboards(
    club: Club, sums: Sums, season: Season, selection: str = ALL_GAMES, order: Order = Order.TOTAL
) -> list[Board]:
    """One board, or one for each payout family where points of several would be added."""
    selections = [selection]
    if selection == ALL_GAMES and order in (Order.TOTAL, Order.PER_HAND):
        selections = [family for family in FAMILIES if family in sums]
    members = in_name_order(member for member in club.members.all() if not member.is_guest)
    boards = []
    for chosen in selections:
        figures = sums.get(chosen, {})
        nights = figures.get(CLUB, {}).get("nights", 0)
        lines = [
            _line(member, figures[str(member.pk)], season, nights, rating_of(club, member.pk))
            for member in members
            if str(member.pk) in figures
        ]
        if order is Order.RATING:
            lines = [line for line in lines if line.rating]
        if lines:
            boards.append(Board(chosen, _ranked(lines, order, season.min_hands)))
    return boards


def _line(
    member: Member, figures: Mapping[str, int], season: Season, nights: int, rating: Rating | None
) -> Line:
    results = [
        ([int(place) for place in key.removeprefix(PLACES).split(",")], times)
        for key, times in figures.items()
        if key.startswith(PLACES)
    ]
    scores = [(_night_score(places, season), times) for places, times in results]
    dropped = _worst(scores, nights, season.drop_worst)
    return Line(
        member,
        points=figures.get("points", 0),
        hands=figures.get("hands", 0),
        hands_won=figures.get("hands_won", 0),
        calls=figures.get("calls", 0),
        evenings=sum(len(places) * times for places, times in results),
        evenings_won=sum(places.count(1) * times for places, times in results),
        place_points=sum(score * times for score, times in scores) - dropped,
        dropped_points=dropped,
        rating=rating,
    )


def _night_score(places: Iterable[int], season: Season) -> int:
    table: list[int] = season.place_points
    return season.attendance_points + sum(table[p - 1] for p in places if p <= len(table))


def _worst(scores: list[tuple[int, int]], nights: int, drop: int) -> int:
    """What the `drop` worst nights gave. A missed night is among the worst; one always counts."""
    missed = nights - sum(times for _score, times in scores)
    left, total = min(drop, nights - 1) - missed, 0
    for score, times in sorted(scores):
        total += score * max(0, min(left, times))
        left -= times
    return total


def _ranked(lines: list[Line], order: Order, min_hands: int) -> list[Line]:
    merit = MERITS[order]
    lines = sorted(lines, key=lambda line: (line.hands >= min_hands, merit(line)), reverse=True)
    for index, line in enumerate(lines):
        if line.hands >= min_hands:
            level = index and merit(lines[index - 1]) == merit(line)
            line.rank = lines[index - 1].rank if level else index + 1
    return lines
