"""Reads sessions for the event loop, on a few threads that all watchers share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings
from django.db import close_old_connections

from scorekeeper.play import feed
from scorekeeper.play.models import Session

Result = TypeVar("Result")
IDS_IN_A_QUERY = 900


class Source:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(settings.SCOREKEEPER_LIVE_THREADS, "live")

    async def locate(self, link: str) -> tuple[int, int] | None:
        """The id and version of the session that the link opens."""
        return await self._read(lambda: feed.locate(link))

    async def frame(self, session_id: int, language: str) -> feed.Frame | None:
        return await self._read(lambda: feed.frame(session_id, language))

    async def versions(self, session_ids: list[int]) -> dict[int, int]:
        """The version of each of these sessions that still exists."""

        def query() -> dict[int, int]:
            found: dict[int, int] = {}
            for start in range(0, len(session_ids), IDS_IN_A_QUERY):
                some = session_ids[start : start + IDS_IN_A_QUERY]
                found.update(Session.objects.filter(id__in=some).values_list("id", "version"))
            return found

        return await self._read(query)

    async def _read(self, read: Callable[[], Result]) -> Result:
        def read_and_release() -> Result:
            try:
                return read()
            finally:
                close_old_connections()

        return await asyncio.wrap_future(self._threads.submit(read_and_release))
