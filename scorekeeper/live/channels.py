"""How a server process learns that a session or a tournament has changed."""

import asyncio
import logging

from django.db import Error, connection

from scorekeeper.common import rooms
from scorekeeper.live.hub import Hub

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0


async def follow(hub: Hub) -> None:
    """Pass every change on to the hub, until cancelled."""
    if connection.vendor == "postgresql":
        from scorekeeper.live import postgresql  # a machine with SQLite may lack libpq

        await postgresql.follow(hub)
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
