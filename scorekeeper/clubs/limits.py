"""Limits on what one club holds. docs/reference/limits.md lists them for hosts."""

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.play import limits as session_limits

CLUB_NAME_LENGTH = session_limits.TITLE_LENGTH
MEMBERS = 1_000  # guests and the retired included
SPELLINGS = 20  # former names of one member
SEASONS = 100
EVENINGS = 10_000
DRAWN = 200  # people in one draw
PAYMENTS = 20_000
COSTS = 2_000  # outside any evening
SPENDING_LABEL_LENGTH = session_limits.TITLE_LENGTH
SCORE_SHARE = 100
NIGHTS = 1_000  # planned, dropped or doubled in one season
BONUSES = 20_000
BONUS_NOTE_LENGTH = session_limits.TITLE_LENGTH
MINIMUM_HANDS = 100_000
IMPORT_ANSWERS = 2_000  # remembered; the oldest are dropped
UPLOADED_EVENINGS = 300  # the command has only the limits above
UPLOADED_ROWS = 12_000


def check_room(count: int, most: int, field: str = "") -> None:
    if count > most:
        message = _("There is room for at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message, field)


def check_people(count: int, field: str = "") -> None:
    if count > MEMBERS:
        message = _("There is room for at most %(most)d people, and this would make %(count)d.")
        raise Refused("too_many", message % {"most": MEMBERS, "count": count}, field)
