"""What it costs the server to refuse files that were made to be costly."""

import sys
import time
from collections.abc import Iterator

from bench.client import BadAnswerError
from bench.figures import Figure, milliseconds
from bench.stage import Stage
from tests.exchange.oversized import FILES, peak_megabytes

MOST_SECONDS = 2


def oversized_files(stage: Stage) -> Iterator[Figure]:
    times = {}
    with stage.server() as server:
        for name, (make, _words) in FILES.items():
            content, began = make(), time.perf_counter()
            if server.upload(content) != 422:
                raise BadAnswerError(f"Not refused: {name}.")
            times[name] = time.perf_counter() - began
        seconds, name = max((seconds, name) for name, seconds in times.items())
        work, target = f"Slowest of {len(FILES)} refusals", f"under {MOST_SECONDS} s"
        yield Figure(work, milliseconds(seconds), name, target, seconds < MOST_SECONDS)
        if sys.platform == "linux":
            yield Figure("Peak memory of the server", f"{peak_megabytes(server.process_id):.0f} MB")
