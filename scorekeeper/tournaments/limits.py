"""Limits on what one tournament holds. docs/reference/limits.md lists them for hosts."""

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.play import limits as session_limits

TITLE_LENGTH = NOTE_LENGTH = session_limits.TITLE_LENGTH
SIDE_NAME_LENGTH = 180  # four players' names
ENTRANTS = 400
GROUP_SIZE = 24
GAMES_TO_WIN = 11
ROUNDS = 12  # before the final
LENGTH = 600  # of a round, in minutes or in hands
PENALTIES = 1_000
PRIZES = 20
MATCHES = 20_000  # stored ones, with those set aside
UPLOADED_ROWS = 12_000  # the command has only each sheet's own limit
UPLOADED_LATE_HANDS = 200  # each is a write of its own


def check_room(count: int, most: int, field: str = "") -> None:
    if count > most:
        message = _("A tournament holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message, field)
