"""Tells a line for each evening from a line for each hand."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from .records import GridRow, Zeros
from .shapes import looks_like_a_hand

_A_TABLE = 5  # people


def one_line_each(rows: Sequence[GridRow], *, fewest_dates: int) -> bool:
    """Whether people have one line on each date, but for the odd rematch."""
    seen: set[tuple[datetime.date | None, str]] = set()
    again = 0
    for row in rows:
        scorers = {(row.date, name) for name, payout in row.payouts.items() if payout}
        again += not scorers.isdisjoint(seen)
        seen |= scorers
    if len({row.date for row in rows}) < fewest_dates:
        return False
    if again and all(looks_like_a_hand(row.payouts.values()) for row in rows):
        return False
    return 5 * again <= len(rows)


def may_be_running(rows: Sequence[GridRow]) -> bool:
    """A season's standings change by less than they hold, and never fall if nobody can lose."""
    last: dict[str, int] = {}
    steps, values = [], []
    is_zero_sum = not any(sum(row.payouts.values()) for row in rows)
    for row in rows:
        before = [last.get(name, 0) for name in row.payouts]
        if is_zero_sum and sum(before) != 0:
            return False  # The evening's steps would not sum to zero.
        for name in row.payouts.keys() & last.keys():
            steps.append(row.payouts[name] - last[name])
            values.append(row.payouts[name])
        last |= row.payouts
    if not steps or (min(values) >= 0 and min(steps) < 0):
        return False
    return sum(map(abs, steps)) < sum(map(abs, values))


def meaning_of_zeros(rows: Sequence[GridRow], *, is_long: bool) -> Zeros:
    """A sheet that leaves no cell blank gives a zero to those who stayed at home.

    A list simply leaves them out.
    """
    people = {name for row in rows for name in row.payouts}
    scorers = [sum(map(bool, row.payouts.values())) for row in rows]
    cells = len(rows) * len(people)
    is_full = all(len(row.payouts) == len(people) for row in rows)
    if is_long or len(rows) < 2 or len(people) <= _A_TABLE or not is_full:
        return "played"
    # Six who all came are likelier than an evening too small for a table.
    if len(people) == _A_TABLE + 1 and any(0 < count < _A_TABLE for count in scorers):
        return "played"
    return "absent" if 7 * (cells - sum(scorers)) >= cells else "played"


def without_the_absent(rows: Sequence[GridRow]) -> list[GridRow]:
    present = [replace(row, payouts={n: p for n, p in row.payouts.items() if p}) for row in rows]
    return [row for row in present if row.payouts] or list(rows)
