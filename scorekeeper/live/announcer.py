"""The writing side of live updates: services say here that a session has changed."""

from collections.abc import Callable
from functools import partial

from django.db import connection, transaction

CHANNEL = "scorekeeper"

# Called, on the writer's thread, with the id of each session that this process changes in SQLite.
listeners: list[Callable[[int], None]] = []


def announce(session_id: int) -> None:
    """Tell the session's watchers once the current transaction commits, and never otherwise."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(session_id)])
    else:
        for listener in listeners:
            transaction.on_commit(partial(listener, session_id), robust=True)
