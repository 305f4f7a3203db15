"""Tells a line for each evening from a line for each hand."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from .records import GridRow
from .shapes import looks_like_a_hand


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


def without_the_absent(rows: Sequence[GridRow]) -> tuple[list[GridRow], list[str]]:
    """A sheet that leaves no cell blank gives a zero to those who stayed at home."""
    people = {name for row in rows for name in row.payouts}
    zeros = sum(not payout for row in rows for payout in row.payouts.values())
    is_full = all(len(row.payouts) == len(people) for row in rows)
    if len(rows) < 2 or len(people) <= 5 or not is_full or 7 * zeros < len(rows) * len(people):
        return list(rows), []
    present = [replace(row, payouts={n: p for n, p in row.payouts.items() if p}) for row in rows]
    remark = _(
        "No cell is blank, so a zero was read as somebody who was not there. "
        "To count the zeros, leave the cells of the absent blank."
    )
    return [row for row in present if row.payouts] or list(rows), [remark]
