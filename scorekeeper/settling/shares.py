"""Splits a cost: equally, or among the last places."""

from collections.abc import Mapping, Sequence
from fractions import Fraction


def share_cost(cents: int, sharers: Sequence[str], unit: int = 1) -> dict[str, int]:
    """Splits a cost equally. The first sharers pay any spare cents."""
    distinct = dict.fromkeys(sharers)
    if not distinct:
        raise ValueError("A cost needs somebody to share it.")
    return apportion(cents, dict.fromkeys(distinct, Fraction(1, len(distinct))), unit)


def last_places(standings: Mapping[str, int], count: int) -> dict[str, Fraction]:
    """The fraction of a bill that each person in the last `count` places pays.

    People who are tied across the boundary split the fractions of the places that they cover.
    """
    count = min(count, len(standings))
    totals = list(standings.values())
    parts = {}
    for who, total in standings.items():
        below, level = sum(other < total for other in totals), totals.count(total)
        if below < count:
            parts[who] = Fraction(min(count - below, level), level * count)
    return parts


def apportion(cents: int, parts: Mapping[str, Fraction], unit: int = 1) -> dict[str, int]:
    """Splits `cents` in whole units. Spare units go by largest remainder, then by seat."""
    shares = {who: cents * part // unit * unit for who, part in parts.items()}
    missing = cents - sum(shares.values())
    for who in sorted(parts, key=lambda who: shares[who] - cents * parts[who]):
        shares[who] += min(unit, missing)
        missing -= min(unit, missing)
    return shares
