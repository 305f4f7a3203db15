"""Reads the rows as payouts and as running totals, and decides which the sheet means."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .entries import Entry
from .records import GridError, GridRow, Numbers, excerpt
from .shapes import looks_like_a_hand


@dataclass
class Reading:
    numbers: Numbers
    hands: list[GridRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    mismatch: GridError | None = None
    confirmed: bool = False
    """A totals row agrees with this reading."""
    guessed_total: bool = False
    """The last row was taken for totals without a label that says so."""


def choose_reading(entries: Sequence[Entry], numbers: Numbers | None) -> Reading:
    if numbers:
        reading = _read(entries, numbers)
    else:
        reading = _decide(_read(entries, "payouts"), _read(entries, "totals"))
    if reading.mismatch:
        raise reading.mismatch
    return reading


def _decide(payouts: Reading, totals: Reading) -> Reading:
    if payouts.hands == totals.hands:
        return payouts
    by_shape = _by_shape(payouts, totals)
    confirmed = [each for each in (payouts, totals) if each.confirmed and not each.mismatch]
    if payouts.guessed_total and not _odd_rows(totals):
        # Running totals can end on the sum of their earlier rows by chance.
        if by_shape is totals:
            return totals
    elif len(confirmed) == 1:
        if by_shape is None or by_shape is confirmed[0]:
            return confirmed[0]
    elif by_shape:
        return by_shape
    elif payouts.mismatch and totals.mismatch:
        return payouts
    cause = _("Are the numbers what each hand paid, or running totals? The file does not show it.")
    raise GridError("ambiguous_numbers", cause)


def _by_shape(payouts: Reading, totals: Reading) -> Reading | None:
    """The reading under which clearly more rows look like real hands."""
    for reading, rival in ((payouts, totals), (totals, payouts)):
        odd, rival_odd = _odd_rows(reading), _odd_rows(rival)
        support, doubt = len(rival_odd - odd), len(odd - rival_odd)
        # Among few players a row of totals easily looks like a hand, so it takes more rows.
        wide = any(len(hand.payouts) >= 5 for hand in reading.hands)
        if wide and support and not odd:
            return reading
        if support >= max(3, 4 * doubt) and 2 * len(odd) < len(reading.hands):
            return reading
    return None


def _odd_rows(reading: Reading) -> set[int]:
    return {hand.row for hand in reading.hands if not looks_like_a_hand(hand.payouts.values())}


def _read(entries: Sequence[Entry], numbers: Numbers) -> Reading:
    reading = Reading(numbers)
    if entries[0].is_total:
        entries = [*entries[1:], entries[0]]  # Totals on top are those of the whole sheet.
    overall: Counter[str] = Counter()
    section: Counter[str] = Counter()
    standing: dict[str, int] = {}
    for entry in entries:
        if entry is entries[-1] and not entry.is_total:
            if _is_unlabelled_total(entry, entries, reading, overall):
                reading.guessed_total = True
                # A repeated last row fits running totals, but is no evidence for them.
                _check_total(entry, reading, [overall, section], proves=numbers == "payouts")
                break
        elif entry.is_total:
            _check_total(entry, reading, [overall, section, Counter(standing)], proves=True)
            section = Counter()
            continue
        payouts = entry.numbers
        if numbers == "totals":
            payouts = _steps(entry, standing, reading)
        reading.hands.append(GridRow(payouts, entry.row, entry.date))
        overall.update(payouts)
        section.update(payouts)
    return reading


def _steps(entry: Entry, standing: dict[str, int], reading: Reading) -> dict[str, int]:
    """What a row of running totals adds, noticing when a new evening starts again from zero."""
    steps = {name: total - standing.get(name, 0) for name, total in entry.numbers.items()}
    if (
        entry.starts_section
        and looks_like_a_hand(entry.numbers.values())
        and not looks_like_a_hand(steps.values())
    ):
        remark = _("Row %(row)d: the running totals start again from zero.")
        reading.remarks.append(remark % {"row": entry.row})
        standing.clear()
        steps = entry.numbers
    standing.update(entry.numbers)
    return steps


def _is_unlabelled_total(
    last: Entry, entries: Sequence[Entry], reading: Reading, sums: Counter[str]
) -> bool:
    if last.numbered or len(reading.hands) < 2:
        return False
    unnumbered = all(entry.numbered for entry in entries[:-1] if not entry.is_total)
    set_apart = unnumbered or (last.after_gap and not any(e.after_gap for e in entries[:-1]))
    hand_like = looks_like_a_hand(last.numbers.values())
    if Counter(last.numbers) != sums:
        # Right for most players but not for all: a totals row with a slip in it.
        right = sum(total == sums[name] != 0 for name, total in last.numbers.items())
        if reading.numbers == "totals":
            return set_apart and right == len(last.numbers) - 1 > 1
        return not hand_like and 2 * right > len(last.numbers) and (set_apart or right >= 3)
    if hand_like and any(last.numbers.values()) and not set_apart:
        remark = _(
            "Row %(row)d was read as a hand, although it equals the totals so far. "
            "If it is a totals row, delete it or label it “Total”."
        )
        reading.remarks.append(remark % {"row": last.row})
        return False
    return set_apart or not hand_like


def _check_total(
    entry: Entry, reading: Reading, sums: Sequence[Counter[str]], *, proves: bool
) -> None:
    """A totals row may add up the whole sheet so far, or only the hands since the last one."""

    def wrong_under(expected: Counter[str]) -> list[str]:
        return [name for name, total in entry.numbers.items() if total != expected[name]]

    expected = min(filter(None, sums), key=lambda each: len(wrong_under(each)), default=sums[0])
    if wrong := wrong_under(expected):
        name = wrong[0]
        cause = _("The total of %(name)s is %(written)d, but the hands add up to %(sum)d.")
        cause %= {"name": excerpt(name), "written": entry.numbers[name], "sum": expected[name]}
        error = GridError("totals_disagree", cause, entry.row, entry.columns[name])
        reading.mismatch = reading.mismatch or error
    else:
        reading.confirmed |= proves
        remark = _("Row %(row)d holds totals, which agree with the hands.")
        reading.remarks.append(remark % {"row": entry.row})
