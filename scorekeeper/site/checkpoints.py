"""Copies SQLite's write-ahead log into the database file, while nothing can be committed.

Before 3.51.3, a commit that restarts the log just as a checkpoint begins can corrupt the database
(sqlite.org/wal.html, "The WAL-Reset Bug"). SQLite's automatic checkpoints hold no write lock, so
the settings turn them off. The one when the last connection closes has the database to itself.
"""

from contextlib import closing, suppress
from pathlib import Path

from django.db import Error, connection, transaction

from scorekeeper.site.environment import LOG_BYTES
from scorekeeper.site.write_queue import in_turn

SECONDS = 1.0


def checkpoint() -> None:
    # A connection cannot checkpoint inside its own transaction. The FULL mode would take the lock
    # itself, but goes on without it after a timeout.
    with (
        closing(connection.copy()) as second,
        second.cursor() as cursor,
        connection.execute_wrapper(in_turn),
        transaction.atomic(),
    ):
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def checkpoint_a_long_log() -> None:
    """The first commit after a whole checkpoint cuts the file back to `LOG_BYTES`."""
    # There is no log while no connection is open. A full disk is reported by the writes.
    with suppress(FileNotFoundError, Error):
        if Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size > LOG_BYTES:
            checkpoint()
