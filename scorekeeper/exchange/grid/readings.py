"""Reads the entries as payouts, running totals or results, and checks the totals among them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .entries import Entry
from .records import GridError, GridRow, Numbers, Place, column_letters, excerpt, on_sheet
from .shapes import looks_like_a_hand

Parts = Sequence[Sequence[Entry]]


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
    holds_results: bool = False

    def remark(self, text: str, place: Place) -> None:
        where = {"row": place.row, "column": column_letters(place.column or 1)}
        self.remarks.append(on_sheet(place.sheet, text % where))


def read_as(parts: Parts, numbers: Numbers) -> Reading:
    reading = Reading(numbers)
    overall: Counter[str] = Counter()
    standing: dict[str, int] = {}
    for entries in parts:
        if not _carries_on(entries[0], standing):
            standing.clear()
        _read_part(entries, reading, overall, standing)
    return reading


def _carries_on(entry: Entry, standing: dict[str, int]) -> bool:
    """Under a new header, running totals start from zero unless their shape says otherwise."""
    steps = [total - standing.get(name, 0) for name, total in entry.numbers.items()]
    return looks_like_a_hand(steps) and not looks_like_a_hand(entry.numbers.values())


def _read_part(
    entries: Sequence[Entry], reading: Reading, overall: Counter[str], standing: dict[str, int]
) -> None:
    if entries[0].is_total:
        entries = [*entries[1:], entries[0]]  # Totals on top are those of the whole part.
    are_running = reading.numbers == "totals"
    part: Counter[str] = Counter()
    section: Counter[str] = Counter()
    for entry in entries:
        if entry is entries[-1] and not entry.is_total:
            if _is_unlabelled_total(entry, entries, reading, part):
                reading.guessed_total = True
                # A repeated last row fits running totals, but is no evidence for them.
                _check_total(entry, reading, [part, section], proves=not are_running)
                break
        elif entry.is_total:
            _check_total(entry, reading, [part, overall, section, Counter(standing)], proves=True)
            section = Counter()
            continue
        payouts = _steps(entry, standing, reading) if are_running else entry.numbers
        hand = GridRow(payouts, entry.place, entry.date, entry.table, entry.starts_again)
        reading.hands.append(hand)
        for sums in (overall, part, section):
            sums.update(payouts)


def _steps(entry: Entry, standing: dict[str, int], reading: Reading) -> dict[str, int]:
    """What a row of running totals adds, noticing when a new evening starts again from zero."""
    steps = {name: total - standing.get(name, 0) for name, total in entry.numbers.items()}
    if (
        entry.starts_section
        and looks_like_a_hand(entry.numbers.values())
        and not looks_like_a_hand(steps.values())
    ):
        if entry.place.column:
            remark = _("Column %(column)s: the running totals start again from zero.")
        else:
            remark = _("Row %(row)d: the running totals start again from zero.")
        reading.remark(remark, entry.place)
        standing.clear()
        steps = entry.numbers
    standing.update(entry.numbers)
    return steps


def _is_unlabelled_total(
    last: Entry, entries: Sequence[Entry], reading: Reading, sums: Counter[str]
) -> bool:
    if last.numbered or sum(not entry.is_total for entry in entries) < 3:
        return False
    if last.date != entries[-2].date:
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
        reading.remark(remark, last.place)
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
        error = GridError("totals_disagree", cause, *entry.cells[name])
        reading.mismatch = reading.mismatch or error.on_sheet(entry.place.sheet)
    else:
        reading.confirmed |= proves
        if entry.place.column:
            remark = _("Column %(column)s holds totals, which agree with the hands.")
        else:
            remark = _("Row %(row)d holds totals, which agree with the hands.")
        reading.remark(remark, entry.place)
