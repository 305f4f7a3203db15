"""Tells a temporary failure of the storage from a bug in the program."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

SQLITE_CODES = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_full",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_CANTOPEN: "database_unavailable",
}
POSTGRESQL_DISK_FULL = "53100"


def storage_failure(error: BaseException) -> str | None:
    """The code in `errors.PROBLEMS` for this error, or None if storage is not to blame."""
    if isinstance(error, OSError):
        return "disk_full" if error.errno in {errno.ENOSPC, errno.EDQUOT} else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        # The low byte of an extended result code is its kind.
        return SQLITE_CODES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL:
        return "disk_full"
    return "database_unavailable"
