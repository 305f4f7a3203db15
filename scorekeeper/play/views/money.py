"""Shared costs, and marking transfers as paid."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.formats import read_amount
from scorekeeper.common.http import posted, render_page, see_other, submit, whole_number
from scorekeeper.common.idempotency import guard_of

from .. import services
from ..access import SessionVisit, session_view
from ..forms.cost import CostForm
from .standings import standings_page


@session_view("GET", "POST", keeper=True)
def cost(request: HttpRequest, visit: SessionVisit, uid: str | None = None) -> HttpResponse:
    session, done = visit.session, visit.page_url("play:standings")
    if session.stake_cents is None:
        return see_other(done)
    if uid is not None and "remove" in request.POST:
        services.remove_cost(session, uid, guard_of(request))
        return see_other(done)
    stored = session.costs.filter(uid=uid).first()
    if uid is not None and stored is None:
        raise Missing
    form = CostForm(posted(request), visit.roster, stored)

    def save() -> str:
        services.save_cost(session, form.cost, guard_of(request), uid=uid)
        return done

    context = {"visit": visit, "form": form, "cost": stored}
    return submit(form, save, partial(render_page, request, "play/cost.html", context))


@session_view("POST")
def payments(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    data, guard = request.POST, guard_of(request)
    payer, payee = data.get("payer", ""), data.get("payee", "")
    try:
        if data.get("remove", "").isalnum():
            services.remove_payment(visit.session, data.get("remove", ""), guard)
        else:
            cents = whole_number(data.get("cents")) or read_amount(data.get("amount", ""), "amount")
            services.add_payment(visit.session, payer, payee, cents, guard)
    except Refused as refusal:
        failed = {"payer": payer, "payee": payee, "amount": data.get("amount", "")}
        return standings_page(request, visit, refusal.status, refusal=refusal, failed=failed)
    return see_other(visit.page_url("play:standings"))
