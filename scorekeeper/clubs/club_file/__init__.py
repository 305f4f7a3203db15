"""A whole club as one JSON file, without its links. docs/reference/clubs.md has the format."""

from .reading import ClubFile, read_club
from .storing import earlier_import, import_from_command, store_club
from .writing import club_json
