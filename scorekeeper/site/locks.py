"""Locks between processes. SQLite's own file locks work on every system and die with the owner."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings


class LockTakenError(Exception):
    pass


@contextmanager
def file_lock(name: str, *, shared: bool = False, wait: float = 600) -> Iterator[None]:
    folder = settings.DATA_DIR / "locks"
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / name, timeout=wait, isolation_level=None)) as lock:
        try:
            # With the journal in memory, locking needs no room on the disk.
            lock.execute("PRAGMA journal_mode=MEMORY")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockTakenError(name) from error
            raise
        yield
