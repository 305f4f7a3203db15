"""A measured figure beside its baseline and its target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

VERDICTS = {True: "ok", False: "MISSED", None: ""}


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    beside: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        columns = f"{self.work:<48}{self.measured:>14}  {self.beside:<44}{self.target:<16}"
        return f"  {columns}{VERDICTS[self.is_met]}".rstrip()


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"


def percentile(samples: Sequence[float], rank: int) -> float:
    return sorted(samples)[math.ceil(len(samples) * rank / 100) - 1]


def ratio(
    work: str, samples: Sequence[float], name: str, baseline: Sequence[float], most: float | None
) -> Figure:
    """The median of some timings against the median of their baseline's."""
    seconds, base = median(samples), median(baseline)
    beside = f"{seconds / base:.2f}× {name}, {milliseconds(base)}"
    if most is None:
        return Figure(work, milliseconds(seconds), beside)
    return Figure(work, milliseconds(seconds), beside, f"at most {most:g}×", seconds <= most * base)
