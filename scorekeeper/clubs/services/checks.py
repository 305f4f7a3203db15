"""Checks that several services share."""

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_text


def clean_name(text: str, most: int) -> str:
    if not (name := clean_text(text, most, "name")):
        raise Refused("empty_name", _("A name cannot be empty."), "name")
    return name


def check_number(number: int, most: int, field: str) -> None:
    if not 0 <= number <= most:
        message = _("Must be a whole number from %(low)s to %(high)s.")
        raise Refused("not_in_range", message % {"low": 0, "high": most}, field)


def check_room(count: int, most: int, field: str) -> None:
    if count > most:
        message = _("A club holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message, field)
