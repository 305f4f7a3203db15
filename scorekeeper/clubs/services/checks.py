"""Checks that several services share."""

from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.names import clean_text
from scorekeeper.common.times import YEARS

from .. import limits


def clean_name(text: str, most: int) -> str:
    if not (name := clean_text(text, most, "name")):
        raise Refused("empty_name", _("A name cannot be empty."), "name")
    return name


def check_number(number: int, most: int, field: str) -> None:
    if not 0 <= number <= most:
        message = _("Must be a whole number from %(low)s to %(high)s.")
        raise Refused("not_in_range", message % {"low": 0, "high": most}, field)


def check_points(
    points: float | Decimal, low: int, field: str, high: int = limits.PLACE_POINTS, places: int = 2
) -> None:
    number = Decimal(str(points))
    if not (number.is_finite() and low <= number <= high and round(number, places) == number):
        message = _("Must be a number from %(low)s to %(high)s, with at most %(places)d decimals.")
        raise Refused("not_in_range", message % {"low": low, "high": high, "places": places}, field)


def check_date(day: date, field: str) -> None:
    if day.year not in YEARS:
        raise Refused("bad_date", _("Check the year of this date."), field)


def check_room(count: int, most: int, field: str) -> None:
    if count > most:
        message = _("A club holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message, field)
