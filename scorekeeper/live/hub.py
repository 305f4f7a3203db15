"""Who watches which room, and what each of them is still to be sent.

Everything here runs on the event loop, so nothing needs a lock.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings

from scorekeeper.common.rooms import Room
from scorekeeper.live.protocol import RefusedError
from scorekeeper.live.source import Source

logger = logging.getLogger(__name__)

PING_SECONDS = 20.0
RETRY_SECONDS = 1.0
# A browser drops an event that has no data.
PING = b"event: ping\ndata: {}\n\n"
GONE = b"event: gone\ndata: {}\n\n"


@dataclass(eq=False, slots=True)
class Watcher:
    """Has room for one unsent event, so a slow phone skips to the newest."""

    link: str
    language: str
    version: int
    unsent: bytes = b""
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def offer(self, event: bytes) -> None:
        if not self.ended:
            self.unsent = event
            self.woken.set()

    def end(self, last_event: bytes = b"") -> None:
        self.offer(last_event)
        self.ended = True

    async def next_event(self) -> bytes:
        await self.woken.wait()
        self.woken.clear()
        event, self.unsent = self.unsent, b""
        return event


@dataclass(slots=True)
class Audience:
    watchers: set[Watcher] = field(default_factory=set)
    behind: set[Watcher] = field(default_factory=set)
    rendering: asyncio.Task[None] | None = None


class Hub:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._rooms: dict[Room, Audience] = {}
        self._count = 0
        self._closed = False

    @contextmanager
    def watching(self, room: Room, watcher: Watcher) -> Iterator[None]:
        audience = self._rooms.get(room) or Audience()
        if self._closed:
            raise RefusedError("busy")
        if (
            self._count >= settings.SCOREKEEPER_WATCHERS
            or len(audience.watchers) >= settings.SCOREKEEPER_WATCHERS_PER_SESSION
        ):
            raise RefusedError("too_many_watchers")
        self._rooms[room] = audience
        audience.watchers.add(watcher)
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1
            audience.watchers.remove(watcher)
            audience.behind.discard(watcher)
            if not audience.watchers:
                del self._rooms[room]

    def changed(self, room: Room) -> None:
        if audience := self._rooms.get(room):
            self.catch_up(room, audience.watchers)

    def catch_up(self, room: Room, watchers: set[Watcher]) -> None:
        audience = self._rooms[room]
        audience.behind |= watchers
        if audience.rendering is None:
            audience.rendering = asyncio.create_task(self._render(room, audience))

    def catch_everyone_up(self) -> None:
        for room in self._rooms:
            self.changed(room)

    async def look_for_changes(self) -> None:
        """Find the changes that nobody announced here, with one query and no rendering."""
        if not (rooms := list(self._rooms)):
            return
        versions = await self.source.versions(rooms)
        for room in rooms:
            audience, version = self._rooms.get(room), versions.get(room)
            if audience is None or audience.rendering:
                continue
            if version is None or any(watcher.version < version for watcher in audience.watchers):
                self.changed(room)

    async def keep_pinging(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            for watcher in self._everyone():
                if not watcher.unsent:
                    watcher.offer(PING)

    def close(self) -> None:
        self._closed = True
        for watcher in self._everyone():
            watcher.end()

    def _everyone(self) -> Iterator[Watcher]:
        for audience in self._rooms.values():
            yield from audience.watchers

    async def _render(self, room: Room, audience: Audience) -> None:
        """Changes that arrive during one round are all covered by the next."""
        failing = False
        while audience.behind:
            # Taken before reading, so that no watcher is judged by a frame older than its link.
            watchers, audience.behind = audience.behind, set()
            try:
                # Polling and an announcement can both report one change. It is rendered once.
                version = (await self.source.versions([room])).get(room)
                watchers = {watcher for watcher in watchers if watcher.version != version}
                for language in {watcher.language for watcher in watchers}:
                    readers = [watcher for watcher in watchers if watcher.language == language]
                    await self._deliver(room, language, readers)
                failing = False
            except Exception:
                if not failing:
                    logger.exception("Cannot read %s for its watchers", room)
                failing = True
                audience.behind |= watchers & audience.watchers
                await asyncio.sleep(RETRY_SECONDS)
        audience.rendering = None

    async def _deliver(self, room: Room, language: str, watchers: list[Watcher]) -> None:
        frame = await self.source.frame(room, language)
        if frame is None:
            for watcher in watchers:
                watcher.end(GONE)
            return
        event = f"event: board\nid: {frame.version}\ndata: {frame.data}\n\n".encode()
        for watcher in watchers:
            if watcher.link not in frame.links:
                watcher.end(GONE)
            elif frame.version > watcher.version:
                watcher.version = frame.version
                watcher.offer(event)
