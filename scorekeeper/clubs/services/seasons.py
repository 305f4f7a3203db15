"""Seasons. They only select and rank evenings, so changing one loses nothing."""

from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_number, check_place_points, check_points
from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.names import NAME_LENGTH, clean_name, fold
from scorekeeper.common.numbers import PLACE_POINTS
from scorekeeper.ranking import Formula

from .. import limits
from ..models import Club, Season
from ..results.refresh import locked_club

SEASON_FIELDS = ("name", "starts_on", "ends_on", "min_hands", *vars(Formula()))


def check_season(season: Season) -> None:
    season.name = clean_name(season.name, NAME_LENGTH)
    if season.ends_on < season.starts_on:
        raise Refused("ends_first", _("A season cannot end before it starts."), "ends_on")
    check_place_points(season.place_points)
    check_number(season.attendance_points, PLACE_POINTS, "attendance_points")
    check_points(season.score_share, 0, "score_share", limits.SCORE_SHARE, places=6)
    for field in ("drop_worst", "planned_nights", "jokers"):
        check_number(getattr(season, field) or 0, limits.NIGHTS, field)
    season.planned_nights = season.planned_nights or None
    season.place_ties = list(dict.fromkeys(season.place_ties))
    season.board_ties = list(dict.fromkeys(season.board_ties))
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
        limits.check_room(len(others) + 1, limits.SEASONS)
        season.club = club
        season.save()
        club.note_change()
        return season


def remove_season(club: Club, season_id: int) -> None:
    with locked_club(club) as club:
        if club.seasons.filter(pk=season_id).delete()[0]:
            club.note_change()
