"""Adding, changing and removing seasons."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper.common.errors import or_missing
from scorekeeper.common.http import posted, see_other
from scorekeeper.ranking import PRESETS

from .. import services
from ..access import ClubVisit, club_view, clubs_only
from ..forms.seasons import SeasonForm
from ..models import Club, Season
from ..results.choices import period_of


def _suggested(club: Club) -> Season:
    today = timezone.localdate()
    season = Season(
        name=str(today.year),
        starts_on=today.replace(month=1, day=1),
        ends_on=today.replace(month=12, day=31),
        min_hands=club.min_hands,
    )
    season.formula = PRESETS["five_to_one"]
    return season


@club_view("GET", "POST", keeper=True)
@clubs_only
def season(request: HttpRequest, visit: ClubVisit, season_id: int | None = None) -> HttpResponse:
    club = visit.club
    if season_id is not None and "remove" in request.POST:
        services.remove_season(club, season_id)
        return see_other(visit.page_url("clubs:seasons"))
    stored = club.seasons.filter(pk=season_id or 0)
    shown = _suggested(club) if season_id is None else or_missing(stored.first())
    form = SeasonForm(posted(request), shown)

    def save() -> str:
        return f"{visit.url}?period={period_of(services.save_season(club, form.season))}"

    return visit.form_page(request, "seasons", form, save, season=shown, seasons=club.seasons.all())
