"""Who watches which session, and what each of them is still to be sent.

Everything here runs on the event loop, so nothing needs a lock.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings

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
class Room:
    watchers: set[Watcher] = field(default_factory=set)
    behind: set[Watcher] = field(default_factory=set)
    rendering: asyncio.Task[None] | None = None


class Hub:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._rooms: dict[int, Room] = {}
        self._count = 0
        self._closed = False

    @contextmanager
    def watching(self, session_id: int, watcher: Watcher) -> Iterator[None]:
        room = self._rooms.get(session_id) or Room()
        if self._closed:
            raise RefusedError("busy")
        if (
            self._count >= settings.SCOREKEEPER_WATCHERS
            or len(room.watchers) >= settings.SCOREKEEPER_WATCHERS_PER_SESSION
        ):
            raise RefusedError("too_many_watchers")
        self._rooms[session_id] = room
        room.watchers.add(watcher)
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1
            room.watchers.remove(watcher)
            room.behind.discard(watcher)
            if not room.watchers:
                del self._rooms[session_id]

    def changed(self, session_id: int) -> None:
        if room := self._rooms.get(session_id):
            self.catch_up(session_id, room.watchers)

    def catch_up(self, session_id: int, watchers: set[Watcher]) -> None:
        room = self._rooms[session_id]
        room.behind |= watchers
        if room.rendering is None:
            room.rendering = asyncio.create_task(self._render(session_id, room))

    def catch_everyone_up(self) -> None:
        for session_id in self._rooms:
            self.changed(session_id)

    async def look_for_changes(self) -> None:
        """Find the changes that nobody announced here, with one query and no rendering."""
        if not (session_ids := list(self._rooms)):
            return
        versions = await self.source.versions(session_ids)
        for session_id in session_ids:
            room, version = self._rooms.get(session_id), versions.get(session_id)
            if room is None or room.rendering:
                continue
            if version is None or any(watcher.version < version for watcher in room.watchers):
                self.changed(session_id)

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
        for room in self._rooms.values():
            yield from room.watchers

    async def _render(self, session_id: int, room: Room) -> None:
        """Changes that arrive during one round are all covered by the next."""
        failing = False
        while room.behind:
            # Taken before reading, so that no watcher is judged by a frame older than its link.
            watchers, room.behind = room.behind, set()
            try:
                for language in {watcher.language for watcher in watchers}:
                    readers = [watcher for watcher in watchers if watcher.language == language]
                    await self._deliver(session_id, language, readers)
                failing = False
            except Exception:
                if not failing:
                    logger.exception("Cannot read session %s for its watchers", session_id)
                failing = True
                room.behind |= watchers & room.watchers
                await asyncio.sleep(RETRY_SECONDS)
        room.rendering = None

    async def _deliver(self, session_id: int, language: str, watchers: list[Watcher]) -> None:
        frame = await self.source.frame(session_id, language)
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
