"""Seasons. They only select and rank evenings, so changing one loses nothing."""

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.names import NAME_LENGTH, fold

from .. import limits
from ..models import Club, Season
from ..results.refresh import locked_club
from .checks import check_number, check_room, clean_name

SEASON_FIELDS = (
    *("name", "starts_on", "ends_on", "min_hands"),
    *("place_points", "attendance_points", "drop_worst"),
)


def check_season(season: Season) -> None:
    season.name = clean_name(season.name, NAME_LENGTH)
    if season.ends_on < season.starts_on:
        raise Refused("ends_first", _("A season cannot end before it starts."), "ends_on")
    if len(season.place_points) > limits.PLACES:
        message = _("Must be a list of at most %(most)s values.") % {"most": limits.PLACES}
        raise Refused("too_many", message, "place_points")
    for points in season.place_points:
        check_number(points, limits.PLACE_POINTS, "place_points")
    check_number(season.attendance_points, limits.PLACE_POINTS, "attendance_points")
    check_number(season.drop_worst, limits.DROPPED_NIGHTS, "drop_worst")
    check_number(season.min_hands, limits.MINIMUM_HANDS, "min_hands")


def save_season(club: Club, season: Season) -> Season:
    """Add a season, or replace the one with its `pk`. The same one again changes nothing."""
    check_season(season)
    with locked_club(club) as club:
        others = {other.pk: other for other in club.seasons.all()}
        if season.pk is not None and others.pop(season.pk, None) is None:
            raise Missing
        for other in others.values():
            same = all(getattr(other, name) == getattr(season, name) for name in SEASON_FIELDS)
            if same and season.pk is None:
                return other
            if fold(other.name) == fold(season.name):
                raise Refused("named_twice", _("Another season has that name."), "name")
        check_room(len(others) + 1, limits.SEASONS, "")
        season.club = club
        season.save()
        return season


def remove_season(club: Club, season_id: int) -> None:
    with locked_club(club) as club:
        club.seasons.filter(pk=season_id).delete()
