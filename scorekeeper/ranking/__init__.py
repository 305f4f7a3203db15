"""Places and standings in plain Python. See docs/reference/leagues.md and tournaments.md."""

from .formulas import PRESETS, Formula, Places
from .hands import PlayedHand, Record, count_hand
from .matches import GroupRow, Match, group_matches, group_table, knockout_matches, knockout_places
from .nights import NightScore, Placing, points_family, score_night
from .places import in_places, place_table
from .records import Night, Number, TableTallies, Tally, Tie
from .season import Standing, Standings, counted_nights, standings
from .tournament import (
    Cut,
    Ranked,
    after_final,
    after_groups,
    after_knockout,
    cut,
    tournament_standings,
)
