"""Shared costs, and marking transfers as paid."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from .. import limits, services
from ..access import Visit, session_view
from ..errors import Missing, Refused
from ..evening import SharedCost
from ..forms.base import AmountField, Form
from ..models import Cost
from ..replies import guard_of, see_other, status_of, whole_number
from ..roster import Roster
from ..words import read_amount, typed_amount
from .standings import standings_page


class CostForm(Form):
    """Offers everybody who ever sat at the table, so that an edit keeps those who have left."""

    label = forms.CharField(label=_("What for"), required=False, max_length=limits.TITLE_LENGTH)
    amount = AmountField(label=_("Amount"))

    def __init__(self, data: QueryDict | None, roster: Roster, cost: Cost | None) -> None:
        initial = {"sharers": roster.session.seats}
        if cost is not None:
            initial = {"label": cost.label, "amount": typed_amount(cost.cents)}
            initial |= {"payer": cost.payer, "sharers": cost.sharers}
        super().__init__(data, initial=initial)
        people = [(person.key, person.name) for person in roster.people]
        self.fields["payer"] = forms.ChoiceField(
            label=_("Who paid"), choices=people, widget=forms.RadioSelect
        )
        self.fields["sharers"] = forms.MultipleChoiceField(
            label=_("Who shares it"), choices=people, widget=forms.CheckboxSelectMultiple
        )

    @property
    def cost(self) -> SharedCost:
        values = self.cleaned_data
        return SharedCost(values["label"], values["payer"], values["amount"], (*values["sharers"],))


@session_view("GET", "POST", keeper=True)
def cost(request: HttpRequest, visit: Visit, uid: str | None = None) -> HttpResponse:
    session, done = visit.session, f"{visit.url}standings/"
    if session.stake_cents is None:
        return see_other(done)
    if uid is not None and "remove" in request.POST:
        services.remove_cost(session, uid, guard_of(request))
        return see_other(done)
    stored = session.costs.filter(uid=uid).first()
    if uid is not None and stored is None:
        raise Missing
    form = CostForm(request.POST if request.method == "POST" else None, visit.roster, stored)
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            services.save_cost(session, form.cost, guard_of(request), uid=uid)
            return see_other(done)
        except Refused as refusal:
            form.refuse(refusal)
            status = status_of(refusal)
    context = {"visit": visit, "form": form, "cost": stored}
    return render(request, "play/cost.html", context, status=status)


@session_view("POST")
def payments(request: HttpRequest, visit: Visit) -> HttpResponse:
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
        return standings_page(request, visit, status_of(refusal), refusal=refusal, failed=failed)
    return see_other(f"{visit.url}standings/")
