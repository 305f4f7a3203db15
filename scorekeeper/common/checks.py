"""Checks that the services of clubs and of tournaments share."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _

from .errors import Refused
from .numbers import PLACE_POINTS, PLACES
from .times import YEARS


def check_number(number: int, most: int, field: str, least: int = 0) -> None:
    if not least <= number <= most:
        message = _("Must be a whole number from %(low)s to %(high)s.")
        raise Refused("not_in_range", message % {"low": least, "high": most}, field)


def check_points(
    points: float | Decimal, low: int, field: str, high: int = PLACE_POINTS, places: int = 2
) -> None:
    number = Decimal(str(points))
    if not (number.is_finite() and low <= number <= high and round(number, places) == number):
        message = _("Must be a number from %(low)s to %(high)s, with at most %(places)d decimals.")
        raise Refused("not_in_range", message % {"low": low, "high": high, "places": places}, field)


def check_date(day: date, field: str) -> None:
    if day.year not in YEARS:
        raise Refused("bad_date", _("Check the year of this date."), field)


def check_place_points(points: Collection[float | Decimal]) -> None:
    if len(points) > PLACES:
        message = _("Must be a list of at most %(most)s values.") % {"most": PLACES}
        raise Refused("too_many", message, "place_points")
    for each in points:
        check_points(each, 0, "place_points")
