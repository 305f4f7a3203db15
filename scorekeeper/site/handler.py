"""Runs requests through Django on a fixed set of threads, after their bodies have arrived."""

import asyncio
import contextvars
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http.response import HttpResponseBase

from scorekeeper.live.protocol import Message, Receive, RefusedError, Scope, Send, header

BODY_SECONDS = 120
QUEUE_SECONDS = 30
QUEUE_LENGTH = 2000
# For all imports in progress together. Other requests never wait on this.
IMPORT_BYTES_IN_MEMORY = 64 * 1024 * 1024
# Files and pictures can take seconds. They have threads of their own, so no hand queues behind one.
SLOW_PATH = re.compile(r"/import|/export/|/story/|\.png$")
SLOW_QUEUE_LENGTH = 100


@dataclass
class Lane:
    threads: ThreadPoolExecutor
    room: int


class Handler(BaseHandler):
    """Stands in for Django's ASGIHandler, which starts a thread for every request.

    That means a new database connection each time, with no bound on their number, and a change
    of thread at every middleware. Here a request waits its turn and changes thread once.
    """

    def __init__(self) -> None:
        self.load_middleware()
        self._quick = Lane(
            ThreadPoolExecutor(settings.SCOREKEEPER_THREADS, "request"), QUEUE_LENGTH
        )
        self._slow = Lane(
            ThreadPoolExecutor(settings.SCOREKEEPER_SLOW_THREADS, "slow"), SLOW_QUEUE_LENGTH
        )
        self._import_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_import = "/import" in scope["path"]
        body = BytesIO()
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
                size = body.write(message.get("body", b""))
                if body.tell() > limit:
                    raise RefusedError("too_large")
                if is_import and size:
                    held += size
                    self._import_bytes += size
                    if self._import_bytes > IMPORT_BYTES_IN_MEMORY:
                        raise RefusedError("busy")
                if not message.get("more_body"):
                    break
            messages = await self._take_turn(scope, body)
        finally:
            self._import_bytes -= held
            body.close()
        for message in messages:
            await send(message)

    async def _take_turn(self, scope: Scope, body: BytesIO) -> list[Message]:
        lane = self._slow if SLOW_PATH.search(scope["path"]) else self._quick
        if lane.room <= 0:
            raise RefusedError("busy")
        lane.room -= 1
        try:
            # An empty context, so that no request inherits the language or time zone of the last.
            run = contextvars.Context().run
            job = lane.threads.submit(run, self._respond, scope, body, time.monotonic())
            return await asyncio.wrap_future(job)
        finally:
            lane.room += 1

    def _respond(self, scope: Scope, body: BytesIO, queued_at: float) -> list[Message]:
        if time.monotonic() - queued_at > QUEUE_SECONDS:
            raise RefusedError("busy")
        size = body.tell()
        body.seek(0)
        try:
            request = ASGIRequest(scope, body)
        except (UnicodeError, ValueError, LookupError):
            raise RefusedError("bad_request") from None
        if size:
            # A chunked upload declares no length, and Django would read it as empty.
            request.META["CONTENT_LENGTH"] = str(size)
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        try:
            return as_messages(response)
        finally:
            # Also gives the database connection back.
            response.close()


async def _receive_by(deadline: float, receive: Receive) -> Message:
    try:
        async with asyncio.timeout_at(deadline):
            return await receive()
    except TimeoutError:
        raise RefusedError("too_slow") from None


def as_messages(response: HttpResponseBase) -> list[Message]:
    """The whole response, so that a slow reader holds no thread."""
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", c.OutputString().encode()) for c in response.cookies.values()]
    return [
        {"type": "http.response.start", "status": response.status_code, "headers": headers},
        {"type": "http.response.body", "body": b"".join(response)},
    ]
