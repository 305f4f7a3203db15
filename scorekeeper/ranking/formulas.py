"""How a competition turns results into scores."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from .records import Number, Tie


class Places(StrEnum):
    TABLE = "table"
    NIGHT = "night"


@dataclass(frozen=True)
class Formula:
    place_points: tuple[Number, ...] = ()
    places: Places = Places.TABLE
    place_ties: tuple[Tie, ...] = ()
    attendance_points: int = 0
    score_share: Decimal = Decimal(0)
    jokers: int = 0
    drop_worst: int = 0
    planned_nights: int | None = None
    board_ties: tuple[Tie, ...] = (Tie.HANDS_WON, Tie.CALLS)

    def points_for(self, place: int) -> Number:
        return self.place_points[place - 1] if place <= len(self.place_points) else 0


PRESETS = {
    "grand_prix": Formula(
        place_points=(25, 18, 15, 12, 10, 8, 6, 4, 2, 1),
        places=Places.NIGHT,
        attendance_points=5,
        jokers=1,
        drop_worst=2,
        planned_nights=12,
    ),
    "places_and_a_tenth": Formula(
        place_points=(14, 10, 7, 4, 1),
        place_ties=(Tie.CALLS, Tie.AS_PARTNER),
        score_share=Decimal("0.1"),
    ),
    "five_to_one": Formula(place_points=(5, 4, 3, 2, 1)),
}
