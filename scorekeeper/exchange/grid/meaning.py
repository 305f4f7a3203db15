"""Decides whether a spreadsheet's numbers are payouts, running totals or results."""

from django.utils.translation import gettext as _

from .readings import Parts, Reading, read_as
from .records import GridError, Numbers, Place
from .shapes import looks_like_a_hand
from .whole_evenings import may_be_running, one_line_each


def choose_reading(parts: Parts, numbers: Numbers | None, *, is_long: bool) -> Reading:
    payouts = read_as(parts, "payouts")
    called_hands = any(entry.is_called_a_hand for part in parts for entry in part)
    one_row_per_date = not called_hands and one_line_each(
        payouts.hands, fewest_dates=1 if is_long else 2
    )
    if numbers:
        reading = read_as(parts, numbers)
    elif decided := _decide(payouts, read_as(parts, "totals"), called_hands, one_row_per_date):
        reading = read_as(parts, "results") if one_row_per_date and decided is payouts else decided
    else:
        cause = _(
            "Are the numbers what each hand paid, running totals, or whole evenings' results? "
            "The file does not show it."
        )
        raise GridError("ambiguous_numbers", cause)
    if reading.mismatch:
        raise reading.mismatch
    reading.holds_results = reading.numbers == "results" or (
        one_row_per_date and reading.numbers == "totals"
    )
    return reading


def _decide(
    payouts: Reading, totals: Reading, called_hands: bool, one_row_per_date: bool
) -> Reading | None:
    if payouts.hands == totals.hands:
        return payouts
    by_shape = _by_shape(payouts, totals)
    confirmed = [each for each in (payouts, totals) if each.confirmed and not each.mismatch]
    if payouts.guessed_total and not _unlikely_rows(totals):
        # Running totals can end on the sum of their earlier rows by chance.
        if by_shape is totals:
            return totals
    elif len(confirmed) == 1:
        if by_shape is None or by_shape is confirmed[0]:
            return confirmed[0]
    elif by_shape:
        return by_shape
    elif (
        (payouts.mismatch and totals.mismatch)
        or (one_row_per_date and not may_be_running(payouts.hands))
        or (called_hands and _unlikely_rows(totals) and not _unlikely_rows(payouts))
    ):
        return payouts
    return None


def _by_shape(payouts: Reading, totals: Reading) -> Reading | None:
    """The reading under which clearly more rows look like real hands."""
    for reading, other in ((payouts, totals), (totals, payouts)):
        odd, other_odd = _unlikely_rows(reading), _unlikely_rows(other)
        support, doubt = len(other_odd - odd), len(odd - other_odd)
        # Among few players a row of totals easily looks like a hand, so it takes more rows.
        wide = any(len(hand.payouts) >= 5 for hand in reading.hands)
        if wide and support and not odd:
            return reading
        if support >= max(3, 4 * doubt) and 2 * len(odd) < len(reading.hands):
            return reading
    return None


def _unlikely_rows(reading: Reading) -> set[Place]:
    return {hand.place for hand in reading.hands if not looks_like_a_hand(hand.payouts.values())}
