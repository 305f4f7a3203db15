"""Checks that several services share."""

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused


def check_room(count: int, most: int, field: str) -> None:
    if count > most:
        message = _("A club holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message, field)
