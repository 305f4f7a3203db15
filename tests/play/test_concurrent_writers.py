"""Real server processes, killed and crowded. SCOREKEEPER_FAULTS=full runs every round."""

import os
import random
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.server import wait_until
from tests.support.settings import ON_POSTGRESQL

pytestmark = pytest.mark.storage

FULL = os.environ.get("SCOREKEEPER_FAULTS") == "full"
KILLS = 50 if FULL else 4
WRITES_EACH = 100 if FULL else 15
MOST_HANDS_EACH = 1200

CHECK = """
from tests.support.sessions import Session, assert_equals_its_rescoring, hands_of
session = Session.objects.get()
assert_equals_its_rescoring(session)
print(*(hand.note for hand in hands_of(session)))
"""


def keeper(server):
    return server.form_client(Accept="application/json")


def hand(note, **fields):
    key = secrets.token_hex(16)
    return {"action": "won", "caller": "p1", "partner": "p2", "note": note, "key": key} | fields


def checked_notes(server):
    """Each stored hand's note, once the sheet has been found equal to its rescoring."""
    return server.python(CHECK).split()


def test_a_server_killed_during_writes_loses_no_acknowledged_hand_and_doubles_none(server):
    link, _ = server.start_session()
    finished, acknowledged, interrupted = threading.Event(), [], []

    def write(writer):
        with keeper(server) as client:
            for number in range(MOST_HANDS_EACH):
                if finished.is_set():
                    return
                form = hand(f"{writer}-{number}")

                def send(form=form):
                    try:
                        return client.post(f"/s/{link}/hands/", data=form).status_code == 200
                    except httpx.ConnectError:
                        return False
                    except httpx.TransportError:
                        interrupted.append(form["note"])

                wait_until(send, seconds=90)
                acknowledged.append(form["note"])

    dice = random.Random(1)
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, writer) for writer in "abcd"]
        try:
            for _ in range(KILLS):
                before = len(acknowledged)
                wait_until(lambda before=before: len(acknowledged) > before + 4)
                time.sleep(dice.uniform(0, 0.05))
                server.restart()
        finally:
            finished.set()
        for writer in writers:
            writer.result()

    stored = checked_notes(server)
    assert sorted(stored) == sorted(acknowledged)
    for writer in "abcd":
        own = [note for note in stored if note.startswith(writer)]
        assert own == [note for note in acknowledged if note.startswith(writer)]
    assert len(interrupted) >= KILLS
    print(f"{KILLS} kills, {len(interrupted)} requests cut off, {len(stored)} hands")


def test_eight_writers_at_once_leave_a_sheet_equal_to_its_rescoring(new_server):
    server = new_server(arguments=("--workers", "2") if ON_POSTGRESQL else ())
    link = server.python(
        "from tests.support.sessions import new_session\n"
        "print(new_session(double_after=['void']).keeper_link)"
    )

    def write(writer):
        dice, mine = random.Random(writer), {}
        with keeper(server) as client:

            def post(path, form):
                assert client.post(f"/s/{link}/{path}", data=form).status_code in (200, 303)

            for number in range(WRITES_EACH):
                note, uid = f"{writer}-{number}", secrets.token_hex(6)
                old = dice.choice(list(mine)) if mine else None
                form = hand(note, action=dice.choice(["won", "lost", "void"]), uid=uid)
                change = dice.choice(["add", "add", "add", "correct", "remove"]) if old else "add"
                if change == "add":
                    post("hands/", form)
                    post("hands/", form)
                    mine[uid] = note
                elif change == "correct":
                    post(f"hands/{old}/", form)
                    mine[old] = note
                else:
                    post("undo/", {"hand": old})
                    del mine[old]
        return mine.values()

    with ThreadPoolExecutor(8) as pool:
        expected = [note for notes in pool.map(write, range(8)) for note in notes]
    assert sorted(checked_notes(server)) == sorted(expected)


def test_of_eight_keepers_who_enter_the_same_hand_one_succeeds_and_the_rest_are_asked(server):
    link, _ = server.start_session()

    def write(writer):
        with keeper(server) as client:
            return client.post(f"/s/{link}/hands/", data=hand(str(writer), seen=0)).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(write, range(8))) == [200] + [409] * 7
