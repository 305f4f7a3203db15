"""Hands requests to Django's WSGI application, within the limits on bodies and queues.

Django's ASGI handler starts a thread, and so a database connection, for every request. Under WSGI
a request waits its turn for one of a fixed set of threads.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from string import punctuation
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from scorekeeper.live.protocol import Message, Receive, RefusedError, Scope, Send, header

BODY_SECONDS = 120
QUEUE_SECONDS = 30
QUEUE_LENGTH = 2000
# For all imports in progress together. Other requests never wait on this.
IMPORT_BYTES_IN_MEMORY = 64 * 1024 * 1024
# Files and pictures can take seconds. They have threads of their own, so no hand queues behind one.
SLOW_PATH = re.compile(r"/import|/export/|^(?!/static/).*\.png$")
SLOW_QUEUE_LENGTH = 100
LINK_IN_PATH = re.compile(r"/[a-z]/([^/]+)")


class Lane:
    """Some threads, and the queue for them. No thread waits for a slow phone, in or out.

    A quarter of the threads is the most that one link's reads take, or its writes. A quarter is
    also kept from all writes together, which may be waiting for the database's lock.
    """

    def __init__(self, django: Any, threads: int, room: int) -> None:
        self._django: Any = WSGIMiddleware(django, workers=threads)
        self._turns = asyncio.Semaphore(threads)
        self._writers = asyncio.Semaphore(threads - threads // 4)
        self._per_link = max(1, threads // 4)
        self._links: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._room = room

    @asynccontextmanager
    async def _turn(self, scope: Scope) -> AsyncIterator[None]:
        writes = scope["method"] not in ("GET", "HEAD")
        async with AsyncExitStack() as held:
            if link := _link_of(scope):
                share = self._links.setdefault((link, writes), asyncio.Semaphore(self._per_link))
                await held.enter_async_context(share)
            if writes:
                await held.enter_async_context(self._writers)
            async with self._turns:
                yield

    async def answer(self, scope: Scope, body: bytearray) -> list[Message]:
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        async def send(message: Message) -> None:
            messages.append(message)

        if self._room <= 0:
            raise RefusedError("busy")
        self._room -= 1
        queued_at = time.monotonic()
        try:
            async with self._turn(scope):
                if time.monotonic() - queued_at > QUEUE_SECONDS:
                    raise RefusedError("busy")
                await self._django(_for_wsgi(scope, len(body)), receive, send)
        except (ValueError, LookupError):
            # Django answers a view's errors itself, so these are from reading the headers.
            raise RefusedError("bad_request") from None
        finally:
            self._room += 1
        start, *chunks = messages
        return [start, {"type": "http.response.body", "body": b"".join(c["body"] for c in chunks)}]


def _link_of(scope: Scope) -> str:
    if scope["path"].startswith("/api/"):
        return header(scope, "Authorization").partition(" ")[2].strip()
    return found[1] if (found := LINK_IN_PATH.match(scope["path"])) else ""


def _for_wsgi(scope: Scope, length: int) -> Scope:
    # WSGI cannot tell "_" from "-" in a header's name, and reads a chunked upload as empty.
    headers = [h for h in scope["headers"] if b"_" not in h[0] and h[0] != b"content-length"]
    return {
        **scope,
        "headers": [*headers, (b"content-length", b"%d" % length)],
        "query_string": quote(scope["query_string"], punctuation).encode(),
    }


class Handler:
    def __init__(self) -> None:
        django = get_wsgi_application()
        self._quick = Lane(django, settings.SCOREKEEPER_THREADS, QUEUE_LENGTH)
        self._slow = Lane(django, settings.SCOREKEEPER_SLOW_THREADS, SLOW_QUEUE_LENGTH)
        self._import_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_import = "/import" in scope["path"]
        body = bytearray()
        held = 0
        limit = (
            settings.SCOREKEEPER_IMPORT_BODY_BYTES if is_import else settings.SCOREKEEPER_BODY_BYTES
        )
        if int(header(scope, "Content-Length") or 0) > limit:
            raise RefusedError("too_large")
        deadline = asyncio.get_running_loop().time() + BODY_SECONDS
        try:
            while True:
                message = await _receive_by(deadline, receive)
                if message["type"] == "http.disconnect":
                    return
                body += (chunk := message.get("body", b""))
                if len(body) > limit:
                    raise RefusedError("too_large")
                if is_import and chunk:
                    held += len(chunk)
                    self._import_bytes += len(chunk)
                    if self._import_bytes > IMPORT_BYTES_IN_MEMORY:
                        raise RefusedError("busy")
                if not message.get("more_body"):
                    break
            lane = self._slow if SLOW_PATH.search(scope["path"]) else self._quick
            messages = await lane.answer(scope, body)
        finally:
            self._import_bytes -= held
            body.clear()
        for message in messages:
            await send(message)


async def _receive_by(deadline: float, receive: Receive) -> Message:
    try:
        async with asyncio.timeout_at(deadline):
            return await receive()
    except TimeoutError:
        raise RefusedError("too_slow") from None
