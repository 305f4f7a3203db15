"""Spares Python some housekeeping. Run as a module, it is `scorekeeper` with the same relief."""

import gc
import sys
from threading import Thread

COMMAND = [sys.executable, "-m", "tests.support.tuning"]


def collect_garbage_seldom():
    """By default the collector keeps walking what the imports made, which is never garbage."""
    gc.set_threshold(50_000, 20, 20)


def with_roomy_stack(function, *arguments):
    """CPython maps and unmaps memory whenever a call crosses a 16 KiB block of its frames.

    Templates do so all the time. This frame is so large that it gets a block with room for all.
    """
    return function(*arguments)


with_roomy_stack.__code__ = with_roomy_stack.__code__.replace(co_stacksize=2**16)

if __name__ == "__main__":
    collect_garbage_seldom()
    run = Thread.run
    Thread.run = lambda thread: with_roomy_stack(run, thread)
    from scorekeeper.cli import main

    sys.exit(with_roomy_stack(main))
