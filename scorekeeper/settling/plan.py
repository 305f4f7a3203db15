"""Plans transfers that do not change while people pay them, without storing the plan."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .records import Payment, Transfer
from .transfers import find_transfers

# Trying a split means computing a plan, so those in the middle of a long list are skipped.
TRIED_AT_EACH_END = 50

Pair = tuple[str, str]


def plan_transfers(
    balances: Mapping[str, int], payments: Sequence[Payment] = ()
) -> tuple[tuple[Transfer, ...], tuple[Payment, ...]]:
    """Return the transfers, with what has been paid on each, and the earlier payments.

    `payments` are oldest first, and are split in two. The earlier ones only change the balances.
    Each later one must fit a transfer in the plan for those balances. The split is as early as
    possible, so paying a listed transfer changes no other. A payment of 0 is ignored.

    The split is later than necessary only if more than `TRIED_AT_EACH_END` payments that fit some
    other plan are followed by more than that many that fit this one.
    """
    payments = [p for p in payments if p.cents and p.payer != p.payee]
    remaining = Counter(balances)
    for payment in payments:
        _apply(remaining, payment, 1)
    split = first_split = _first_possible_split(remaining, payments)

    owed = remaining.copy()
    paid: Counter[Pair] = Counter()
    for payment in payments[first_split:]:
        _apply(owed, payment, -1)
        paid[payment.payer, payment.payee] += payment.cents
    while True:
        is_tried = min(split - first_split, len(payments) - split) <= TRIED_AT_EACH_END
        if is_tried and (transfers := _plan_holding(paid, owed, remaining)) is not None:
            return transfers, tuple(payments[:split])
        payment = payments[split]
        _apply(owed, payment, 1)
        paid[payment.payer, payment.payee] -= payment.cents
        split += 1


def _plan_holding(
    paid: Counter[Pair], owed: Mapping[str, int], remaining: Counter[str]
) -> tuple[Transfer, ...] | None:
    """The plan for `owed`, if all that is `paid` fits it. `remaining` is `owed` after that.

    Money paid outside the plan leaves somebody with less to settle than the plan still asks of
    them, which usually shows within its first few transfers.
    """
    unplanned = remaining.copy()
    transfers = []
    for found in find_transfers(owed):
        transfer = replace(found, paid_cents=paid[found.payer, found.payee])
        unplanned[found.payer] += transfer.remaining_cents
        unplanned[found.payee] -= transfer.remaining_cents
        if min(transfer.remaining_cents, -unplanned[found.payer], unplanned[found.payee]) < 0:
            return None
        transfers.append(transfer)
    if any(unplanned.values()):
        return None
    seats = {who: seat for seat, who in enumerate(owed)}
    return tuple(sorted(transfers, key=lambda t: (seats[t.payer], seats[t.payee])))


def _apply(owed: Counter[str], payment: Payment, direction: int) -> None:
    owed[payment.payer] += direction * payment.cents
    owed[payment.payee] -= direction * payment.cents


def _first_possible_split(remaining: Mapping[str, int], payments: Sequence[Payment]) -> int:
    """The earliest index from which all the payments could be part of one plan.

    In a plan nobody both pays and receives, nobody pays or receives more than is due, and no
    transfers form a ring.
    """
    payers, payees, pairs = set(), set(), set()
    linked: dict[str, set[str]] = {}
    for place in reversed(range(len(payments))):
        pair = payer, payee = payments[place].payer, payments[place].payee
        if pair in pairs:
            continue
        if payer in payees or payee in payers or remaining[payer] > 0 or remaining[payee] < 0:
            return place + 1
        if payee in linked.get(payer, ()):
            return place + 1
        group = linked.get(payer, {payer}) | linked.get(payee, {payee})
        linked |= dict.fromkeys(group, group)
        payers.add(payer)
        payees.add(payee)
        pairs.add(pair)
    return 0
