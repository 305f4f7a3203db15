"""How the preview of a spreadsheet grows with its size, in each layout."""

import random
import sys
import time
from collections.abc import Iterator
from datetime import date, timedelta

from bench.client import BadAnswerError
from bench.figures import Figure, ratio
from bench.stage import Running, Stage
from tests.exchange.oversized import peak_megabytes

EVENINGS, HANDS, GROWTH, RUNS = 48, 10, 10, 9
PEOPLE = ["Giuseppe", "Giancarlo", "Gianni", "Lucia", "Maria Pia"]


def _spreadsheets(years: int) -> dict[str, bytes]:
    """A sheet holds at most 100 columns, so with people in rows it is the people who multiply."""
    dice = random.Random(1)
    days = [date(2015, 1, 2) + timedelta(weeks=week) for week in range(EVENINGS * years)]
    hands = [
        [day, number + 1, *dice.sample([2, 1, -1, -1, -1], 5)]
        for day in days
        for number in range(HANDS)
    ]
    results = [[day, name, dice.randint(-20, 20)] for day in days for name in PEOPLE]
    members = [
        [f"{name} {number}", *(dice.randint(-20, 20) for _day in range(EVENINGS))]
        for number in range(2 * years)
        for name in PEOPLE
    ]
    layouts = {
        "columns": [["Data", "Mano", *PEOPLE], *hands],
        "rows": [["Nome", *days[:EVENINGS]], *members],
        "long": [["Data", "Nome", "Punti"], *results],
    }
    return {
        layout: "\n".join(";".join(map(str, row)) for row in rows).encode()
        for layout, rows in layouts.items()
    }


def _seconds(server: Running, data: bytes) -> float:
    began = time.perf_counter()
    if server.upload(data) != 200:
        raise BadAnswerError("A spreadsheet was refused.")
    return time.perf_counter() - began


def ten_years(stage: Stage) -> Iterator[Figure]:
    years, decades = _spreadsheets(1), _spreadsheets(GROWTH)
    with stage.server() as server:
        for data in years.values():
            _seconds(server, data)
        usual = peak_megabytes(server.process_id) if sys.platform == "linux" else 0
        for layout in years:
            runs = [[_seconds(server, s[layout]) for s in (decades, years)] for _run in range(RUNS)]
            long, short = zip(*runs, strict=True)
            yield ratio(f"Previewing ten years, layout {layout}", long, "a year", short, GROWTH)
        if usual:
            peak, target = peak_megabytes(server.process_id), f"at most {GROWTH}×"
            beside, is_met = f"{peak / usual:.2f}× a year, {usual:.0f} MB", peak <= GROWTH * usual
            yield Figure("Peak memory of the server", f"{peak:.0f} MB", beside, target, is_met)
