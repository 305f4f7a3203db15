"""Requests take SQLite's lock in turn."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction
from django.test import Client

from scorekeeper.site import write_queue
from tests.clubs.support import loose_session
from tests.support.server import wait_until
from tests.support.threads import on_its_own_connection

pytestmark = pytest.mark.django_db(transaction=True)


def save_a_hand(session):
    return Client().post(
        "/api/v1/session/hands",
        {"caller": "Anna", "partners": ["Bruno"], "result": "won"},
        content_type="application/json",
        headers={"Authorization": f"Bearer {session.keeper_link}", "Idempotency-Key": "one"},
    )


def test_a_waiting_hand_goes_before_a_writer_who_comes_straight_back(monkeypatch):
    monkeypatch.setattr(write_queue, "QUEUE_SECONDS", 30)
    session = loose_session()
    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(write_queue.in_turn):
        with transaction.atomic():
            saving = pool.submit(on_its_own_connection, save_a_hand, session)
            assert wait_until(write_queue._front.locked)
        with transaction.atomic():
            assert session.hands.count() == 1
    assert saving.result().status_code == 201


def test_a_stuck_front_of_the_queue_keeps_nobody_out(monkeypatch):
    monkeypatch.setattr(write_queue, "QUEUE_SECONDS", 0.01)
    with write_queue._front:
        assert save_a_hand(loose_session()).status_code == 201
        assert write_queue._front.locked()


def test_a_writer_who_gives_up_leaves_the_queue():
    def give_up(sql):
        raise OperationalError("database is locked")

    with pytest.raises(OperationalError):
        write_queue.in_turn(give_up, write_queue.TAKES_THE_LOCK)
    assert not write_queue._front.locked()
