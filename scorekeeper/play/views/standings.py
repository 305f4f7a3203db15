"""The end screen, with ranks and transfers, and the evening's story."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from scorekeeper.common.chart import Series, line_chart
from scorekeeper.common.formats import money, signed
from scorekeeper.common.http import render_page
from scorekeeper.settling import Account, Settlement

from ..access import SessionVisit, session_view
from ..board.state import Board
from ..reports.statistics import records_of, running_totals
from ..roster import Roster
from ..settlement import settlement_of
from ..wording.hands import describe_payment


def _working(account: Account, roster: Roster) -> dict[str, Any]:
    """How an amount comes about: its terms, and the sum written out."""
    session = roster.session
    stake = money(session.stake_cents or 0, session.currency)
    points = _("Points: %(points)s × %(stake)s") % {
        "points": signed(account.points),
        "stake": stake,
    }
    terms = [(points, account.points_cents)] + [
        (label, cents)
        for label, cents in (
            (_("Evened out among those who played"), account.evening_out_cents),
            (_("Limit on losses"), account.cap_cents),
            (_("Paid for shared costs"), account.costs_paid_cents),
            (_("Share of the costs"), -account.costs_share_cents),
            (_("Rounding to coins"), account.rounding_cents),
        )
        if cents
    ]
    written = money(terms[0][1], session.currency) + "".join(
        f" {'−' if cents < 0 else '+'} {money(abs(cents), session.currency)}"
        for _label, cents in terms[1:]
    )
    total = money(account.balance_cents, session.currency)
    return {"terms": terms, "sum": f"{written} = {total}" if len(terms) > 1 else ""}


def _money_context(settlement: Settlement, roster: Roster, sent: QueryDict) -> dict[str, Any]:
    session, accounts = roster.session, settlement.accounts
    rows = {(t.payer, t.payee): f"debt-{t.payer}-{t.payee}" for t in settlement.transfers}
    places = {place.person.key: place for place in roster.ranking}
    # Somebody who paid for the wine and left before the first hand has money but no rank.
    keys = [*places, *(key for key, a in accounts.items() if key not in places and a.balance_cents)]
    return {
        "accounts": [
            {"person": roster[key], "place": places.get(key), "account": accounts[key]}
            | _working(accounts[key], roster)
            for key in keys
        ],
        "is_evened_out": any(account.evening_out_cents for account in accounts.values()),
        "transfers": [
            (rows[t.payer, t.payee], roster[t.payer], roster[t.payee], t)
            for t in settlement.transfers
        ],
        "failed_row": rows.get((sent.get("payer", ""), sent.get("payee", ""))),
        "is_settled": not any(t.remaining_cents for t in settlement.transfers),
        "costs": [(cost, roster[cost.payer]) for cost in session.costs.all()],
        "payments": [
            (payment, describe_payment(payment.payer, payment.payee, payment.cents, roster))
            for payment in session.payments.all()
        ],
    }


def standings_page(
    request: HttpRequest, visit: SessionVisit, status: int = 200, **extra: Any
) -> HttpResponse:
    settlement = settlement_of(visit.session)
    board = Board(visit.session)
    context = {
        "visit": visit,
        "session": visit.session,
        "ranking": board.roster.ranking,
        "undo": board.undo_strip(),
    }
    if settlement is not None:
        context |= _money_context(settlement, board.roster, request.POST)
    return render_page(request, "play/standings.html", context | extra, status)


@session_view("GET")
def standings(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    return standings_page(request, visit)


@session_view("GET")
def story(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    hands = list(visit.session.hands.whole())
    places = visit.roster.ranking
    keys = [place.person.key for place in places]
    running, records = running_totals(hands, keys), records_of(hands, keys)
    series = [Series(p.person.short, running[p.person.key], p.person.colour) for p in places]
    context = {
        "visit": visit,
        "chart": line_chart(series) if hands else None,
        "players": [(place, records[place.person.key]) for place in places],
    }
    return render_page(request, "play/story.html", context)
