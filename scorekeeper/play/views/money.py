"""Shared costs, and marking transfers as paid."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.formats import read_amount
from scorekeeper.common.http import posted, render_page, see_other, submit, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.common.repeats import MaybeRecorded, ask, is_another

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
    context = {"visit": visit, "form": form, "cost": stored}

    def save() -> str | HttpResponse:
        guard = guard_of(request)
        try:
            services.save_cost(session, form.cost, guard, uid=uid, is_another=is_another(request))
        except MaybeRecorded as doubt:
            mine = {"cost": form.cost, "payer": visit.roster[form.cost.payer], "session": session}
            return ask(request, doubt, "play/repeated_cost.html", context | mine | {"back": done})
        return done

    return submit(form, save, partial(render_page, request, "play/cost.html", context))


@session_view("POST")
def payments(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session, data, guard = visit.session, request.POST, guard_of(request)
    done = visit.page_url("play:standings") + "#transfers"
    # A typed amount holds, whichever button sent it.
    whole = None if data.get("amount", "").strip() else whole_number(data.get("cents"))
    try:
        if data.get("remove", "").isalnum():
            services.remove_payment(session, data.get("remove", ""), guard)
        else:
            cents = whole or read_amount(data.get("amount", ""), "amount")
            payer, payee = data.get("payer", ""), data.get("payee", "")
            may_repeat = bool(whole) or is_another(request)
            services.add_payment(session, payer, payee, cents, guard, may_repeat=may_repeat)
    except MaybeRecorded as doubt:
        context = {"back": done, "cents": None if whole else cents, "currency": session.currency}
        return ask(request, doubt, "common/repeated_payment.html", context)
    except Refused as refusal:
        if session.stake_cents is None:
            raise  # the standings have no place for money, nor for this message
        return standings_page(request, visit, refusal.status, error=refusal.message)
    return see_other(done)


@session_view("GET")
def tab(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    return standings_page(request, visit)
