"""The ASGI application: event streams first, and Django for the rest."""

import asyncio
import gc
import sys
from contextlib import suppress

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation

from scorekeeper.live import channels, stream
from scorekeeper.live.hub import Hub
from scorekeeper.live.protocol import Receive, RefusedError, Scope, Send, header
from scorekeeper.live.source import Feed, Source
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.board.state import Board
from scorekeeper.site import rate_limits, stopping
from scorekeeper.site.errors import refusal
from scorekeeper.site.handler import Handler
from scorekeeper.site.lengths import check_headers
from scorekeeper.site.middleware import keep_private
from scorekeeper.tournaments.access import TournamentVisit
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.views.following import news_of


class Application:
    def __init__(self) -> None:
        self._django = Handler()
        sessions = Feed(SessionVisit, lambda session: Board(session).state())
        self._hub = Hub(Source(sessions, Feed(TournamentVisit, news_of, Tournament.versions_of)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            check_headers(scope)
            if stream.is_for(scope):
                await stream.serve(self._hub, scope, receive, send)
            else:
                await self._django(scope, receive, send)
        except RefusedError as refused:
            await _refuse(scope, send, refused.code)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        _allow_open_files(settings.SCOREKEEPER_WATCHERS + 4096)
        # uvicorn waits for open responses before it says "shutdown", and streams never end.
        stopping.on_stop_signal(self._hub.close)
        stopping.stop_with_parent()
        tasks = [
            asyncio.create_task(channels.follow(self._hub)),
            asyncio.create_task(self._hub.keep_pinging()),
        ]
        _freeze_loaded_code()
        _switch_threads_sooner_on_sqlite()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await send({"type": "lifespan.shutdown.complete"})


async def _refuse(scope: Scope, send: Send, code: str) -> None:
    """Answers without Django's thread pool, which may be full."""
    request = HttpRequest()
    request.path = scope["path"]
    request.COOKIES = dict(
        c.strip().partition("=")[::2] for c in header(scope, "Cookie").split(";")
    )
    request.META = {
        "HTTP_ACCEPT": header(scope, "Accept"),
        "HTTP_ACCEPT_LANGUAGE": header(scope, "Accept-Language"),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
    }
    if code == "not_found" and not rate_limits.spend(rate_limits.GUESSES, request):
        code = "too_many_guesses"
    with translation.override(translation.get_language_from_request(request)):
        response = keep_private(refusal(request, code))
    response["Referrer-Policy"] = "strict-origin"
    response["X-Content-Type-Options"] = "nosniff"
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": b"".join(response)})


def _allow_open_files(wanted: int) -> None:
    """Each watcher is an open file, and systems start a process with as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _freeze_loaded_code() -> None:
    """A full garbage collection would scan it, which makes a long leaderboard a third slower."""
    reverse("home")  # loads every view
    gc.collect()
    gc.freeze()


def _switch_threads_sooner_on_sqlite() -> None:
    """Lowers the interpreter's thread switch interval.

    Beside a busy thread, a save waits one interval after each query, while holding SQLite's lock.
    On PostgreSQL many saves run at once, and a short interval would slow them all.
    """
    if connection.vendor == "sqlite":
        sys.setswitchinterval(0.001)  # Python's own is 5 ms
