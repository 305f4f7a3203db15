"""Reads from the database for the event loop, on a few threads that all streams share."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from scorekeeper.common.links import Visit
from scorekeeper.common.rooms import Room, room_of

Result = TypeVar("Result")


@dataclass(frozen=True)
class Feed:
    """How to read one kind of room. `state` gives the JSON that its watchers are sent.

    The model has a `version`. If that is not a column, `versions` gives it for a list of ids.
    """

    visit: type[Visit[Any]]
    state: Callable[[Any], object]
    versions: Callable[[list[int]], dict[int, int]] | None = None

    def versions_of(self, ids: list[int]) -> dict[int, int]:
        if self.versions:
            return self.versions(ids)
        return dict(self.visit.model.objects.filter(pk__in=ids).values_list("pk", "version"))


@dataclass(frozen=True)
class Frame:
    """A room's state as JSON in one language, and the links that may receive it."""

    version: int
    data: str
    links: list[str]


class Source:
    def __init__(self, *feeds: Feed) -> None:
        self._feeds = {feed.visit.model._meta.label: feed for feed in feeds}
        self._threads = ThreadPoolExecutor(settings.SCOREKEEPER_LIVE_THREADS, "live")

    async def locate(self, link: str) -> tuple[Room, int] | None:
        """The room that the link opens, and its version."""

        def query() -> tuple[Room, int] | None:
            visits = (feed.visit.find(link) for feed in self._feeds.values())
            return next(((room_of(v.stored), v.stored.version) for v in visits if v), None)

        return await self._read(query)

    async def frame(self, room: Room, language: str) -> Frame | None:
        def render() -> Frame | None:
            feed = self._feeds[room.kind]
            if (stored := feed.visit.model.objects.filter(pk=room.id).first()) is None:
                return None
            version = stored.version  # read first, so the state is never older than this
            with translation.override(language):
                data = json.dumps(feed.state(stored), separators=(",", ":"))
            return Frame(version, data, feed.visit.links_of(stored))

        return await self._read(render)

    async def versions(self, rooms: list[Room]) -> dict[Room, int]:
        """The version of each of these rooms that still exists."""

        def query() -> dict[Room, int]:
            found: dict[Room, int] = {}
            for kind, feed in self._feeds.items():
                if ids := [room.id for room in rooms if room.kind == kind]:
                    found |= {Room(kind, pk): each for pk, each in feed.versions_of(ids).items()}
            return found

        return await self._read(query)

    async def _read(self, read: Callable[[], Result]) -> Result:
        def read_and_release() -> Result:
            try:
                return read()
            finally:
                close_old_connections()

        return await asyncio.wrap_future(self._threads.submit(read_and_release))
