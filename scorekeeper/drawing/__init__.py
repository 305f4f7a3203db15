"""Tables drawn by lot, in plain Python. docs/reference/tournaments.md gives the rules."""

from .lots import Lots
from .rounds import Tables, amend, draw, repeated_pairs
from .sizes import NoTables, TableSize
