"""Housekeeping that `serve` does at its start, and then once an hour."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS = 3600.0


@contextmanager
def in_the_background(task: Callable[[], None], name: str) -> Iterator[None]:
    stopped = threading.Event()

    def repeat() -> None:
        while True:
            task()
            if stopped.wait(SECONDS):
                return

    thread = threading.Thread(target=repeat, name=name)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
