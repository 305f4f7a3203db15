"""Reads a club's stored seats, and converts them to the input of `ranking`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from scorekeeper import ranking
from scorekeeper.common.numbers import exact
from scorekeeper.scoring import VARIANTS

from ..models import ORDER_PLAYED, Club, Season, Seat


class SeatResult(NamedTuple):
    """How one member did at one table."""

    member_id: int
    place: int | None
    tally: ranking.Tally


@dataclass(frozen=True)
class TableResult:
    night: date
    variant: str
    is_result: bool
    is_tournament: bool
    seats: list[SeatResult]


def _counted(club: Club) -> QuerySet[Seat]:
    return Seat.objects.filter(evening__club=club).exclude(place=None, points=0)


def years_played(club: Club) -> list[int]:
    """The years with an evening, the latest first. It reads only one row for each year."""
    days = (
        _counted(club).order_by("-evening__played_on").values_list("evening__played_on", flat=True)
    )
    years, latest = [], days.first()
    while latest:
        years.append(latest.year)
        latest = days.filter(evening__played_on__lt=date(latest.year, 1, 1)).first()
    return years


def results_in(club: Club, season: Season) -> list[TableResult]:
    """The season's tables at which somebody scored or played, in the order played."""
    span = (season.starts_on, season.ends_on)
    seats = defaultdict(list)
    rows = _counted(club).filter(evening__played_on__range=span)
    for row in rows.values_list("evening", "member", "place", *ranking.Tally._fields):
        seats[row[0]].append(SeatResult(row[1], row[2], ranking.Tally._make(row[3:])))
    tables = club.evenings.filter(played_on__range=span).order_by(*ORDER_PLAYED)
    return [
        TableResult(night, variant, is_result, is_tournament, seats[pk])
        for pk, night, variant, is_result, is_tournament in tables.values_list(
            "pk", "played_on", "variant", "is_result", "is_tournament"
        )
        if pk in seats
    ]


def _by_night(
    results: Iterable[TableResult], *, placed_only: bool
) -> dict[date, list[ranking.TableTallies]]:
    nights: dict[date, list[ranking.TableTallies]] = {}
    for table in results:
        tallies = {s.member_id: s.tally for s in table.seats if s.place or not placed_only}
        if tallies:
            family = VARIANTS[table.variant].family.key
            places = None
            if table.is_tournament:
                places = {s.member_id: s.place for s in table.seats if s.place}
            nights.setdefault(table.night, []).append(ranking.TableTallies(family, tallies, places))
    return nights


def plain_nights(results: Iterable[TableResult]) -> dict[date, ranking.Night]:
    """The nights for a plain total. They include points carried over without playing a hand."""
    nights = _by_night(results, placed_only=False)
    return {night: ranking.Night(tables) for night, tables in nights.items()}


def league_nights(
    club: Club, results: Iterable[TableResult], season: Season
) -> dict[date, ranking.Night]:
    """The season's nights, oldest first, with their jokers and bonuses."""
    span = (season.starts_on, season.ends_on)
    tables, jokers = _by_night(results, placed_only=True), defaultdict(set)
    for night, member_id in club.jokers.filter(night__range=span).values_list("night", "member"):
        jokers[night].add(member_id)
    bonuses: dict[date, dict[int, ranking.Number]] = {}
    given = club.bonuses.filter(night__range=span).values_list("night", "member", "points")
    for night, member_id, points in given:
        sums = bonuses.setdefault(night, {})
        sums[member_id] = sums.get(member_id, 0) + exact(points)
    return {
        night: ranking.Night(tables.get(night, ()), jokers[night], bonuses.get(night, {}))
        for night in sorted({*tables, *bonuses})
    }
