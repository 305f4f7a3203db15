"""Transfers that stay put while people pay them, without storing a plan."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .records import Payment, Transfer
from .transfers import fewest_transfers


def plan_transfers(
    balances: Mapping[str, int], payments: Sequence[Payment] = ()
) -> tuple[tuple[Transfer, ...], tuple[Payment, ...]]:
    """Return the transfers, with what has been paid on each, and the earlier payments.

    `payments` are oldest first. As few of them as possible count as earlier: they move the
    balances, and every later one fits a transfer of the plan for the moved balances. Paying a
    listed transfer therefore changes no other. A payment that moves no money is ignored.
    """
    payments = [p for p in payments if p.cents and p.payer != p.payee]
    owed = Counter(balances)
    for payment in payments:
        _apply(owed, payment, 1)
    first_hope = _first_hopeful_split(owed, payments)

    paid: Counter[tuple[str, str]] = Counter()
    for payment in payments[first_hope:]:
        _apply(owed, payment, -1)
        paid[payment.payer, payment.payee] += payment.cents
    split = first_hope
    while True:
        plan = {(t.payer, t.payee): t for t in fewest_transfers(owed)}
        if all(pair in plan and cents <= plan[pair].cents for pair, cents in (+paid).items()):
            transfers = tuple(replace(t, paid_cents=paid[pair]) for pair, t in plan.items())
            return transfers, tuple(payments[:split])
        payment = payments[split]
        _apply(owed, payment, 1)
        paid[payment.payer, payment.payee] -= payment.cents
        split += 1


def _apply(owed: Counter[str], payment: Payment, direction: int) -> None:
    owed[payment.payer] += direction * payment.cents
    owed[payment.payee] -= direction * payment.cents


def _first_hopeful_split(remaining: Mapping[str, int], payments: Sequence[Payment]) -> int:
    """Where the last run of payments starts that any plan could hold.

    In a plan nobody both pays and receives, and nobody pays or receives more than is due.
    """
    payers, payees = set(), set()
    for place in reversed(range(len(payments))):
        payer, payee = payments[place].payer, payments[place].payee
        if payer in payees or payee in payers or remaining[payer] > 0 or remaining[payee] < 0:
            return place + 1
        payers.add(payer)
        payees.add(payee)
    return 0
