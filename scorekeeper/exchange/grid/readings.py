"""Reads the entries as payouts, running totals or results, and checks the totals among them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .entries import Entry
from .records import GridError, GridRow, Numbers, Place, column_letters, excerpt, on_worksheet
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
        self.remarks.append(on_worksheet(place.worksheet, text % where))


def read_as(parts: Parts, numbers: Numbers) -> Reading:
    reading = Reading(numbers)
    overall: Counter[str] = Counter()
    running_totals: dict[str, int] = {}
    for entries in parts:
        if not _continues_totals(entries[0], running_totals):
            running_totals.clear()
        _read_part(entries, reading, overall, running_totals)
    return reading


def _continues_totals(entry: Entry, running_totals: dict[str, int]) -> bool:
    """Whether running totals continue under a new header. Otherwise they restart from zero."""
    steps = [total - running_totals.get(name, 0) for name, total in entry.numbers.items()]
    return looks_like_a_hand(steps) and not looks_like_a_hand(entry.numbers.values())


def _read_part(
    entries: Sequence[Entry],
    reading: Reading,
    overall: Counter[str],
    running_totals: dict[str, int],
) -> None:
    if entries[0].is_total:
        entries = [*entries[1:], entries[0]]  # a totals row at the top covers the whole part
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
            _check_total(
                entry, reading, [part, overall, section, Counter(running_totals)], proves=True
            )
            section = Counter()
            continue
        payouts = _steps(entry, running_totals, reading) if are_running else entry.numbers
        hand = GridRow(payouts, entry.place, entry.date, entry.table, entry.starts_again)
        reading.hands.append(hand)
        for sums in (overall, part, section):
            sums.update(payouts)


def _steps(entry: Entry, running_totals: dict[str, int], reading: Reading) -> dict[str, int]:
    """The payouts that a row of running totals adds. Detects totals that restart from zero."""
    steps = {name: total - running_totals.get(name, 0) for name, total in entry.numbers.items()}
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
        running_totals.clear()
        steps = entry.numbers
    running_totals.update(entry.numbers)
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
        # If it is right for most players but not for all, it is a totals row with a mistake.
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
    """A totals row may add up all the hands so far, or only those since the last totals row."""

    def wrong_under(expected: Counter[str]) -> list[str]:
        return [name for name, total in entry.numbers.items() if total != expected[name]]

    expected = min(filter(None, sums), key=lambda each: len(wrong_under(each)), default=sums[0])
    if wrong := wrong_under(expected):
        name = wrong[0]
        cause = _("The total of %(name)s is %(written)d, but the hands add up to %(sum)d.")
        cause %= {"name": excerpt(name), "written": entry.numbers[name], "sum": expected[name]}
        error = GridError("totals_disagree", cause, *entry.cells[name])
        reading.mismatch = reading.mismatch or error.on_worksheet(entry.place.worksheet)
    else:
        reading.confirmed |= proves
        if entry.place.column:
            remark = _("Column %(column)s holds totals, which agree with the hands.")
        else:
            remark = _("Row %(row)d holds totals, which agree with the hands.")
        reading.remark(remark, entry.place)
