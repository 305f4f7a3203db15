"""A real server started on what a killed import has left."""

import pytest

pytestmark = pytest.mark.storage

LEAVE_UNFINISHED = """
from django.utils import timezone
from scorekeeper.common.jobs import ABANDONED_AFTER
from scorekeeper.common.models import Unfinished
from scorekeeper.play.models import Session
made = [["play.Session", Session.objects.get(keeper_link=%r).pk]]
Unfinished.objects.create(made=made, touched_at=timezone.now() - ABANDONED_AFTER)
"""


def test_a_start_deletes_it_and_nothing_else(server):
    (unfinished, _), (played, _) = server.start_session(), server.start_session()
    server.python(LEAVE_UNFINISHED % unfinished)
    server.restart()
    with server.client() as client:
        assert client.get(f"/s/{unfinished}/").status_code == 404
        assert client.get(f"/s/{played}/").status_code == 200
