"""The tab's pages, and recording and removing payments."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper.common.debt_wording import household_in_words
from scorekeeper.common.duplicate_payments import (
    MaybeRecorded,
    Overpaid,
    ask_about_payment,
    exact_answer,
    is_another,
)
from scorekeeper.common.http import paged, posted, see_other, submit
from scorekeeper.common.idempotency import guard_of
from scorekeeper.common.models import KEPT_IN_TRASH

from .. import services
from ..access import ClubVisit, club_view
from ..forms.tab import PaymentForm
from ..models import ORDER_PLAYED
from ..services.households import households_of
from ..services.members import member_of
from ..tab import Tab, row_of, tabs_of
from ..tab.accounts import due_seats
from .evenings import listed, recent_first

MOST_UNFINISHED = 10


@club_view("GET", "POST")
def tab(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if not visit.has_money:
        return see_other(visit.url)
    members = list(club.members.all())
    form = PaymentForm(posted(request), members)

    def save() -> str | HttpResponse:
        values = form.cleaned_data
        typed, currency = exact_answer(request) or values.get("amount"), values["currency"]
        payer, payee = values.get("payer"), values.get("payee")
        done = f"{request.path}#{'tab' if payer and payee else 'kitty'}-{quote(currency)}"
        try:
            services.add_payment(
                club,
                payer,
                payee,
                values["due"] if typed is None else typed,
                currency,
                guard_of(request),
                shown_due=values["due"],
                may_repeat=typed is None or is_another(request),
            )
        except (MaybeRecorded, Overpaid) as question:
            return ask_about_payment(request, question, done, typed, currency)
        return done

    def other_payment(tab: Tab) -> PaymentForm:
        refused = request.POST.get("currency") == tab.currency and "due" not in request.POST
        people = [account.member for account in tab.accounts if account.remaining_cents]
        initial = request.POST.dict() if refused else {}
        return PaymentForm(None, people, initial=initial, auto_id=f"{tab.currency}-%s")

    def show(status: int) -> HttpResponse:
        club.refresh_from_db(fields=["tab_version"])
        tabs = tabs_of(club)
        unfinished = recent_first(club).filter(currency__gt="", is_due=False, paid_elsewhere=False)
        payments = club.payments.filter(removed=False).select_related("payer", "payee").reverse()
        removed = club.payments.filter(removed_at__gt=timezone.now() - KEPT_IN_TRASH)
        sent = row_of(*(request.POST.get(name) for name in ("currency", "payer", "payee")))
        is_listed = "due" in request.POST and any(
            line.row == sent for tab in tabs for line in tab.lines + tab.kitty.lines
        )
        others = [other_payment(tab) for tab in tabs]
        shown = paged(request, payments)
        return visit.page(
            request,
            "tab",
            status,
            tabs=list(zip(tabs, others, strict=True)),
            error=" ".join(
                dict.fromkeys(str(text) for texts in form.errors.values() for text in texts)
            ),
            failed_row=sent if is_listed else None,
            has_failed_form=is_listed or any(other.initial for other in others),
            unfinished=listed(visit, unfinished[:MOST_UNFINISHED]),
            households=[household_in_words(home) for home in households_of(club)],
            page=shown,
            removed=removed.select_related("payer", "payee").order_by("-removed_at"),
            payments=[(payment, str(payment)) for payment in shown],
        )

    return submit(form, save, show)


@club_view("GET")
def statement(request: HttpRequest, visit: ClubVisit, member_id: int) -> HttpResponse:
    """The evenings behind one member's accounts."""
    if not visit.has_money:
        return see_other(visit.url)
    member = member_of(visit.club, member_id)
    seats = (
        due_seats(visit.club)
        .filter(member=member)
        .exclude(own_cents=0, kitty_cents=0, kitty_paid_cents=0)
        .select_related("evening__session", "settles_through")
        .defer("rates", "evening__contests", "evening__ratings_before")
        .order_by(*(f"-evening__{name}" for name in ORDER_PLAYED))
    )
    shown = paged(request, seats)
    rows = [(seat, visit.sheet_url(seat.evening)) for seat in shown if seat.evening.session]
    return visit.page(request, "statement", member=member, page=shown, rows=rows)


@club_view("POST")
def remove_payment(request: HttpRequest, visit: ClubVisit, number: int) -> HttpResponse:
    services.remove_payment(visit.club, number)
    return see_other(visit.page_url("clubs:tab") + "#payments")


@club_view("POST")
def restore_payment(request: HttpRequest, visit: ClubVisit, number: int) -> HttpResponse:
    services.restore_payment(visit.club, number)
    return see_other(visit.page_url("clubs:tab") + "#payments")
