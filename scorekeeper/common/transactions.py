"""Sharing the database. SQLite has one write lock, and every session's hands wait for it.

- A write uses `models.locked`. Work out anything slow beforehand, and write in bulk.
- Reads that must agree, such as an export, use `models.snapshot`, which takes no lock.
- Long work whose steps each leave a valid state uses `BatchedTransactions`.
- Creating something large, all or nothing, uses `jobs.create_in_steps`.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, transaction

Argument = TypeVar("Argument")

# SQLite keeps no queue of writers. Those who wait try again every 25 ms at first, and need a gap.
WORK_SECONDS, PAUSE_SECONDS = 0.08, 0.03


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Reads that all see the same state, and take no lock. Nothing may be written."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        database: Any = connection
        database.ensure_connection()
        usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            database.transaction_mode = usual


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Within it, a write that waits longer for SQLite's lock raises `OperationalError`."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        usual = cursor.execute("PRAGMA busy_timeout").fetchone()[0]
        cursor.execute(f"PRAGMA busy_timeout={int(seconds * 1000)}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")


class BatchedTransactions:
    """The transactions of one long piece of work, with pauses that let other writers in."""

    def __init__(self) -> None:
        self._worked = 0.0
        self._left_at = time.monotonic()

    @contextmanager
    def step(self) -> Iterator[None]:
        if self._worked > WORK_SECONDS and not connection.in_atomic_block:
            time.sleep(max(0, self._left_at + PAUSE_SECONDS - time.monotonic()))
            self._worked = 0
        began = time.monotonic()
        with transaction.atomic():
            yield
        self._left_at = time.monotonic()
        self._worked += self._left_at - began


def after_commit(function: Callable[[Argument], None], argument: Argument) -> None:
    """If it fails, that is logged, and the write still succeeds."""
    # Not a `partial`, which lacks the name that Django logs.
    transaction.on_commit(lambda: function(argument), robust=True)
