"""From rows of points to each person's balance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from .plan import plan_transfers
from .records import Account, Cost, Payment, Round, Settlement, Terms
from .rounding import round_to_coins


def settle(
    people: Sequence[str],
    rounds: Iterable[Round],
    terms: Terms,
    costs: Iterable[Cost] = (),
    payments: Sequence[Payment] = (),
) -> Settlement:
    """Work out everybody's balance and the transfers that clear them.

    `people` are in seat order, which breaks ties in rounding. Naming anyone else as a sharer,
    payer or payee is a ValueError.
    """
    points, means = _add_up(rounds)
    paid: Counter[str] = Counter()
    shares: Counter[str] = Counter()
    for cost in costs:
        paid[cost.payer] += cost.cents
        shares.update(share_cost(cost.cents, cost.sharers))
    sent: Counter[str] = Counter()
    received: Counter[str] = Counter()
    for payment in payments:
        sent[payment.payer] += payment.cents
        received[payment.payee] += payment.cents
    if strangers := {*points, *paid, *shares, *sent, *received}.difference(people):
        raise ValueError(f"Not among the people to settle: {', '.join(sorted(strangers))}.")

    cards = {who: terms.stake_cents * (points[who] - means[who]) for who in people}
    capped = _cap_losses(cards, terms.cap_cents)
    net_costs = {who: paid[who] - shares[who] for who in people}
    balances = round_to_coins(capped, terms.coin_cents, net_costs, terms.cap_cents)
    cards_cents, capped_cents = round_to_coins(cards), round_to_coins(capped)
    accounts = {
        who: Account(
            points=points[who],
            points_cents=terms.stake_cents * points[who],
            evening_out_cents=cards_cents[who] - terms.stake_cents * points[who],
            cap_cents=capped_cents[who] - cards_cents[who],
            costs_paid_cents=paid[who],
            costs_share_cents=shares[who],
            rounding_cents=balances[who] - capped_cents[who] - net_costs[who],
            balance_cents=balances[who],
            sent_cents=sent[who],
            received_cents=received[who],
            remaining_cents=balances[who] + sent[who] - received[who],
        )
        for who in people
    }
    return Settlement(accounts, *plan_transfers(balances, payments))


def share_cost(cents: int, sharers: Sequence[str]) -> dict[str, int]:
    """Split a cost equally; the first sharers carry the odd cents."""
    distinct = dict.fromkeys(sharers)
    if not distinct:
        raise ValueError("A cost needs somebody to share it.")
    share, odd_cents = divmod(cents, len(distinct))
    return {who: share + (place < odd_cents) for place, who in enumerate(distinct)}


def _add_up(rounds: Iterable[Round]) -> tuple[Counter[str], defaultdict[str, Fraction]]:
    """Each person's points, and the sum of the mean payouts of the rows that they played."""
    points: Counter[str] = Counter()
    # Fractions are slow, so rows played by the same people are summed before dividing.
    pots: Counter[tuple[str, ...]] = Counter()
    for row in rounds:
        pot = 0
        for who in row.sharers:
            payout = row.payouts.get(who, 0)
            points[who] += payout
            pot += payout
        pots[row.sharers] += pot
    means: defaultdict[str, Fraction] = defaultdict(Fraction)
    for sharers, pot in pots.items():
        for who in sharers:
            means[who] += Fraction(pot, len(sharers))
    return points, means


def _cap_losses(cards: Mapping[str, Fraction], cap: int | None) -> Mapping[str, Fraction]:
    """Forgive losses beyond the cap; the winners give that up in proportion to their winnings."""
    winnings = sum(amount for amount in cards.values() if amount > 0)
    if cap is None or not winnings:
        return cards
    losses = {who: max(amount, Fraction(-cap)) for who, amount in cards.items() if amount <= 0}
    kept = Fraction(-sum(losses.values()), winnings)
    return {who: losses.get(who, amount * kept) for who, amount in cards.items()}
