"""Whether a row of numbers looks like what one hand pays.

Summing to zero proves nothing, since the running totals of zero-sum hands do too.
"""

from collections.abc import Collection
from math import gcd

# The payouts of a won contract, in units, highest first.
_AMONG_FIVE = {(2, 1, -1, -1, -1), (4, -1, -1, -1, -1)}
_CALLED = _AMONG_FIVE | {(3, 1, -1, -1, -1, -1), (2, 2, -1, -1, -1, -1), (5, -1, -1, -1, -1, -1)}
# The same, in a spreadsheet that has no columns for its one or two dummies.
_CALLED_WITH_DUMMIES = {each[:people] for each in _AMONG_FIVE for people in (3, 4)}
_CALLED_WITH_DUMMIES |= {(2, -1, -1, -1), (2, -1, -1)}  # a dummy is the partner
_FIXED_SIDES = {(1, -1), (2, -1, -1), (1, 1, -1, -1), (1, 1, 1, -1, -1, -1)}
_DECK_POINTS = 120


def looks_like_a_hand(payouts: Collection[int]) -> bool:
    scores = tuple(sorted(filter(None, payouts), reverse=True))
    if not scores:
        return True
    unit = gcd(*scores)
    either_way = {tuple(n // unit for n in scores), tuple(-n // unit for n in reversed(scores))}
    if either_way & _CALLED:
        return True
    if len(payouts) >= 5 and _looks_like_pazza(scores):
        return True
    if len(scores) < len(payouts):
        return False
    card_points = len(scores) <= 3 and scores[-1] > 0 and sum(scores) == _DECK_POINTS
    return card_points or scores in _FIXED_SIDES or bool(either_way & _CALLED_WITH_DUMMIES)


def _looks_like_pazza(scores: tuple[int, ...]) -> bool:
    highest, lowest = scores[0], scores[-1]
    if highest == lowest:
        most = _DECK_POINTS * (2 if len(scores) == 1 else 1)
        return len(scores) <= 3 and _DECK_POINTS / 2 < highest <= most
    two_sides = len(scores) in (5, 6) and set(scores) == {highest, lowest}
    return two_sides and sum(scores) != 0 and 0 < -lowest <= highest <= _DECK_POINTS


def is_balanced(payouts: Collection[int]) -> bool:
    """Whether these could be all the scores of a table."""
    return len(payouts) > 1 and (not sum(payouts) or looks_like_a_hand(payouts))
