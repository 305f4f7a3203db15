"""The tab's page, and recording and removing payments."""

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import posted, see_other, submit
from scorekeeper.common.idempotency import guard_of

from .. import services
from ..access import ClubVisit, club_view
from ..forms import PaymentForm
from ..tab import Debt, Tab, tabs_of
from .evenings import listed, recent_first
from .pages import page, paged

MOST_UNFINISHED = 10


def _is_part_of(request: HttpRequest, tab: Tab, debt: Debt) -> bool:
    """Whether the request tried to pay a part of this debt."""
    sent = [request.POST.get(name) for name in ("currency", "payer", "payee", "in_full")]
    return "due" in request.POST and sent == [
        tab.currency,
        str(debt.payer.pk),
        str(debt.payee.pk),
        None,
    ]


@club_view("GET", "POST")
def tab(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if not visit.has_money:
        return see_other(visit.url)
    members = list(club.members.all())
    form = PaymentForm(posted(request), members)

    def save() -> str:
        values = form.cleaned_data
        services.add_payment(
            club,
            values["payer"],
            values["payee"],
            values.get("amount", values["due"]),
            values["currency"],
            guard_of(request),
            shown_due=values["due"],
        )
        return request.path

    def other_payment(tab: Tab) -> PaymentForm:
        refused = request.POST.get("currency") == tab.currency and "due" not in request.POST
        people = [account.member for account in tab.accounts if account.remaining_cents]
        initial = request.POST.dict() if refused else {}
        return PaymentForm(None, people, initial=initial, auto_id=f"{tab.currency}-%s")

    def show(status: int) -> HttpResponse:
        club.refresh_from_db(fields=["payments_made"])
        tabs = tabs_of(club)
        unfinished = recent_first(club).filter(currency__gt="", is_due=False, paid_elsewhere=False)
        payments = club.payments.filter(removed=False).select_related("payer", "payee").reverse()
        return page(
            request,
            visit,
            "tab",
            status,
            tabs=[(tab, other_payment(tab)) for tab in tabs],
            errors=[message for messages in form.errors.values() for message in messages],
            tried=next(
                (d for tab in tabs for d in tab.debts if _is_part_of(request, tab, d)), None
            ),
            unfinished=listed(visit, unfinished[:MOST_UNFINISHED]),
            page=paged(request, payments),
        )

    return submit(form, save, show)


@club_view("POST")
def remove_payment(request: HttpRequest, visit: ClubVisit, number: int) -> HttpResponse:
    services.remove_payment(visit.club, number)
    return see_other(visit.page_url("clubs:tab"))
