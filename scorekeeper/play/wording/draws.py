"""Why a draw cannot be made."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.errors import Refused
from scorekeeper.drawing import NoTables
from scorekeeper.scoring import Variant


def no_tables(error: NoTables, game: Variant, field: str) -> Refused:
    cause = ngettext(
        "%(game)s cannot be drawn for %(count)d person.",
        "%(game)s cannot be drawn for %(count)d people.",
        error.people,
    ) % {"game": game.name, "count": error.people}
    counts = {"more": error.people + error.more, "fewer": error.people - (error.fewer or 0)}
    advice = _("It works with %(fewer)d or %(more)d.") if error.fewer else _("It needs %(more)d.")
    return Refused("no_tables", f"{cause} {advice % counts}", field)
