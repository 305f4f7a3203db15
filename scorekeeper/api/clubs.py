"""The routes under /api/v1/club/."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field

from scorekeeper.clubs.access import ClubVisit
from scorekeeper.clubs.results.choices import BoardChoice, period_of
from scorekeeper.clubs.results.leaderboards import variants_in
from scorekeeper.clubs.results.refresh import for_reading
from scorekeeper.common.errors import Refused
from scorekeeper.common.names import NAME_LENGTH, fold
from scorekeeper.common.numbers import as_text

from .answers import Error
from .credentials import ClubLink

router = Router(auth=ClubLink())
SeasonName = Annotated[
    str | None, Query(description="A season's name. Without it, the running season or all time.")
]


class ClubStanding(BaseModel):
    place: int | None = Field(description="Null below the minimum of hands.")
    name: str
    score: str = Field(description="An exact decimal.")


class ClubStandings(BaseModel):
    standings: list[ClubStanding]
    behind: bool = Field(
        default=False, description="Only given while the server cannot count the latest hands."
    )


@router.get(
    "/standings",
    response={200: ClubStandings} | dict.fromkeys((401, 404, 422, 429, 503), Error),
    exclude_defaults=True,
)
def read_club_standings(request: HttpRequest, season: SeasonName = None) -> ClubStandings:
    visit: ClubVisit = request.auth  # type: ignore[attr-defined]
    club = for_reading(visit.club)
    periods = {fold(each.name): period_of(each) for each in club.seasons.all()}
    if season and fold(season) not in periods:
        message = _("The club has no season called “%(name)s”.") % {"name": season[:NAME_LENGTH]}
        raise Refused("unknown_season", message, "season")
    boards = BoardChoice(club, {"period": periods.get(fold(season or ""), "")}).boards
    # By total, each payout family has a board. The usual game's is the one that is meant.
    boards.sort(key=lambda board: club.variant not in variants_in(board.selection))
    return ClubStandings(
        standings=[
            ClubStanding(place=row.rank, name=row.member.name, score=as_text(row.score))
            for row in (boards[0].rows if boards else ())
        ],
        behind=club.is_behind,
    )
