"""What each link may change in a session that belongs to a tournament."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.common.errors import FixedRefusal, Refused

from ..models import Session

SCORERS_TOPICS = ("hand", "contract", "lineups", "aside")
KEEPERS_TOPICS = (*SCORERS_TOPICS, "table", "links", "host", "withdrawal")


class HostDecides(FixedRefusal):
    status, code = 403, "hosted"
    text = gettext_lazy("This table is part of a tournament. Only its organiser can change that.")


class RoundClosed(FixedRefusal):
    # Not 403, which a phone's outbox would take for a lost cookie and send again.
    status, code = 409, "round_closed"
    text = gettext_lazy("This round is closed. Ask the organiser to make the change.")


def check_rights(session: Session, topic: str, before: Any, after: Any) -> None:
    if not session.host:
        return
    if topic not in (SCORERS_TOPICS if session.is_limited else KEEPERS_TOPICS):
        raise HostDecides
    if session.is_limited and session.is_closed and topic != "aside":
        raise RoundClosed
    if topic == "table" and any(before["names"].get(k, n) != n for k, n in after["names"].items()):
        message = _(
            "Names are changed among the tournament's entrants. For a stand-in, add a person in "
            "place of this one."
        )
        raise Refused("hosted_rename", message)
    if topic == "table" and not session.game.is_calling and before["seats"] != after["seats"]:
        message = _("The players of a side are changed among the tournament's entrants.")
        raise Refused("hosted_sides", message)
