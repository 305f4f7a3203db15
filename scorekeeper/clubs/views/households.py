"""Choosing the members who pay as one."""

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.debt_wording import household_in_words
from scorekeeper.common.http import posted, see_other, whole_number

from .. import services
from ..access import ClubVisit, club_view, needs_money
from ..forms.tab import CoupleForm
from ..services.households import households_of


@club_view("GET", "POST", keeper=True)
@needs_money
def couples(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club, done = visit.club, visit.page_url("clubs:tab")
    if "split" in request.POST:
        services.split_household(club, whole_number(request.POST.get("split")) or 0)
        return see_other(done)
    form = CoupleForm(posted(request), list(club.members.all()))
    homes = [(home[0].pk, household_in_words(home)) for home in households_of(club)]

    def save() -> str:
        services.join_households(club, form.cleaned_data["head"], form.cleaned_data["other"])
        return done

    return visit.form_page(request, "couples", form, save, households=homes)
