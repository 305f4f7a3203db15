"""Sums over a span of dates, kept up to date one night at a time.

Every figure is a count or a sum, so a changed night is taken out as it was and put back as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from scorekeeper.scoring import get_variant

from .models import Club, Seat, Tally

# Selection of games → member's id, or CLUB → figure → sum.
Sums = dict[str, dict[str, dict[str, int]]]
Night = Counter[tuple[str, str, str]]

ALL_GAMES = "all"
CLUB = "club"
FAMILY = "family:"
YEAR = "year:"
PLACES = "places:"  # counts the nights on which a member took, say, "places:1,3" at two tables
SUMMED = ("hands", "hands_won", "calls")


def family_selection(variant: str) -> str:
    return FAMILY + get_variant(variant).family.key


def build(club: Club, starts_on: date, ends_on: date) -> Tally:
    tally = Tally(club=club, starts_on=starts_on, ends_on=ends_on, sums={})
    seats = Seat.objects.filter(evening__club=club, evening__played_on__range=(starts_on, ends_on))
    total: Night = Counter()
    for _day, night in _nights(seats):
        total.update(night)
    _add(tally.sums, total, 1)
    return tally


def count_nights(club: Club, tallies: Collection[Tally], days: Collection[date], sign: int) -> None:
    """Add these nights as their seats now stand, or with a sign of -1 take them out."""
    if not tallies:
        return
    for day, night in _nights(Seat.objects.filter(evening__club=club, evening__played_on__in=days)):
        for tally in tallies:
            if tally.starts_on <= day <= tally.ends_on:
                _add(tally.sums, night, sign)


def _nights(seats: QuerySet[Seat]) -> Iterator[tuple[date, Night]]:
    fields = ("evening__played_on", "evening__variant", "member_id", "place", "points", *SUMMED)
    rows = seats.order_by("evening__played_on").values(*fields)
    for day, night in groupby(rows, key=lambda row: row["evening__played_on"]):
        yield day, _night(day, night)


def _night(day: date, seats: Iterable[dict[str, Any]]) -> Night:
    night: Night = Counter()
    places = defaultdict(list)
    for seat in seats:
        variant, who = seat["evening__variant"], str(seat["member_id"])
        for selection in (ALL_GAMES, family_selection(variant), variant):
            for figure in SUMMED:
                night[selection, who, figure] += seat[figure]
            if selection != ALL_GAMES:
                night[selection, who, "points"] += seat["points"]
            if seat["place"] is not None:
                places[selection, who].append(seat["place"])
                night[selection, CLUB, "nights"] = 1
            if seat["place"] is not None or seat["points"]:
                night[ALL_GAMES, CLUB, f"{YEAR}{day.year}"] = 1
    for (selection, who), taken in places.items():
        night[selection, who, PLACES + ",".join(map(str, sorted(taken)))] = 1
    return night


def _add(sums: Sums, night: Night, sign: int) -> None:
    for (selection, who, figure), amount in night.items():
        figures = sums.setdefault(selection, {}).setdefault(who, {})
        figures[figure] = figures.get(figure, 0) + sign * amount
        if not figures[figure]:
            del figures[figure]
        if not figures:
            del sums[selection][who]
        if not sums[selection]:
            del sums[selection]
