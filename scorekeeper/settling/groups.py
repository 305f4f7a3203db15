"""Splits balances into as many groups that sum to zero as possible.

A subset of the balances is a bit mask, and a family of subsets is one large integer whose bit
number `mask` is set for each member. One shift then acts on all 65,536 subsets of 16 balances.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache


def zero_sum_groups(amounts: Sequence[int]) -> list[list[int]]:
    """Positions in `amounts`, which are non-zero and sum to zero, in the most groups possible.

    Such a split is a longest chain of zero-sum subsets, each inside the next.
    """
    size = len(amounts)
    zero_sum = _zero_sum_subsets(amounts)
    # chains[n] holds the subsets that split into n groups or more; bit 0 is the empty subset.
    chains = [1]
    while longer := zero_sum & _proper_supersets(chains[-1], size):
        chains.append(longer)
    groups = []
    rest = (1 << size) - 1
    for family in reversed(chains[:-1]):
        # The lowest mask inside `rest` is never `rest` itself, since a proper subset qualifies.
        candidates = family & _subsets(rest, size)
        inner = (candidates & -candidates).bit_length() - 1
        groups.append([place for place in range(size) if (rest ^ inner) >> place & 1])
        rest = inner
    return groups


def _zero_sum_subsets(amounts: Sequence[int]) -> int:
    half = (len(amounts) + 1) // 2
    low_halves: defaultdict[int, int] = defaultdict(int)
    for mask, total in enumerate(_subset_sums(amounts[:half])):
        low_halves[total] |= 1 << mask
    family = 0
    for mask, total in enumerate(_subset_sums(amounts[half:])):
        if -total in low_halves:
            family |= low_halves[-total] << (mask << half)
    return family


def _subset_sums(amounts: Sequence[int]) -> list[int]:
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    return sums


def _proper_supersets(family: int, size: int) -> int:
    supersets = 0
    for place, lacking in enumerate(_subsets_lacking_each(size)):
        supersets |= ((family | supersets) & lacking) << (1 << place)
    return supersets


def _subsets(mask: int, size: int) -> int:
    family = 1
    for place in range(size):
        if mask >> place & 1:
            family |= family << (1 << place)
    return family


@cache
def _subsets_lacking_each(size: int) -> tuple[int, ...]:
    everyone = (1 << size) - 1
    return tuple(_subsets(everyone ^ (1 << place), size) for place in range(size))
