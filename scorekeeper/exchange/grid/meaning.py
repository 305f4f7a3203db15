"""Proposes what the numbers mean: payouts, running totals or results, and what a 0 says."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from .entries import Entry, Scores
from .records import GridRow, Place
from .report import Report
from .shapes import looks_like_a_hand

_TABLE_SIZE = 5  # people


def is_one_line_a_date(entries: Sequence[Entry], *, fewest_dates: int) -> bool:
    """Whether each person has one line on each date. A few second lines are allowed."""
    lines = [entry for entry in entries if not entry.is_total]
    seen, again = set[object](), 0
    for line in lines:
        scorers = {(line.date, name) for name, number in line.payouts.items() if number}
        again += not scorers.isdisjoint(seen)
        seen |= scorers
    if len({line.date for line in lines}) < fewest_dates or any(e.is_called_a_hand for e in lines):
        return False
    if again and all(looks_like_a_hand(line.payouts.values()) for line in lines):
        return False
    return 5 * again <= len(lines)


def propose_restarts(entries: Sequence[Entry]) -> dict[Place, bool | None]:
    """Whether running totals start from zero, wherever they could. None if it does not show."""
    found: dict[Place, bool | None] = {}
    unmarked: dict[Place, None] = {}
    running: dict[str, int] = {}
    for entry in (entry for entry in entries if not entry.is_total):
        steps = [number - running.get(name, 0) for name, number in entry.payouts.items()]
        restarts, runs_on = looks_like_a_hand(entry.payouts.values()), looks_like_a_hand(steps)
        if entry.may_restart and any(map(running.get, entry.payouts)):
            found[entry.place] = None if restarts == runs_on else restarts
        elif restarts and not runs_on:
            unmarked[entry.place] = None
        running = entry.payouts if found.get(entry.place) else running | entry.payouts
    # A spreadsheet that always does the one is taken to do it where the shape does not show.
    habits = set(found.values()) - {None}
    return (dict.fromkeys(found, *habits) if len(habits) == 1 else found) | unmarked


def propose_numbers(payouts: Scores, totals: Scores, *, is_by_date: bool, are_hands: bool) -> str:
    """Returns "payouts" or "totals", or "" unless the evidence is all for one of them."""
    if payouts.rows == totals.rows:
        return "payouts"
    readings = {"payouts": payouts, "totals": totals}
    odd = {
        name: {n for n, row in enumerate(each.rows) if not looks_like_a_hand(row.payouts.values())}
        for name, each in readings.items()
    }
    evidence = {n for n, each in readings.items() if each.right_totals and not each.wrong_totals}
    evidence = evidence if len(evidence) == 1 else set()
    # Among few players a row of totals easily looks like a hand, so it takes more rows.
    is_wide = any(len(row.payouts) >= _TABLE_SIZE for row in payouts.rows)
    for name, other in (("payouts", "totals"), ("totals", "payouts")):
        support, doubt = len(odd[other] - odd[name]), len(odd[name] - odd[other])
        is_plain = support and not odd[name] and (is_wide or (are_hands and name == "payouts"))
        if is_plain or (support >= max(3, 4 * doubt) and 2 * len(odd[name]) < len(payouts.rows)):
            evidence.add(name)
    if not evidence and is_by_date and not _may_be_standings(payouts.rows):
        return "payouts"
    return evidence.pop() if len(evidence) == 1 else ""


def _may_be_standings(rows: Sequence[GridRow]) -> bool:
    """Running totals are larger than their changes, and never fall if no score is negative."""
    last: dict[str, int] = {}
    steps, values = [], []
    is_zero_sum = not any(sum(row.payouts.values()) for row in rows)
    for row in rows:
        if is_zero_sum and sum(last.get(name, 0) for name in row.payouts) != 0:
            return False  # this row's changes would not sum to zero
        for name in row.payouts.keys() & last.keys():
            steps.append(row.payouts[name] - last[name])
            values.append(row.payouts[name])
        last |= row.payouts
    if not steps or (min(values) >= 0 and min(steps) < 0):
        return False
    return sum(map(abs, steps)) < sum(map(abs, values))


def propose_zeros(rows: Sequence[GridRow], report: Report) -> str:
    """What a 0 in a result means. A spreadsheet with no blank cell uses it for absent people."""
    people = {name for row in rows for name in row.payouts}
    scorers = [sum(map(bool, row.payouts.values())) for row in rows]
    filled, cells = sum(len(row.payouts) for row in rows), len(rows) * len(people)
    zeros = filled - sum(scorers)
    if report.settings["layout"] == "long" or len(rows) < 2 or len(people) <= _TABLE_SIZE:
        return "played"
    # With six people, it is likelier that all came than that too few came to fill a table.
    if len(people) == _TABLE_SIZE + 1 and any(0 < count < _TABLE_SIZE for count in scorers):
        return "played"
    if 10 * zeros >= cells and 0 < cells - filled < zeros:
        text = _("Did somebody with a 0 play that evening?")
        report.ask("ambiguous_zeros", text, ("zeros", "played"), ("zeros", "absent"))
    if filled < cells or 7 * zeros < cells:
        return "played"
    report.remarks.append(_("No cell is blank, so a zero was read as somebody who was not there."))
    return "absent"
