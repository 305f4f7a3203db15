"""The Money tab, and marking its transfers as paid."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from scorekeeper.common.debt_wording import (
    household_in_words,
    payment_in_words,
    transfer_in_words,
)
from scorekeeper.common.duplicate_payments import (
    MaybeRecorded,
    Overpaid,
    ask_about_payment,
    exact_answer,
    is_another,
)
from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import joined, read_amount
from scorekeeper.common.http import see_other, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.settling import KITTY, Transfer

from .. import services
from ..access import SessionVisit, session_view
from ..board.me import my_player
from ..board.state import Board
from ..models import Payment
from ..reports.drinks import buyers, usual_losers
from ..reports.money_statement import MoneyStatement
from ..reports.unpaid import unpaid_before
from ..roster import Person, Roster
from ..wording import money as wording


@dataclass(frozen=True)
class Debt:
    row: str  # its id on the page
    transfer: Transfer
    sentence: str
    people: list[Person]
    also_for: str  # the others of either household
    is_mine: bool


def _row(payer: str, payee: str) -> str:
    return f"debt-{payer or 'kitty'}-{payee or 'kitty'}"


def _debts(transfers: Iterable[Transfer], roster: Roster, me: Person | None) -> list[Debt]:
    debts = []
    for transfer in transfers:
        keys = [key for key in (transfer.payer, transfer.payee) if key != KITTY]
        homes = [wording.household_of(roster.session, key) for key in keys]
        debts.append(
            Debt(
                _row(transfer.payer, transfer.payee),
                transfer,
                transfer_in_words(roster.player(transfer.payer), roster.player(transfer.payee)),
                roster.each(keys),
                joined(roster[key].name for home in homes for key in home[1:]),
                is_mine=me is not None and any(me.key in home for home in homes),
            )
        )
    return debts


def _payment(payment: Payment, statement: MoneyStatement) -> str:
    payer, payee = statement.roster.player(payment.payer), statement.roster.player(payment.payee)
    return payment_in_words(payer, payee, statement.money(payment.cents))


def _settled(statement: MoneyStatement, me: Person | None, sent: str) -> dict[str, Any]:
    if (settlement := statement.settlement) is None:
        return {}
    roster = statement.roster
    debts = _debts(settlement.transfers, roster, me)
    kitty_debts = _debts(settlement.kitty_transfers, roster, me)
    return {
        "debts": debts,
        "kitty_debts": kitty_debts,
        "unpaid": sum(bool(debt.transfer.remaining_cents) for debt in debts),
        "is_on_tab": statement.session.on_tab and bool(settlement.unpaid),
        "to_go": len(wording.open_transfers(settlement, statement.session)),
        "failed_row": sent if any(debt.row == sent for debt in debts + kitty_debts) else None,
        "mine": me and statement.for_person(me.key),
        "my_debts": me and wording.my_debts(settlement, roster, me.key),
    }


def _drinks(roster: Roster) -> dict[str, Any]:
    if not roster.session.for_drinks:
        return {}
    losers = usual_losers(roster.session)
    people = buyers(roster, losers)
    return {
        "buyers": people,
        "buyers_names": joined(p.name for p in people),
        "last_places": wording.last_places_in_words(losers),
    }


def _page(
    request: HttpRequest, visit: SessionVisit, refusal: Refused | None = None
) -> HttpResponse:
    session, roster = visit.session, visit.roster
    statement, me = MoneyStatement(roster), my_player(request, roster)
    context = {
        "session": session,
        "here": "money",
        "me": me,
        "statement": statement,
        "earlier": unpaid_before(request, session),
        "payments": [(p.uid, _payment(p, statement)) for p in session.payments.all()],
        "households": [household_in_words(roster.each(home)) for home in session.households],
        "undo": Board(session).undo_bar() if visit.is_keeper else "",
        "error": refusal and refusal.message,
    }
    sent = _row(request.POST.get("payer", ""), request.POST.get("payee", ""))
    context |= _settled(statement, me, sent) | _drinks(roster)
    return visit.page(request, "money/tab", refusal.status if refusal else 200, **context)


@session_view("GET")
def tab(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    return _page(request, visit)


@session_view("POST")
def payments(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session, data, guard = visit.session, request.POST, guard_of(request)
    if "remove" not in data and not ("payer" in data and "payee" in data):
        return HttpResponseBadRequest()  # or the one who is missing would be the kitty
    payer, payee = data.get("payer", ""), data.get("payee", "")
    part = "payments" if "remove" in data else "kitty" if KITTY in (payer, payee) else "transfers"
    done = f"{visit.page_url('play:money')}#{part}"
    # A typed amount holds, whichever button sent it.
    whole = None if data.get("amount", "").strip() else whole_number(data.get("cents"))
    try:
        if data.get("remove", "").isalnum():
            services.remove_payment(session, data.get("remove", ""), guard)
        else:
            cents = (
                exact_answer(request)
                or whole
                or read_amount(data.get("amount", ""), "amount", session.currency)
            )
            services.add_payment(
                session,
                payer,
                payee,
                cents,
                guard,
                may_repeat=bool(whole) or is_another(request),
                may_exceed=guard.seen is None or "excess" in data,
            )
    except (MaybeRecorded, Overpaid) as doubt:
        typed = None if whole else cents
        return ask_about_payment(request, doubt, done, typed, session.currency, may_exceed=True)
    except Refused as refusal:
        return _page(request, visit, refusal)
    return see_other(done)
