import os
import signal
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress

import psycopg

from tests.support.server import wait_until

# The app, but greeting each watcher with more than the sockets between them can hold.
TALKATIVE = """
import django, os, socket, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.site.settings"
django.setup()
from scorekeeper import cli
from scorekeeper.live import stream
from scorekeeper.site import network
stream.FIRST_CHUNK += b":" * 500_000
listen = network.listen
def listen_with_small_buffers(*address):
    listener = listen(*address)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return listener
network.listen = listen_with_small_buffers
sys.exit(cli.main())
"""


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True


def ask(server, request):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    phone.sendall(request.encode())
    return phone


def after_the_greeting(server):
    return server.log.partition("Press Ctrl+C to stop, and wait while it takes a backup.\n")[2]


def test_workers_end_and_free_the_port_when_their_parent_is_killed(
    new_server, postgresql, migrated_postgresql
):
    url = postgresql.new_database(migrated_postgresql)
    server = new_server(database_url=url, arguments=["--workers", "2"])
    try:
        server.process.kill()
        server.process.wait()
        assert wait_until(lambda: is_free(server.port))
        with psycopg.connect(url, autocommit=True) as database:
            connected = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            wait_until(lambda: database.execute(connected).fetchone() == (1,))
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.process.pid, signal.SIGKILL)
    assert after_the_greeting(server) == ""


def test_phones_that_have_stopped_reading_or_sending_leave_nothing_in_the_log(new_server):
    server = new_server(command=[sys.executable, "-c", TALKATIVE])
    _, watch = server.start_session()
    upload = "POST /import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nhalf"
    with ExitStack() as phones:
        phones.enter_context(ask(server, upload))
        for _ in range(100):
            phone = ask(server, f"GET /events/{watch}/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert phones.enter_context(phone).recv(12) == b"HTTP/1.1 200"
        assert server.stop() == 0
    assert after_the_greeting(server) == ""


def test_requests_that_outlast_the_stop_are_counted_in_one_line(server):
    link, _ = server.start_session()
    body = f"action=won&caller=p1&partner=p2&key={'k' * 32}"
    hand = (
        f"POST /s/{link}/hands/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
        f"Cookie: csrftoken={'t' * 32}\r\nX-CSRFToken: {'t' * 32}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
    )
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        with ask(server, hand), server.client() as client:
            # Answered only once the server has read what came before.
            client.get("/events/wrong/")
            server.process.terminate()
            wait_until(lambda: "Cancel 1 running task" in server.log)
    assert server.process.wait(timeout=20) == 0
    assert "Traceback" not in server.log
