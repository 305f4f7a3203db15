import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.postgresql import with_client_tools

PRESETS = "from scorekeeper.play.models import SavedPreset as P\n"


@pytest.fixture
def server(new_server):
    return new_server(PATH=with_client_tools())


def add(server, name):
    server.python(f"{PRESETS}P.objects.create(name={name!r}, choices={{}})")


def names(server):
    return server.python(f"{PRESETS}print(*P.objects.all())").split()


def back_up(server):
    result = server.run("backup")
    assert result.returncode == 0, result.stderr
    return Path(result.stdout.strip())


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.storage
def test_a_backup_taken_while_serving_restores_and_the_replaced_data_is_kept(server):
    add(server, "early")
    backup = back_up(server)
    assert backup.stat().st_mode & 0o077 == 0
    add(server, "late")
    server.kill()

    restored = server.run("restore", backup)
    assert names(server) == ["early"], restored.stderr
    assert server.run("restore", restored.stdout.partition("kept in ")[2].strip()).returncode == 0
    assert names(server) == ["early", "late"]
    server.start()


@pytest.mark.storage
def test_a_damaged_or_foreign_file_changes_nothing(server, tmp_path):
    add(server, "kept")
    whole = back_up(server).read_bytes()
    server.kill()
    for content in (b"", b"Anna,Bruno\n" * 200, whole[: len(whole) * 9 // 10]):
        (tmp_path / "bad").write_bytes(content)
        result = server.run("restore", tmp_path / "bad")
        assert result.returncode == 1
        assert "Traceback" not in result.stderr
    assert names(server) == ["kept"]


def test_restoring_waits_for_the_server_to_stop_and_backing_up_overwrites_nothing(server):
    backup = back_up(server)
    assert "Stop the server" in server.run("restore", backup).stderr
    assert "exists already" in server.run("backup", backup).stderr


def test_a_damaged_database_is_kept_as_it_is_when_a_backup_replaces_it(server):
    add(server, "saved")
    backup = back_up(server)
    server.stop()
    (server.data_dir / "scorekeeper.sqlite3").write_bytes(b"rubbish" * 1000)
    assert "Cannot use the database" in server.run("serve", "--port", "0").stderr

    server.run("restore", backup)
    assert names(server) == ["saved"]
    (kept,) = server.data_dir.glob("backups/before-restore-*.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 1000


def test_data_from_a_newer_release_is_refused(server):
    sql(
        server.data_dir / "scorekeeper.sqlite3",
        "INSERT INTO django_migrations (app, name, applied) VALUES ('play', 'next', '2099-01-01')",
    )
    backup = back_up(server)
    server.kill()
    assert "newer release" in server.run("restore", backup).stderr
    assert "newer release" in server.run("serve", "--port", "0").stderr


def test_sqlite_is_backed_up_before_a_migration_and_only_then(new_server):
    # Started here, so that it makes its tables itself.
    server = new_server(start=False).start()
    add(server, "old")
    server.restart().kill()
    assert not (server.data_dir / "backups").exists()

    server.python(
        "from django.core.management import call_command; call_command('migrate', 'clubs', 'zero')"
    )
    server.start()
    (copy,) = server.data_dir.glob("backups/before-upgrade-*")
    assert sql(copy, "SELECT name FROM play_savedpreset") == [("old",)]
    assert sql(copy, "SELECT name FROM django_migrations WHERE app = 'clubs'") == []
