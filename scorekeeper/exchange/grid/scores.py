"""Turns entries into each person's scores, given what the numbers mean, and checks the totals."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from .entries import Entry
from .records import GridRow, Place

_SUBTOTALS_LOOKED_BACK = 60


@dataclass
class Scores:
    rows: list[GridRow] = field(default_factory=list)
    right_totals: list[Place] = field(default_factory=list)
    wrong_totals: list[tuple[Entry, str, int]] = field(default_factory=list)  # whose, and the sum

    def check(self, entry: Entry, sums: Counter[str], starts: Sequence[Counter[str]]) -> None:
        def wrong_since(start: Counter[str]) -> list[str]:
            return [name for name, n in entry.payouts.items() if n != sums[name] - start[name]]

        start = min(starts, key=lambda each: len(wrong_since(each)))
        if wrong := wrong_since(start):
            self.wrong_totals.append((entry, wrong[0], sums[wrong[0]] - start[wrong[0]]))
        else:
            self.right_totals.append(entry.place)


def read_scores(entries: Sequence[Entry], restarts: Collection[Place] | None = None) -> Scores:
    """With `restarts`, the numbers are running totals that start from zero at those places."""
    scores = Scores()
    sums: Counter[str] = Counter()
    running: dict[str, int] = {}
    # A total adds up the scores since one of these moments: a header, a date or another total.
    starts = [Counter[str]()]
    for entry in entries:
        if entry.is_total:
            scores.check(entry, sums, [starts[0], *starts[-_SUBTOTALS_LOOKED_BACK:]])
        if entry.is_total or entry.may_restart:
            starts.append(sums.copy())
        if not entry.is_total:
            running = {} if restarts is None or entry.place in restarts else running
            paid = {name: number - running.get(name, 0) for name, number in entry.payouts.items()}
            running |= entry.payouts
            sums.update(paid)
            scores.rows += [GridRow(paid, entry.place, entry.date, entry.table, entry.starts_again)]
    return scores
