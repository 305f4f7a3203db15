"""Putting people in order."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from .records import Tally, Tie

Who = TypeVar("Who")


def in_places(merits: Mapping[Who, Any]) -> dict[Who, int]:
    """Each one's place, the greatest merit first. Those who are level get the higher place."""
    places: dict[Who, int] = {}
    place, above = 0, None
    for number, who in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), start=1):
        if number == 1 or merits[who] != above:
            place, above = number, merits[who]
        places[who] = place
    return places


def place_table(tallies: Mapping[Who, Tally], ties: Sequence[Tie] = ()) -> dict[Who, int]:
    merit = attrgetter(Tie.POINTS, *ties)
    return in_places({who: merit(tally) for who, tally in tallies.items()})
