"""How a server process learns that a session or a tournament has changed."""

import asyncio
import logging
from typing import Any

import psycopg
from django.db import Error, connection

from scorekeeper.common import rooms
from scorekeeper.live import postgresql
from scorekeeper.live.hub import Hub

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0
RECONNECT_SECONDS = 0.5
HEARTBEAT_SECONDS = 10.0


async def follow(hub: Hub) -> None:
    """Pass every change on to the hub, until cancelled."""
    if connection.vendor == "postgresql":
        await _follow_postgresql(hub)
    else:
        await _follow_sqlite(hub)


async def _follow_sqlite(hub: Hub) -> None:
    loop = asyncio.get_running_loop()

    def tell_hub(room: rooms.Room) -> None:
        loop.call_soon_threadsafe(hub.changed, room)

    rooms.listeners.append(tell_hub)
    try:
        # Commands run in other processes, and SQLite cannot report their writes.
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await hub.look_for_changes()
            except Error as error:
                logger.warning("Cannot look for changes: %s", error)
    finally:
        rooms.listeners.remove(tell_hub)


async def _follow_postgresql(hub: Hub) -> None:
    database: Any = connection
    parameters = postgresql.parameters()
    # Gives up on a server that vanished without closing the connection.
    parameters.setdefault("tcp_user_timeout", int(HEARTBEAT_SECONDS * 1000))
    failing = False
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(
                **parameters, autocommit=True
            ) as listener:
                # Taken here too, because a restart of the database frees every lock.
                await listener.execute(postgresql.SHARE_IN_USE)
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
