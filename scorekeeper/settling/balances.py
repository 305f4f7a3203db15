"""From rows of points to each person's balance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from .kitty import kitty_transfers
from .plan import plan_transfers
from .records import KITTY, Account, Cost, Payment, Round, Settlement, Terms, Transfer
from .rounding import round_to_coins
from .shares import apportion, last_places, share_cost


def settle(
    people: Sequence[str],
    rounds: Iterable[Round],
    terms: Terms,
    costs: Iterable[Cost] = (),
    payments: Sequence[Payment] = (),
    *,
    standings: Mapping[str, int] | None = None,
    households: Iterable[Sequence[str]] = (),
) -> Settlement:
    """Work out everybody's balance and the transfers that clear them.

    `people` are in seat order, which breaks every tie. Naming anyone else is a ValueError.
    `standings` has the totals of those who played a hand; until then everybody is level.
    Each of the `households` settles through its first person.
    """
    points, means = _add_up(rounds)
    standings = standings or dict.fromkeys(people, 0)
    ranked = {who: standings[who] for who in people if who in standings}
    paid: Counter[str] = Counter()
    shares: Counter[str] = Counter()
    splits = []
    for cost in costs:
        paid[cost.payer] += cost.cents
        splits.append(_split(cost, ranked, terms.unit_cents))
        shares.update(splits[-1])
    sent, received, put_in = _moved(payments)
    heads = {who: who for who in people} | {who: home[0] for home in households for who in home}
    named = {*points, *paid, *shares, *sent, *received, *put_in, *standings, *heads}
    if strangers := named.difference(people):
        raise ValueError(f"Not among the people to settle: {', '.join(sorted(strangers))}.")

    cards = {who: terms.stake_cents * (points[who] - means[who]) for who in people}
    capped = _cap_losses(cards, terms.cap_cents)
    net_costs = {who: paid[who] - shares[who] for who in people}
    balances, to_kitty = _rounded(capped, net_costs, terms)
    # If the stake is a fraction of a unit, the remainder is shown as rounding, not as evening out.
    step = 1 if terms.stake_cents % terms.unit_cents else terms.unit_cents
    cards_cents, capped_cents = round_to_coins(cards, step), round_to_coins(capped, step)
    together, remaining = dict.fromkeys(people, 0), dict.fromkeys(people, 0)
    for who in people:
        together[heads[who]] += balances[who]
        remaining[heads[who]] += balances[who] + sent[who] - received[who]
    accounts = {
        who: Account(
            points=points[who],
            points_cents=terms.stake_cents * points[who],
            evening_out_cents=cards_cents[who] - terms.stake_cents * points[who],
            cap_cents=capped_cents[who] - cards_cents[who],
            costs_paid_cents=paid[who],
            costs_share_cents=shares[who],
            rounding_cents=balances[who]
            - net_costs[who]
            - (0 if terms.kitty else capped_cents[who]),
            balance_cents=balances[who],
            sent_cents=sent[who],
            received_cents=received[who],
            remaining_cents=remaining[who],
            kitty_cents=to_kitty.get(who, 0),
            kitty_paid_cents=put_in[who],
        )
        for who in people
    }
    between = [
        Payment(heads[p.payer], heads[p.payee], p.cents) for p in payments if not p.is_kittys
    ]
    return Settlement(
        accounts,
        _plan(together, between),
        kitty_transfers=tuple(kitty_transfers(to_kitty, payments, heads)),
        shares=tuple(splits),
    )


def _plan(balances: Mapping[str, int], payments: Sequence[Payment]) -> tuple[Transfer, ...]:
    """Plans with seat numbers as names, so that people's names cannot decide who pays whom."""
    seat = {who: str(number) for number, who in enumerate(balances)}
    person = {number: who for who, number in seat.items()}
    transfers, _earlier = plan_transfers(
        {seat[who]: cents for who, cents in balances.items()},
        [Payment(seat[p.payer], seat[p.payee], p.cents) for p in payments],
    )
    return tuple(replace(t, payer=person[t.payer], payee=person[t.payee]) for t in transfers)


def _split(cost: Cost, standings: Mapping[str, int], unit: int) -> dict[str, int]:
    if cost.losers is None:
        return share_cost(cost.cents, cost.sharers, unit)
    return apportion(cost.cents, last_places(standings, cost.losers), unit)


def _moved(payments: Iterable[Payment]) -> tuple[Counter[str], Counter[str], Counter[str]]:
    """What each has sent to other people, received from them, and left in the kitty."""
    sent: Counter[str] = Counter()
    received: Counter[str] = Counter()
    put_in: Counter[str] = Counter()
    for payment in payments:
        if payment.payee == KITTY:
            put_in[payment.payer] += payment.cents
        elif payment.payer == KITTY:
            put_in[payment.payee] -= payment.cents
        else:
            sent[payment.payer] += payment.cents
            received[payment.payee] += payment.cents
    return sent, received, put_in


def _rounded(
    cards: Mapping[str, Fraction], net_costs: Mapping[str, int], terms: Terms
) -> tuple[dict[str, int], dict[str, int]]:
    """The balances, and what each loser owes the kitty."""
    coin = max(terms.coin_cents, terms.unit_cents)
    if not terms.kitty:
        return round_to_coins(cards, coin, net_costs, terms.cap_cents), {}
    results = round_to_coins(cards, coin, cap=terms.cap_cents)
    balances = round_to_coins(dict.fromkeys(cards, Fraction(0)), coin, net_costs)
    return balances, {who: -cents for who, cents in results.items() if cents < 0}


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
