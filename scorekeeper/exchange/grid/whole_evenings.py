"""Decides whether each row is a result or a hand."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from .records import GridRow, Zeros
from .shapes import looks_like_a_hand

_TABLE_SIZE = 5  # people


def one_line_each(rows: Sequence[GridRow], *, fewest_dates: int) -> bool:
    """Whether each person has one row on each date. A few second rows are allowed."""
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
    """Whether the rows could be a season's running totals.

    Running totals are larger than their changes, and never fall if no score is negative.
    """
    last: dict[str, int] = {}
    steps, values = [], []
    is_zero_sum = not any(sum(row.payouts.values()) for row in rows)
    for row in rows:
        before = [last.get(name, 0) for name in row.payouts]
        if is_zero_sum and sum(before) != 0:
            return False  # this row's changes would not sum to zero
        for name in row.payouts.keys() & last.keys():
            steps.append(row.payouts[name] - last[name])
            values.append(row.payouts[name])
        last |= row.payouts
    if not steps or (min(values) >= 0 and min(steps) < 0):
        return False
    return sum(map(abs, steps)) < sum(map(abs, values))


def meaning_of_zeros(rows: Sequence[GridRow], *, is_long: bool) -> Zeros:
    """Guesses what a 0 means. A spreadsheet with no blank cell uses it for absent people.

    The long layout has no row for an absent person, so there a 0 means that they played.
    """
    people = {name for row in rows for name in row.payouts}
    scorers = [sum(map(bool, row.payouts.values())) for row in rows]
    cells = len(rows) * len(people)
    is_full = all(len(row.payouts) == len(people) for row in rows)
    if is_long or len(rows) < 2 or len(people) <= _TABLE_SIZE or not is_full:
        return "played"
    # With six people, it is likelier that all came than that too few came to fill a table.
    if len(people) == _TABLE_SIZE + 1 and any(0 < count < _TABLE_SIZE for count in scorers):
        return "played"
    return "absent" if 7 * (cells - sum(scorers)) >= cells else "played"


def without_the_absent(rows: Sequence[GridRow]) -> list[GridRow]:
    present = [replace(row, payouts={n: p for n, p in row.payouts.items() if p}) for row in rows]
    return [row for row in present if row.payouts] or list(rows)
