"""A made-up club, for trying the app."""

from datetime import timedelta

from django.utils import timezone

from scorekeeper.drawing import Lots
from scorekeeper.play import services as play
from scorekeeper.play.services.sample import PLAYERS, play_by_lot
from scorekeeper.play.session_data import SessionData
from scorekeeper.ranking import PRESETS

from ..models import Club, Season
from .clubs import Defaults, create_club
from .evenings import add_evening
from .seasons import save_season

MEMBERS = (*PLAYERS, "Gina", "Ivo", "Lia", "Marco")
NIGHTS, HANDS = 4, 8


def sample_club(name: str, season_name: str, time_zone: str) -> Club:
    """A league with two tables on each of the last few weeks' nights."""
    club = create_club(Defaults(name, time_zone=time_zone), MEMBERS)
    now, lots = timezone.now(), Lots(name)
    first, last = now - timedelta(weeks=NIGHTS + 1), now + timedelta(weeks=8)
    season = Season(name=season_name, starts_on=first.date(), ends_on=last.date())
    season.formula = PRESETS["five_to_one"]
    save_season(club, season)
    for weeks in range(NIGHTS, 0, -1):
        people, start = lots.shuffled(MEMBERS), now - timedelta(weeks=weeks)
        for table in (people[:5], people[5:]):
            data = SessionData(club.variant, tuple(table), time_zone=time_zone, started_at=start)
            session = play_by_lot(play.store_session(data), HANDS, lots)
            add_evening(club, play.end_session(session).session)
    return club
