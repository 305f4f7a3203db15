"""Work that a process repeats in the background, from its start until it stops."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection

HOUR = 3600.0


@contextmanager
def repeating(task: Callable[[], None], seconds: float) -> Iterator[None]:
    stopped = threading.Event()

    def repeat() -> None:
        while True:
            task()
            connection.close()
            if stopped.wait(seconds):
                return

    thread = threading.Thread(target=repeat, name=task.__name__)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
