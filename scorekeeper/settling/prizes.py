"""Shares a pot among the first places."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from .shares import apportion

COINS = (100, 50, 10, 1)
KEPT = ""


def share_pot(pot: int, percents: Sequence[int], places: Mapping[int, int]) -> dict[int, int]:
    """Each winner's cents, in the largest coin in which the pot can be paid.

    Tied people split the shares of the places that they cover, and a spare coin goes to the one
    listed first. Whatever is not given out stays in the pot.
    """
    level = Counter(places.values())
    parts = {
        str(who): Fraction(percent, 100 * level[place])
        for who, place in places.items()
        if (percent := sum(percents[place - 1 : place - 1 + level[place]]))
    }
    coin = next(coin for coin in COINS if pot % coin == 0)
    shares = apportion(pot, parts | {KEPT: 1 - sum(parts.values(), Fraction())}, coin)
    return {int(who): shares[who] for who in parts}
