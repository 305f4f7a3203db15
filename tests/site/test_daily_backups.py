import signal
import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from scorekeeper.site import housekeeping
from scorekeeper.site.backups import daily, sqlite
from scorekeeper.site.locks import folder_lock
from tests.support.postgresql import with_client_tools
from tests.support.server import wait_until
from tests.support.settings import ON_POSTGRESQL


@pytest.fixture
def database(settings, tmp_path, monkeypatch):
    """A connection to the database of a data folder that keeps three copies."""
    settings.DATA_DIR, settings.SCOREKEEPER_DAILY_BACKUPS = tmp_path, 3
    settings.BACKUP_DIR = tmp_path / "backups"
    monkeypatch.setattr(sqlite, "_database", lambda: tmp_path / "live.sqlite3")
    with closing(sqlite3.connect(tmp_path / "live.sqlite3", isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("CREATE TABLE hand (caller TEXT)")
        connection.execute("INSERT INTO hand VALUES ('Anna')")
        yield connection


@pytest.fixture
def folder(database, tmp_path):
    return tmp_path / "backups/daily"


def take(*days):
    for day in days:
        daily.take(date(2026, 3, day))


def days_in(folder):
    return sorted(int(path.stem[-2:]) for path in folder.iterdir())


def callers(folder, day, ending=""):
    with closing(sqlite3.connect(folder / f"daily-2026-03-{day:02}{ending}.sqlite3")) as copy:
        return [caller for (caller,) in copy.execute("SELECT caller FROM hand")]


def test_one_copy_is_taken_each_day(database, folder):
    take(1)
    database.execute("INSERT INTO hand VALUES ('Bruno')")
    take(1, 2)
    assert (callers(folder, 1), callers(folder, 2)) == (["Anna"], ["Anna", "Bruno"])


def test_the_newest_copies_are_kept_however_far_apart(folder):
    take(1, 2, 9, 16, 30)
    assert days_in(folder) == [9, 16, 30]


def test_todays_copy_is_kept_after_the_clock_was_put_back(folder):
    take(21, 22, 23, 1)
    assert days_in(folder) == [1, 22, 23]


def test_no_other_backup_is_deleted(folder):
    take(1)
    others = [
        folder.parent / "before-upgrade-20250101T000000Z.sqlite3",
        folder.parent / "daily-2025-01-01.sqlite3",
        folder / "scorekeeper-20250101T000000Z.sqlite3",
        folder / "daily-2025-01-01-keep.sqlite3",
        folder / ".draft-mine.sqlite3-abc",
    ]
    for path in others:
        path.touch()
    take(2, 3, 4, 5)
    assert [path for path in others if not path.exists()] == []


def test_half_a_copy_from_a_killed_server_is_cleared_away(folder):
    take(1)
    (folder / ".draft-daily-2026-03-02.sqlite3-abc").touch()
    take(3)
    assert days_in(folder) == [1, 3]


def test_a_copy_needs_no_turn_among_the_writers(database, folder):
    database.execute("BEGIN IMMEDIATE")
    database.execute("INSERT INTO hand VALUES ('Bruno')")
    take(1)
    assert callers(folder, 1) == ["Anna"]


def test_only_one_of_two_servers_takes_it(folder, caplog):
    with folder_lock("daily-backup").write_lock():
        take(1)
    assert not folder.exists()
    assert caplog.text == ""


def test_a_nearly_full_disk_is_logged_and_left_to_the_players(folder, monkeypatch, caplog):
    take(1, 2, 3)
    room = SimpleNamespace(free=daily.SPARE_BYTES)
    monkeypatch.setattr(daily.shutil, "disk_usage", lambda path: room)
    take(4)
    assert "nearly full" in caplog.text
    assert days_in(folder) == [1, 2, 3]


def test_a_copy_that_fails_half_way_leaves_nothing_and_is_taken_later(folder, caplog):
    def fail(source, target):
        target.write_text("half")
        raise sqlite3.OperationalError("database or disk is full")

    take(1, 2, 3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite, "_copy", fail)
        take(4)
    assert "disk is full" in caplog.text
    assert days_in(folder) == [1, 2, 3]
    take(4)
    assert days_in(folder) == [2, 3, 4]


def test_a_damaged_database_pushes_out_no_good_copy(database, folder, caplog):
    take(1, 2, 3)
    database.execute("PRAGMA writable_schema=ON")
    database.execute("DELETE FROM sqlite_master")
    take(4)
    assert "is damaged" in caplog.text
    assert days_in(folder) == [1, 2, 3]


def test_a_server_that_keeps_running_takes_the_next_days_too(folder, monkeypatch):
    days = iter([1, 1, 2])
    now = SimpleNamespace(date=lambda: date(2026, 3, next(days, 2)))
    monkeypatch.setattr(daily, "datetime", SimpleNamespace(now=lambda zone: now))
    monkeypatch.setattr(housekeeping, "HOUR", 0.01)
    with daily.while_serving():
        wait_until((folder / "daily-2026-03-02.sqlite3").exists)
    assert [path.stem[-7:] for path in daily.copies()] == ["6-03-01", "6-03-02", "02-stop"]


def test_a_days_last_stop_has_a_copy_that_goes_with_that_day(database, folder):
    take(1)
    for caller in ("Bruno", "Carla"):
        database.execute("INSERT INTO hand VALUES (?)", [caller])
        daily.take(date(2026, 3, 1), at_stop=True)
    take(2, 3)
    assert callers(folder, 1) == ["Anna"]
    assert callers(folder, 1, "-stop") == ["Anna", "Bruno", "Carla"]
    take(4)
    assert days_in(folder) == [2, 3, 4]


@pytest.mark.storage
def test_serve_takes_a_private_copy_that_restores_unless_told_to_keep_none(new_server):
    server = new_server(SCOREKEEPER_DAILY_BACKUPS=0, PATH=with_client_tools())
    link, _ = server.start_session()
    server.stop()
    assert not (server.data_dir / "backups").exists()

    del server.environment["SCOREKEEPER_DAILY_BACKUPS"]
    server.start().stop()
    (copy,) = server.data_dir.glob("backups/daily/daily-????-??-??.*")
    assert copy.stat().st_mode & 0o077 == 0
    assert server.run("restore", copy).returncode == 0
    assert server.start().post_hand(link).status_code == 200


@pytest.mark.storage
def test_closing_the_terminal_takes_the_last_copy_whatever_signals_follow(new_server):
    # As under a terminal, even if the tests run under `nohup`.
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    workers = ("--workers", "2") if ON_POSTGRESQL else ()
    server = new_server(arguments=workers, PATH=with_client_tools())
    signal.signal(signal.SIGHUP, usual)
    link, _ = server.start_session()
    wait_until(
        lambda: server.process.send_signal(signal.SIGHUP) or server.process.poll() is not None
    )
    (copy,) = server.data_dir.glob("backups/daily/*-stop.*")
    server.run("restore", copy)
    assert server.start().post_hand(link).status_code == 200
