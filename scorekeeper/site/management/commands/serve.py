import io
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection
from uvicorn.supervisors import Multiprocess

from scorekeeper.common import jobs
from scorekeeper.site import (
    checkpoints,
    database,
    housekeeping,
    network,
    static_files,
    stopping,
    trash,
)
from scorekeeper.site.backups import daily
from scorekeeper.site.locks import folder_lock

HEADER_BYTES = 64 * 1024


class Command(BaseCommand):
    help = "Run the web app."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let phones on this network in")
        where.add_argument("--host", default="127.0.0.1", help="address (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="port (default: %(default)s)")
        parser.add_argument(
            "--workers", type=int, default=1, help="processes, on PostgreSQL only (default: 1)"
        )

    def handle(
        self, *args: Any, lan: bool, host: str, port: int, workers: int, **options: Any
    ) -> None:
        _check(port, workers)
        host = "0.0.0.0" if lan else host
        with network.listen(host, port) as listener, database.ready():
            with folder_lock("starting").write_lock():
                # Reading the lazy secret writes it, once for all workers.
                str(settings.SECRET_KEY)
                static_files.collect()
            _clear_killed_imports()
            _allow(network.names_for(host))
            self._announce(host, listener.getsockname()[1], lan=lan)
            with daily.while_serving(), housekeeping.repeating(_empty_trash, housekeeping.HOUR):
                _run(listener, workers)
            if connection.vendor == "sqlite":
                # Leaves everything in the main file, for a host who copies only that.
                checkpoints.checkpoint()

    def _announce(self, host: str, port: int, *, lan: bool) -> None:
        here = "127.0.0.1" if host in network.EVERY_INTERFACE else network.in_url(host)
        self.stdout.write(f"Scorekeeper is at http://{here}:{port}/")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        self.stdout.write(f"Backup folder: {settings.BACKUP_DIR}")
        if lan:
            self._invite([f"http://{address}:{port}/" for address in network.lan_addresses()])
        elif host == "127.0.0.1" and not settings.SCOREKEEPER_PROXIES:
            self.stdout.write("Only this computer can open it. Add --lan to let phones in.")
        self.stdout.write("Press Ctrl+C to stop, and wait while it takes a backup.")
        self.stdout.flush()

    def _invite(self, urls: list[str]) -> None:
        if not urls:
            self.stdout.write("This computer is on no network. Join the Wi-Fi and start again.")
            return
        self.stdout.write(f"On a phone on the same Wi-Fi, open {' or '.join(urls)}")
        code = io.StringIO()
        segno.make_qr(urls[0]).terminal(code, compact=True, border=2)
        # The address above is enough for a terminal that has no block characters.
        with suppress(UnicodeEncodeError):
            # Tried first, because the stream itself would print a square of question marks.
            code.getvalue().encode(self.stdout.encoding or "utf-8")
            self.stdout.write(code.getvalue())


def _check(port: int, workers: int) -> None:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be between 0 and 65535.")
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and connection.vendor != "postgresql":
        raise CommandError("More than one worker needs PostgreSQL. Set DATABASE_URL.")
    if settings.SCOREKEEPER_HTTPS and not settings.SCOREKEEPER_PROXIES:
        raise CommandError("SCOREKEEPER_HTTPS needs SCOREKEEPER_PROXIES, the address of the proxy.")


def _clear_killed_imports() -> None:
    # On a full disk they can wait: what is stored can still be read.
    with suppress(Error):
        jobs.clear_abandoned()
    connection.close()


def _empty_trash() -> None:
    # As above. The next hour tries again.
    with suppress(Error):
        trash.purge_expired()


def _allow(names: list[str]) -> None:
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *names]
    # Workers read their settings afresh.
    os.environ["SCOREKEEPER_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)


def _event_loop() -> str:
    # psycopg refuses the usual loop on Windows. SQLite keeps that one, as it takes more sockets.
    needs_selector = sys.platform == "win32" and connection.vendor == "postgresql"
    return "asyncio:SelectorEventLoop" if needs_selector else "auto"


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "scorekeeper.site.asgi:application",
        workers=workers,
        lifespan="on",
        loop=_event_loop(),
        # Of uvicorn's two parsers, only h11 hangs up on headers that never end.
        http=stopping.Connection,
        h11_max_incomplete_event_size=HEADER_BYTES,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.SCOREKEEPER_PROXIES),
        forwarded_allow_ips=settings.SCOREKEEPER_PROXIES,
        # Longer than a proxy keeps an idle connection, so it never writes to one that is closing.
        timeout_keep_alive=125,
        timeout_graceful_shutdown=stopping.GRACE_SECONDS + 1,
    )
    # uvicorn raises the signal again once it has stopped. Both kinds then end up here.
    for number in stopping.SIGNALS:
        signal.signal(number, stopping.interrupt_once)
    # Closing the window stops the server too, unless it runs under `nohup`.
    has_terminal = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL
    # The supervisor sets handlers of its own, and would answer a hangup by restarting the workers.
    supervisor = Multiprocess(config, sockets=[listener]) if workers > 1 else None
    if has_terminal:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with suppress(KeyboardInterrupt):
        if supervisor:
            supervisor.run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
