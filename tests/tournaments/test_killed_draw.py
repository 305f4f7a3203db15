"""A real server killed in the middle of a draw, and asked for one twice at once."""

import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

pytestmark = pytest.mark.storage

# Dies as it is about to open the third table, with the draw and two sheets already written.
DYING = """
import itertools, os, signal, sys
from django.db.models.signals import pre_save
from scorekeeper.cli import main

sheets = itertools.count(1)

def die(sender, instance, **options):
    if sender.__name__ == "Session" and instance.pk is None and next(sheets) == 3:
        if not os.path.exists(mark := os.environ["SCOREKEEPER_DATA_DIR"] + "/died"):
            open(mark, "w").close()
            os.kill(os.getpid(), signal.SIGKILL)

pre_save.connect(die)
sys.exit(main())
"""
COUNT = """
from scorekeeper.tournaments.models import *
print(*(model.objects.count() for model in (Round, Table, Seat, Session)))
"""


def create(client):
    body = {"variant": "chiamata", "entrants": [f"Player {number}" for number in range(23)]}
    return client.post("/api/v1/tournaments", json=body).json()["keeper_link"]


def test_a_kill_leaves_no_part_of_a_round_and_two_requests_at_once_draw_one(new_server):
    server = new_server(command=[sys.executable, "-c", DYING])
    with server.client() as client:
        link = create(client)
        with pytest.raises(httpx.TransportError):
            client.post("/api/v1/tournament/rounds", headers={"Authorization": f"Bearer {link}"})
    server.restart()
    assert server.python(COUNT) == "0 0 0 0"

    def tap(form):
        with server.form_client() as client:
            return client.post(f"/t/{link}/rounds/", data=form).status_code

    with ThreadPoolExecutor(4) as pool:
        one_phone = [{"action": "draw", "seen": 0, "key": "k"}] * 4
        assert list(pool.map(tap, one_phone)) == [303] * 4
        several = [{"action": "start", "seen": 1, "key": key} for key in "abcd"]
        assert sorted(pool.map(tap, several)) == [303, 409, 409, 409]
    assert server.python(COUNT) == "1 4 23 4"
