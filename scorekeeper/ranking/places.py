"""Putting people in order."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from .records import Tally, Tie

Who = TypeVar("Who")


def in_places(keys: Mapping[Who, Any]) -> dict[Who, int]:
    """Each person's place, the greatest key first. Tied people share the higher place."""
    places: dict[Who, int] = {}
    place, above = 0, None
    for number, who in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), start=1):
        if number == 1 or keys[who] != above:
            place, above = number, keys[who]
        places[who] = place
    return places


def place_table(tallies: Mapping[Who, Tally], ties: Sequence[Tie] = ()) -> dict[Who, int]:
    key = attrgetter(Tie.POINTS, *ties)
    return in_places({who: key(tally) for who, tally in tallies.items()})
