"""While something else keeps every write waiting, all that is stored can still be read."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, current_thread, main_thread
from unittest.mock import Mock

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection, connections
from django.test import Client

from scorekeeper.clubs.reports import account
from scorekeeper.clubs.results import refresh
from scorekeeper.common.models import snapshot
from tests.clubs.support import Circle, enter, loose_session, won
from tests.support.routes import API, CLUB_API, LINKED_PAGES, OPEN_PAGES, TOURNAMENT_API
from tests.support.scene import Scene
from tests.support.threads import on_its_own_connection

pytestmark = [
    pytest.mark.storage,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("no_template_records"),
]
NOTICE = "the latest hands may not be counted"


@pytest.fixture
def no_writes(monkeypatch):
    monkeypatch.setattr(refresh, "READER_WAITS_SECONDS", 0.01)

    @contextmanager
    def locked_by_another():
        other = connections.create_connection("default")
        try:
            if connection.vendor == "sqlite":
                connection.cursor().execute("PRAGMA busy_timeout=10")
                other.cursor().execute("BEGIN IMMEDIATE")
            else:
                connection.cursor().execute("SET lock_timeout=10")
                tables = ", ".join(connection.introspection.table_names())
                other.cursor().execute(f"BEGIN; LOCK {tables} IN EXCLUSIVE MODE")
            yield
        finally:
            other.cursor().execute("ROLLBACK")
            other.close()
            if connection.vendor == "postgresql":
                connection.cursor().execute("RESET lock_timeout")
            connection.close()
            cache.clear()

    return locked_by_another


def statuses(scene):
    found = {
        route: Client().get(scene.path(route, scene.best_link(route))).status_code
        for route in (*OPEN_PAGES, *LINKED_PAGES)
    }
    for routes, kind in ((API, "s"), ([CLUB_API], "c"), (TOURNAMENT_API, "t")):
        bearer = {"Authorization": f"Bearer {scene.keeper[kind]}"}
        found |= {r: Client().get(scene.path(r), headers=bearer).status_code for r in routes}
    return found


@pytest.mark.slow
def test_every_address_opens_as_usual_even_in_a_club_with_a_new_hand(no_writes):
    scene = Scene()
    usual = statuses(scene)
    enter(scene.tonight, won("Anna"))
    with no_writes():
        assert statuses(scene) == usual
        assert Client().post(f"/c/{scene.club.keeper_link}/delete/").status_code == 503


@pytest.mark.slow
def test_a_club_says_that_it_is_behind_until_it_has_caught_up(client, no_writes):
    circle = Circle()
    tonight, club = circle.evening(won("Anna"), ended=False), circle.club
    url, bearer = f"/c/{club.watch_link}/", {"Authorization": f"Bearer {club.watch_link}"}
    enter(tonight, won("Anna"))
    with no_writes():
        for page in (f"?since={club.version}", "players/", "nights/2026-03-06/"):
            assert client.get(url + page).text.count(NOTICE) == 1
        standings = client.get(f"/{CLUB_API}", headers=bearer).json()
        assert (standings["standings"][0]["score"], standings["behind"]) == ("4", True)
        assert len(client.get(f"{url}export/").json()["evenings"][0]["session"]["hands"]) == 2
    assert NOTICE not in client.get(url).text
    standings = client.get(f"/{CLUB_API}", headers=bearer).json()
    assert (standings["standings"][0]["score"], list(standings)) == ("8", ["standings"])


def test_the_picture_of_an_account_says_that_it_is_behind(client, no_writes, monkeypatch):
    circle = Circle(stake_cents=50)
    tonight, club = circle.evening(won("Anna"), ended=False), circle.club
    enter(tonight, won("Anna"))
    monkeypatch.setattr(account, "heading", heading := Mock(wraps=account.heading))
    with no_writes():
        assert NOTICE in client.get(f"/c/{club.watch_link}/tab/send/").text
        client.get(f"/c/{club.watch_link}/tab/account.png")
    assert NOTICE in heading.call_args.args[-1]


def club_with_a_new_hand():
    circle = Circle()
    tonight, club = circle.evening(won("Anna"), ended=False), circle.club
    enter(tonight, won("Anna"))
    return club


def test_a_reader_does_not_queue_behind_a_writer_who_waits_for_the_lock(monkeypatch):
    club, is_waiting, has_read = club_with_a_new_hand(), Event(), Event()
    summarise = refresh.summarise_in_steps

    def slow_for_the_writer(club):
        if current_thread() is not main_thread():
            is_waiting.set()
            assert has_read.wait(10)
        summarise(club)

    monkeypatch.setattr(refresh, "summarise_in_steps", slow_for_the_writer)
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(on_its_own_connection, refresh.refreshed, club)
        assert is_waiting.wait(10)
        assert not refresh.for_reading(club).is_behind
        has_read.set()
        writer.result()


def test_readers_who_come_together_wait_for_the_lock_once(monkeypatch):
    club, tries = club_with_a_new_hand(), []

    def waits_in_vain(club):
        tries.append(club)
        Event().wait(0.5)
        raise OperationalError("database is locked")

    monkeypatch.setattr(refresh, "summarise_in_steps", waits_in_vain)
    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(on_its_own_connection, [refresh.for_reading] * 4, [club] * 4))
    assert all(each.is_behind for each in seen)
    assert len(tries) == 1


def test_a_snapshot_neither_holds_up_a_hand_nor_shows_it():
    session = loose_session(won("Anna"), ended=False)
    with snapshot(session) as seen, ThreadPoolExecutor(1) as pool:
        pool.submit(on_its_own_connection, enter, session, won("Bruno")).result(timeout=20)
        assert (seen.row_count, seen.hands.count()) == (1, 1)
    assert session.hands.count() == 2
