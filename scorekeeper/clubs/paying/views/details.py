"""How people like to be paid: the list with its history, and one person's form."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Stale, or_missing
from scorekeeper.common.http import paged, posted, render_page, see_other, submit
from scorekeeper.common.idempotency import Guard, guard_of
from scorekeeper.play.access import SessionVisit, session_view

from ...access import ClubVisit, club_view, needs_money
from ...models import PaymentDetailsChange
from ...services.members import member_of
from ..details import Details, version_of
from ..forms import DetailsForm
from ..payees import Payee, earlier_details, payees_at, payees_in
from ..services import refusal_at_table, save_details, save_players_details
from .frames import club_frame, may_note_at, organisers_visit, table_frame


def _list(request: HttpRequest, payees: Sequence[Payee], **context: Any) -> HttpResponse:
    members = [payee.member for payee in payees if payee.member]
    changes = PaymentDetailsChange.objects.filter(member__in=members).select_related("member")
    page = paged(request, changes.order_by("-made_at", "-pk"))
    context |= {"payees": payees, "page": page}
    return render_page(request, "clubs/paying/payees.html", context)


def _form(
    request: HttpRequest, payee: Payee, store: Callable[[Details, Guard], None], **context: Any
) -> HttpResponse:
    form = DetailsForm(posted(request), initial=payee.details)

    def save() -> str:
        store(form.cleaned_data, guard_of(request))
        return f"{context['list_url']}#payee-{payee.id}"

    def show(status: int) -> HttpResponse:
        # The version that was posted stays until the keeper has been shown the other change.
        is_stale = status == Stale.status
        seen = None if is_stale else guard_of(request).seen
        context.update(
            form=form,
            payee=payee,
            is_stale=is_stale,
            seen=version_of(payee.details) if seen is None else seen,
            earlier={} if payee.details or form.is_bound else earlier_details(request, payee.name),
        )
        return render_page(request, "clubs/paying/payee.html", context, status)

    return submit(form, save, show)


@club_view("GET")
@needs_money
def payees(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    return _list(request, payees_in(visit.club), may_note=visit.is_keeper, **club_frame(visit))


@session_view("GET")
def payees_at_table(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    return _list(
        request,
        payees_at(visit),
        may_note=may_note_at(request, visit),
        refusal=refusal_at_table(visit.session),
        **table_frame(visit),
    )


@club_view("GET", "POST", keeper=True)
@needs_money
def payee(request: HttpRequest, visit: ClubVisit, member_id: int) -> HttpResponse:
    def store(typed: Details, guard: Guard) -> None:
        save_details(visit.club, member_id, typed, guard)

    return _form(request, Payee.of(member_of(visit.club, member_id)), store, **club_frame(visit))


@session_view("GET", "POST", keeper=True)
def payee_at_table(request: HttpRequest, visit: SessionVisit, payee_id: str) -> HttpResponse:
    found = or_missing(next((each for each in payees_at(visit) if each.id == payee_id), None))
    member = found.member
    if request.method != "POST" and (refusal := refusal_at_table(visit.session)):
        if member and (held := organisers_visit(request, visit)):
            return see_other(held.page_url("clubs:payee", member.pk))
        raise refusal

    def store(typed: Details, guard: Guard) -> None:
        if member:
            save_details(member.club, member.pk, typed, guard, noted_at=visit.session)
        else:
            save_players_details(visit.session, payee_id, typed, guard)

    return _form(request, found, store, **table_frame(visit))
