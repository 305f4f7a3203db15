"""Time zones, and the times that can be stored."""

from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .errors import Refused

YEARS = range(1900, 3000)


# Where a phone without JavaScript most likely is.
USUAL_ZONES = {"it": "Europe/Rome", "ro": "Europe/Bucharest"}


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def check_time(moment: datetime | None, field: str) -> None:
    if moment is not None and (moment.tzinfo is None or moment.year not in YEARS):
        message = _("Give a time between the years 1900 and 2999, with its offset from UTC.")
        raise Refused("bad_time", message, field)


def check_zone(name: str) -> None:
    if name not in time_zones():
        raise Refused("unknown_time_zone", _("Name a time zone such as Europe/Rome."), "time_zone")


def zone_of(request: HttpRequest) -> str:
    zone = request.POST.get("time_zone", "")
    return zone if zone in time_zones() else USUAL_ZONES.get(get_language() or "", "UTC")
