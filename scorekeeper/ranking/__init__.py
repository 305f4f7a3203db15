"""Places, nights and standings in plain Python. docs/leagues.md gives the rules."""

from .formulas import PRESETS, Formula, Places
from .nights import NightScore, Placing, points_family, score_night
from .places import in_places, place_table
from .records import Night, Number, Table, Tally, Tie
from .season import Standing, Standings, counted_nights, standings

__all__ = [
    "PRESETS",
    "Formula",
    "Night",
    "NightScore",
    "Number",
    "Places",
    "Placing",
    "Standing",
    "Standings",
    "Table",
    "Tally",
    "Tie",
    "counted_nights",
    "in_places",
    "place_table",
    "points_family",
    "score_night",
    "standings",
]
