"""No checkpoint of SQLite's log can overlap a commit. See site/checkpoints.py."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from scorekeeper.play.models import SavedPreset
from scorekeeper.site import checkpoints
from scorekeeper.site.environment import LOG_BYTES
from tests.support.server import wait_until

in_this_process = pytest.mark.django_db(transaction=True)


def store(name, size=1):
    return SavedPreset.objects.create(name=name, choices="x" * size)


def is_in(text, ending=""):
    # Read by another process: closing the file in this one would drop SQLite's locks on it.
    path = f"{connection.settings_dict['NAME']}{ending}"
    return subprocess.run(["grep", "-qF", text, path]).returncode == 0


@in_this_process
def test_a_commit_never_checkpoints_and_a_long_log_is_copied_and_cut_back():
    store("Before the long one", 2 * LOG_BYTES)
    store("After the long one")
    assert not is_in("Before the long one")
    checkpoints.checkpoint_a_long_log()
    assert is_in("Before the long one") and is_in("After the long one")
    store("Next")
    assert Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size <= LOG_BYTES


@in_this_process
def test_nobody_can_write_during_a_checkpoint(monkeypatch):
    execute, refusals = CursorWrapper.execute, []

    def write_first(cursor, sql, *values):
        if "wal_checkpoint" in sql:
            other = sqlite3.connect(connection.settings_dict["NAME"], timeout=0)
            with closing(other), pytest.raises(sqlite3.Error) as refusal:
                other.execute("BEGIN IMMEDIATE")
            refusals.append(refusal)
        return execute(cursor, sql, *values)

    monkeypatch.setattr(CursorWrapper, "execute", write_first)
    checkpoints.checkpoint()
    assert [each.value.sqlite_errorname for each in refusals] == ["SQLITE_BUSY"]


@in_this_process
def test_what_is_deleted_leaves_the_file():
    store("A secret name")
    checkpoints.checkpoint()
    assert is_in("A secret name")
    SavedPreset.objects.all().delete()
    checkpoints.checkpoint()
    assert not is_in("A secret name")


def test_a_server_copies_the_long_log_that_another_process_leaves(server):
    server.python(
        "from scorekeeper.play.models import SavedPreset\n"
        f"SavedPreset.objects.create(choices='x' * {2 * LOG_BYTES})"
    )
    wait_until(lambda: (server.data_dir / "scorekeeper.sqlite3").stat().st_size > 2 * LOG_BYTES)


def test_a_server_whose_file_is_deleted_stops(server):
    server.start_session()
    (server.data_dir / "scorekeeper.sqlite3").unlink()
    assert server.process.wait(timeout=20) == 1
    assert "was deleted or replaced" in server.log
