"""Measures the real server on loopback, and fails if a figure misses its target."""

import argparse
import os
import platform
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import browser, crowds, hall, importing, isolation, offline, pages, pairs, refusals
from bench.figures import Figure
from bench.stage import Stage

ROWS: dict[str, Callable[[Stage], Iterator[Figure]]] = {
    "save": pages.saving,
    "open": pages.opening,
    "leaderboard": pages.leaderboard,
    "grid": pages.grid,
    "debts": pages.debts,
    "watchers": crowds.watchers,
    "memory": crowds.idle_watchers,
    "tournament": hall.tournament,
    "pairs": pairs.pairs,
    "isolation": isolation.heavy_jobs,
    "tables-sqlite": crowds.tables_on_sqlite,
    "tables-postgresql": crowds.tables_on_postgresql,
    "bytes": browser.transfers,
    "tap": browser.taps,
    "offline": offline.without_a_signal,
    "import": importing.ten_years,
    "refusals": refusals.oversized_files,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=ROWS, default=ROWS, metavar="NAME", help=", ".join(ROWS)
    )
    names = parser.parse_args().only
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    began, missed = time.monotonic(), 0
    # Beside the checkout and not in /tmp, which is often in memory, where syncing costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent) as folder:
        stage = Stage(Path(folder))
        for name in names:
            print(f"\n{name}", flush=True)
            for figure in ROWS[name](stage):
                print(figure, flush=True)
                missed += figure.is_met is False
    print(f"\nTargets missed: {missed}. The run took {time.monotonic() - began:.0f} s.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
