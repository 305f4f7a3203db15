"""The fewest transfers that clear a set of balances.

People linked by transfers form groups that each sum to zero, and linking a group of n people
takes n - 1 transfers. So the most groups give the fewest transfers.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from operator import neg

from .groups import zero_sum_groups
from .records import Transfer

EXACT_LIMIT = 16


def find_transfers(balances: Mapping[str, int]) -> Iterator[Transfer]:
    """Yields transfers that clear the balances. The order of `balances` does not affect them.

    They are the fewest possible for up to 16 non-zero balances, and nearly the fewest for more.
    """
    if sum(balances.values()):
        raise ValueError("The balances do not sum to zero.")
    owed = {who: cents for who, cents in sorted(balances.items()) if cents}
    yield from _clear_pairs(owed)
    if len(owed) > EXACT_LIMIT:
        yield from _clear_triples(owed)
    while len(owed) > EXACT_LIMIT:
        yield _pay_largest(owed)
        if not set(owed.values()).isdisjoint(map(neg, owed.values())):
            yield from _clear_pairs(owed)
    people = list(owed)
    for group in zero_sum_groups(list(owed.values())):
        yield from _clear({people[place]: owed[people[place]] for place in group})


def _clear_pairs(owed: dict[str, int]) -> Iterator[Transfer]:
    """Take out people with opposite balances: some best plan always pairs them."""
    waiting: defaultdict[int, list[str]] = defaultdict(list)
    for who, cents in list(owed.items()):
        if waiting[-cents]:
            other = waiting[-cents].pop(0)
            yield from _clear({who: owed.pop(who), other: owed.pop(other)})
        else:
            waiting[cents].append(who)


def _clear_triples(owed: dict[str, int]) -> Iterator[Transfer]:
    """Take out groups of three while too many people remain for the exact search."""
    holders: defaultdict[int, list[str]] = defaultdict(list)
    for who, cents in owed.items():
        holders[cents].append(who)
    for pair in combinations(list(owed), 2):
        if pair[0] not in owed or pair[1] not in owed:
            continue
        for third in holders.get(-owed[pair[0]] - owed[pair[1]], ()):
            if third in owed and third not in pair:
                yield from _clear({who: owed.pop(who) for who in (*pair, third)})
                break
        if len(owed) <= EXACT_LIMIT:
            return


def _clear(group: dict[str, int]) -> Iterator[Transfer]:
    while group:
        yield _pay_largest(group)


def _pay_largest(owed: dict[str, int]) -> Transfer:
    """Let the largest debtor pay the largest creditor, and drop whoever is then even."""
    payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
    cents = min(-owed[payer], owed[payee])
    for who, change in ((payer, cents), (payee, -cents)):
        owed[who] += change
        if not owed[who]:
            del owed[who]
    return Transfer(payer, payee, cents)
