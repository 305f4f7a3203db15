"""The forms for shared costs and for households."""

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.debt_wording import household_in_words
from scorekeeper.common.duplicate_payments import MaybeRecorded, ask, is_another
from scorekeeper.common.errors import Missing
from scorekeeper.common.http import posted, see_other
from scorekeeper.common.idempotency import guard_of

from .. import services
from ..access import SessionVisit, session_view
from ..forms.cost import CostForm
from ..forms.couple import CoupleForm


@session_view("GET", "POST", keeper=True)
def cost(request: HttpRequest, visit: SessionVisit, uid: str | None = None) -> HttpResponse:
    session, done = visit.session, visit.page_url("play:money")
    if uid is not None and "remove" in request.POST:
        services.remove_cost(session, uid, guard_of(request))
        return see_other(done)
    stored = session.costs.filter(uid=uid).first()
    if uid is not None and stored is None:
        raise Missing
    form = CostForm(posted(request), visit.roster, stored)

    def save() -> str | HttpResponse:
        guard = guard_of(request)
        try:
            services.save_cost(session, form.cost, guard, uid=uid, is_another=is_another(request))
        except MaybeRecorded as doubt:
            mine = {"cost": form.cost, "payer": visit.roster[form.cost.payer], "back": done}
            return ask(
                request, doubt, "play/repeated_cost.html", {"visit": visit, "form": form} | mine
            )
        return done

    return visit.form_page(request, "cost", form, save, cost=stored)


@session_view("GET", "POST", keeper=True)
def couples(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session, roster, done = visit.session, visit.roster, visit.page_url("play:money")
    if "split" in request.POST:
        services.split_household(session, request.POST.get("split", ""), guard_of(request))
        return see_other(done)
    form = CoupleForm(posted(request), roster)
    homes = [(home[0], household_in_words(roster.each(home))) for home in session.households]

    def save() -> str:
        head, other = form.cleaned_data["head"], form.cleaned_data["other"]
        services.join_households(session, head, other, guard_of(request))
        return done

    return visit.form_page(request, "money/couples", form, save, households=homes)
