"""Leaderboards, from each evening's stored seats. docs/clubs.md defines each figure."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from django.db.models import QuerySet

from scorekeeper.scoring import VARIANTS

from ..matching import in_name_order
from ..models import Club, Member, Season, Seat
from .rating import Rating
from .rerating import rating_of


class Order(StrEnum):
    PLACES = "places"
    TOTAL = "total"
    PER_HAND = "per_hand"
    EVENINGS_WON = "evenings_won"
    RATING = "rating"


ALL_GAMES = "all"
FAMILIES = {f"family:{variant.family.key}": variant.family for variant in VARIANTS.values()}


class SeatResult(NamedTuple):
    """How one member did at one table."""

    night: date
    variant: str
    member_id: int
    place: int | None
    points: int
    hands: int
    hands_won: int
    calls: int


@dataclass
class LeaderboardRow:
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
class Leaderboard:
    selection: str
    rows: list[LeaderboardRow]


MERITS: dict[Order, Callable[[LeaderboardRow], tuple[float | Fraction, ...]]] = {
    Order.PLACES: lambda row: (row.place_points, row.hands_won, row.calls),
    Order.TOTAL: lambda row: (row.points,),
    Order.PER_HAND: lambda row: (row.per_hand,),
    Order.EVENINGS_WON: lambda row: (row.evenings_won,),
    Order.RATING: lambda row: (round(row.rating.mu, 9) if row.rating else 0,),
}


def _counted(club: Club) -> QuerySet[Seat]:
    return Seat.objects.filter(evening__club=club).exclude(place=None, points=0)


def years_played(club: Club) -> list[int]:
    """The latest first. It steps from year to year, so that it reads one evening of each."""
    days = (
        _counted(club).order_by("-evening__played_on").values_list("evening__played_on", flat=True)
    )
    years, latest = [], days.first()
    while latest:
        years.append(latest.year)
        latest = days.filter(evening__played_on__lt=date(latest.year, 1, 1)).first()
    return years


def results_in(club: Club, season: Season) -> list[SeatResult]:
    seats = _counted(club).filter(evening__played_on__range=(season.starts_on, season.ends_on))
    rows = seats.values_list("evening__played_on", "evening__variant", *SeatResult._fields[2:])
    return [SeatResult(*row) for row in rows]


def variants_in(selection: str) -> set[str]:
    """A selection is all games, a payout family or one variant."""
    return {
        key
        for key, variant in VARIANTS.items()
        if selection in (ALL_GAMES, key) or FAMILIES.get(selection) == variant.family
    }


def leaderboards(
    club: Club, results: list[SeatResult], season: Season, selection: str, order: Order
) -> list[Leaderboard]:
    """One board, or one for each payout family where points of several would be added."""
    adds_points = selection == ALL_GAMES and order in (Order.TOTAL, Order.PER_HAND)
    members = in_name_order(member for member in club.members.all() if not member.is_guest)
    boards = []
    for chosen in FAMILIES if adds_points else [selection]:
        variants, by_member, nights = variants_in(chosen), defaultdict(list), set()
        for result in results:
            # Adjustments without a hand count only where points are added.
            if result.variant in variants and (result.place or chosen != ALL_GAMES):
                by_member[result.member_id].append(result)
                if result.place:
                    nights.add(result.night)
        rows = [
            _row(member, by_member[member.pk], season, len(nights), rating_of(club, member.pk))
            for member in members
            if member.pk in by_member
        ]
        if chosen == ALL_GAMES:
            rows = [replace(row, points=0) for row in rows]
        if order is Order.RATING:
            rows = [row for row in rows if row.rating]
        if rows:
            boards.append(Leaderboard(chosen, _ranked(rows, order, season.min_hands)))
    return boards


def _row(
    member: Member, results: list[SeatResult], season: Season, nights: int, rating: Rating | None
) -> LeaderboardRow:
    places = defaultdict(list)
    for result in results:
        if result.place:
            places[result.night].append(result.place)
    # A missed night scores nothing, so it is dropped first. One night always counts.
    scores = [0] * (nights - len(places)) + sorted(_night_score(p, season) for p in places.values())
    dropped = sum(scores[: min(season.drop_worst, nights - 1)])
    return LeaderboardRow(
        member,
        points=sum(result.points for result in results),
        hands=sum(result.hands for result in results),
        hands_won=sum(result.hands_won for result in results),
        calls=sum(result.calls for result in results),
        evenings=sum(map(len, places.values())),
        evenings_won=sum(result.place == 1 for result in results),
        place_points=sum(scores) - dropped,
        dropped_points=dropped,
        rating=rating,
    )


def _night_score(places: Iterable[int], season: Season) -> int:
    table: list[int] = season.place_points
    return season.attendance_points + sum(table[p - 1] for p in places if p <= len(table))


def _ranked(rows: list[LeaderboardRow], order: Order, min_hands: int) -> list[LeaderboardRow]:
    merit = MERITS[order]
    rows = sorted(rows, key=lambda row: (row.hands >= min_hands, merit(row)), reverse=True)
    for index, row in enumerate(rows):
        if row.hands >= min_hands:
            level = index and merit(rows[index - 1]) == merit(row)
            row.rank = rows[index - 1].rank if level else index + 1
    return rows
