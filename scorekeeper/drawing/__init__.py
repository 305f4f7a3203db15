"""Tables, groups and brackets by lot, in plain Python. See docs/reference/tournaments.md."""

from .lots import Lots
from .matches import draw_groups, draw_knockout, group_count, seed_knockout
from .rounds import Tables, amend, draw
from .sizes import NoTables, TableSize
