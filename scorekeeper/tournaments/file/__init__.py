"""A whole tournament as one file. docs/reference/tournaments.md has the format."""

from .reading import TournamentFile, read_tournament
from .storing import store_tournament
from .writing import tournament_json
