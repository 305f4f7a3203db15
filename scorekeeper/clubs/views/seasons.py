"""Adding, changing and removing seasons."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper.common.errors import Missing
from scorekeeper.common.http import posted, see_other, submit

from .. import services
from ..access import ClubVisit, club_view
from ..forms.seasons import SeasonForm
from ..models import Club, Season
from .pages import page

USUAL_PLACE_POINTS = [5, 4, 3, 2, 1]


def _suggested(club: Club) -> Season:
    today = timezone.localdate()
    return Season(
        name=str(today.year),
        starts_on=today.replace(month=1, day=1),
        ends_on=today.replace(month=12, day=31),
        min_hands=club.min_hands,
        place_points=USUAL_PLACE_POINTS,
    )


@club_view("GET", "POST", keeper=True)
def season(request: HttpRequest, visit: ClubVisit, season_id: int | None = None) -> HttpResponse:
    club = visit.club
    if season_id is not None and "remove" in request.POST:
        services.remove_season(club, season_id)
        return see_other(visit.page_url("clubs:seasons"))
    shown = _suggested(club) if season_id is None else club.seasons.filter(pk=season_id).first()
    if shown is None:
        raise Missing
    form = SeasonForm(posted(request), shown)
    context = {"form": form, "season": shown, "seasons": club.seasons.all()}
    return submit(
        form,
        lambda: f"{visit.url}?period=season-{services.save_season(club, form.season).pk}",
        lambda status: page(request, visit, "seasons", status, **context),
    )
