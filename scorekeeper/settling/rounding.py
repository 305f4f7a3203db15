"""Rounds exact amounts so that they still sum to zero."""

from collections.abc import Mapping
from fractions import Fraction


def round_to_coins(
    cards: Mapping[str, Fraction],
    coin: int = 1,
    net_costs: Mapping[str, int] | None = None,
    cap: int | None = None,
) -> dict[str, int]:
    """Round each person's cards plus costs down, then hand out the missing coins.

    The largest remainders get them, the earlier seat first. Anybody who would be rounded past the
    cap gets a coin first. If too few coins are missing for that, the winners pay for it.
    """
    costs = net_costs or dict.fromkeys(cards, 0)
    exact = {who: amount + costs[who] for who, amount in cards.items()}
    rounded = {who: amount // coin * coin for who, amount in exact.items()}

    def past_cap(who: str, balance: int) -> bool:
        return cap is not None and balance - costs[who] < -cap

    def remainder(who: str) -> Fraction:
        return exact[who] - rounded[who]

    def harm_of_lowering(who: str) -> tuple[bool, bool, Fraction]:
        lowered = rounded[who] - coin
        return past_cap(who, lowered), lowered < costs[who], remainder(who)

    for who in rounded:
        if past_cap(who, rounded[who]):
            rounded[who] += coin
    missing = -sum(rounded.values()) // coin
    for who in sorted(rounded, key=remainder, reverse=True)[: max(missing, 0)]:
        rounded[who] += coin
    for _ in range(-missing):
        rounded[min(reversed(rounded), key=harm_of_lowering)] -= coin
    return rounded
