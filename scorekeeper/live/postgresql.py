"""PostgreSQL connections outside Django's pool, for locks and LISTEN, which need their own."""

import asyncio
import logging
from typing import Any

import psycopg
from django.db import connection

from scorekeeper.common import rooms
from scorekeeper.live.hub import Hub

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.5
HEARTBEAT_SECONDS = 10.0
# Every process that uses the database shares this advisory lock. Restoring needs it alone.
IN_USE = int.from_bytes(b"chiamata")
SHARE_IN_USE = f"SELECT pg_advisory_lock_shared({IN_USE})"


def parameters() -> dict[str, Any]:
    """What libpq needs to reach the database."""
    all_params = connection.get_connection_params()
    return {name: value for name, value in all_params.items() if isinstance(value, str | int)}


async def follow(hub: Hub) -> None:
    database: Any = connection
    options = parameters()
    # Gives up on a server that vanished without closing the connection.
    options.setdefault("tcp_user_timeout", int(HEARTBEAT_SECONDS * 1000))
    failing = False
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(
                **options, autocommit=True
            ) as listener:
                # Taken here too, because a restart of the database frees every lock.
                await listener.execute(SHARE_IN_USE)
                await listener.execute(f"LISTEN {rooms.CHANNEL}")
                failing = False
                # Notifications sent while this was disconnected are lost.
                hub.update_all_rooms()
                await _listen(listener, hub)
        except (psycopg.Error, OSError) as error:
            if not failing:
                logger.warning("Cannot listen for live updates, and will keep trying: %s", error)
                # The pooled connections died too. Left alone, the pool finds that out one at a
                # time, with a growing pause after each.
                if not database.pool.closed:
                    await asyncio.to_thread(database.pool.check)
            failing = True
            await asyncio.sleep(RECONNECT_SECONDS)


async def _listen(listener: psycopg.AsyncConnection[Any], hub: Hub) -> None:
    while True:
        async for notice in listener.notifies(timeout=HEARTBEAT_SECONDS):
            kind, _, number = notice.payload.partition(":")
            if number.isdecimal():
                hub.changed(rooms.Room(kind, int(number)))
        await listener.execute("SELECT 1")
