"""GET /events/<link>/?lang=it&since=<version>, as server-sent events.

Plain ASGI, because a Django view keeps a thread and a connection while its stream lasts.
"""

import asyncio
import re
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import Error

from scorekeeper.common.rooms import Room
from scorekeeper.live.hub import PING, Hub, Watcher
from scorekeeper.live.protocol import Receive, RefusedError, Scope, Send, header

PATH = re.compile(r"/events/(?P<link>[\w.~-]{1,100})/", re.ASCII)
NOTHING_SEEN = -1
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-robots-tag", b"noindex, nofollow"),
    (b"referrer-policy", b"strict-origin"),
]
# Sent at once: some proxies and browsers hold the headers back until there is a body.
FIRST_CHUNK = b"retry: 2000\n\n" + PING


def is_for(scope: Scope) -> bool:
    return scope["method"] == "GET" and PATH.fullmatch(scope["path"]) is not None


async def serve(hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
    link = scope["path"].split("/")[2]
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    language = query.get("lang", "")
    if language not in dict(settings.LANGUAGES):
        language = settings.LANGUAGE_CODE
    seen = _version(header(scope, "Last-Event-ID") or query.get("since", ""))

    room, version = await _locate(hub, link)
    # A phone can be ahead of the server only after a backup was restored.
    watcher = Watcher(link, language, seen if seen <= version else NOTHING_SEEN)
    with hub.watching(room, watcher):
        # Checks again, because this watcher missed any change made just before it joined.
        if watcher.version < version or await _locate(hub, link) != (room, version):
            hub.update(room, {watcher})
        await _relay(watcher, receive, send)


def _version(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else NOTHING_SEEN


async def _locate(hub: Hub, link: str) -> tuple[Room, int]:
    try:
        found = await hub.source.locate(link)
    except Error:
        raise RefusedError("database_unavailable") from None
    if found is None:
        raise RefusedError("not_found")
    return found


async def _relay(watcher: Watcher, receive: Receive, send: Send) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        watcher.end()

    listening = asyncio.create_task(end_on_disconnect())
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send({"type": "http.response.body", "body": FIRST_CHUNK, "more_body": True})
        more = True
        while more:
            event = await watcher.next_event()
            more = not watcher.ended
            await send({"type": "http.response.body", "body": event, "more_body": more})
    finally:
        listening.cancel()
