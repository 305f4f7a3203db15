import asyncio
from types import SimpleNamespace

import pytest
import uvicorn

from scorekeeper.live import postgresql
from scorekeeper.site.management.commands import serve


def test_a_listener_that_never_connects_says_so_once(monkeypatch, caplog):
    failures = [postgresql.psycopg.InterfaceError("wrong loop")] * 3 + [asyncio.CancelledError()]

    async def connect(**parameters):
        raise failures.pop(0)

    database = SimpleNamespace(pool=SimpleNamespace(closed=True), get_connection_params=dict)
    monkeypatch.setattr(postgresql, "connection", database)
    monkeypatch.setattr(postgresql, "RECONNECT_SECONDS", 0)
    monkeypatch.setattr(postgresql.psycopg.AsyncConnection, "connect", connect)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(postgresql.follow(hub=None))
    assert caplog.messages == ["Cannot listen for live updates, and will keep trying: wrong loop"]


def test_on_windows_postgresql_gets_the_loop_that_psycopg_can_use(monkeypatch):
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(serve, "connection", SimpleNamespace(vendor="postgresql"))
    config = uvicorn.Config("unused:app", loop=serve._event_loop(), log_config=None)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
