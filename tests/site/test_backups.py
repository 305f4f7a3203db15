import os
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.support.postgresql import PostgreSQL, find_binaries, with_client_tools
from tests.support.server import wait_until


@pytest.fixture
def server(new_server):
    return new_server(PATH=with_client_tools())


def on_its_database(server, statement):
    if not server.database_url:
        return sql(server.data_dir / "scorekeeper.sqlite3", statement)
    with psycopg.connect(server.database_url) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def add(server, name):
    columns, row = "owner, variant, name, choices", f"'', '', '{name}', '{{}}'"
    on_its_database(server, f"INSERT INTO play_savedpreset ({columns}) VALUES ({row})")


def names(server):
    rows = on_its_database(server, "SELECT name FROM play_savedpreset ORDER BY name")
    return [name for (name,) in rows]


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
    assert server.run("restore", re.search("kept in (.+)", restored.stdout)[1]).returncode == 0
    assert names(server) == ["early", "late"]
    server.start()


@pytest.mark.storage
def test_restoring_keeps_todays_links_cards_and_lists(server):
    prelude = """
from scorekeeper.common import keyrings
from scorekeeper.common.models import Bookmark, Device, Keyring
from scorekeeper.site.lists import KINDS
from scorekeeper.tournaments.models import Card, Tournament
from scorekeeper.tournaments.services.setup import replace_cards
from tests.support.scene import Hall, Scene, new_link
"""
    links = (
        prelude
        + """
for model in [*(kind.model for kind in KINDS.values()), Card, Keyring, Bookmark, Device]:
    names = [f.name for f in model._meta.fields if f.name.endswith(("link", "digest"))]
    print(sorted(map(str, model.objects.values_list(*names))))
print(list(Bookmark.hidden_on.through.objects.values_list("bookmark__link")))
"""
    )
    server.python(prelude + "Scene(); keyrings.register('lost', Keyring.objects.get())")
    backup, then = back_up(server), server.python(links)
    server.python(
        prelude
        + """
for kind in KINDS.values():
    stored = kind.model.objects.order_by("pk").first()
    kind(stored, stored.keeper_link).replace_link(keeper=True)
Hall.of(Tournament.objects.get(format="")).do(replace_cards)
keyrings.replace_link(own := Device.objects.order_by("pk").first())
keyrings.join(keyrings.register("new"), own.keyring_id)
keyrings.forget(own, Bookmark.objects.filter(kind="clubs"))
"""
    )
    today = server.python(links)
    server.kill()
    restored = server.run("restore", backup)
    assert server.python(links) == today != then, restored.stderr


@pytest.mark.storage
def test_a_damaged_or_foreign_file_changes_nothing(server, tmp_path):
    add(server, "kept")
    whole = back_up(server).read_bytes()
    server.kill()
    for content in (b"", b"Anna,Bruno\n" * 200, whole[: len(whole) * 9 // 10], whole[:-100]):
        (tmp_path / "bad").write_bytes(content)
        result = server.run("restore", tmp_path / "bad")
        assert result.returncode == 1
        assert "Traceback" not in result.stderr
    with (tmp_path / "bad").open("w+") as piped:
        assert "standard input is " in server.run("restore", "-", stdin=piped).stderr
    assert names(server) == ["kept"]


@pytest.mark.storage
def test_restoring_waits_for_the_server_to_stop_and_backing_up_overwrites_nothing(server):
    backup = back_up(server)
    assert "Stop the server" in server.run("restore", backup).stderr
    assert "exists already" in server.run("backup", backup).stderr


def test_a_server_keeps_restore_away_also_after_postgresql_has_restarted(new_server):
    with PostgreSQL() as database:
        url = database.new_database()
        server = new_server(database_url=url, PATH=with_client_tools())
        backup = back_up(server)
        database.restart()
        with psycopg.connect(url, autocommit=True) as watcher:
            listening = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN %'"
            wait_until(lambda: watcher.execute(listening).fetchall())
        assert "Stop the server" in server.run("restore", backup).stderr


def test_tools_newer_than_the_postgresql_server_restore_their_backup(
    new_server, postgresql, migrated_postgresql, tmp_path
):
    newer = tmp_path / "pg_restore"
    newer.write_text(
        f"#!{sys.executable}\n"
        "import pathlib, subprocess, sys\n"
        f"subprocess.run([{str(find_binaries() / 'pg_restore')!r}, *sys.argv[1:]], check=True)\n"
        "script = pathlib.Path(sys.argv[-2].removeprefix('--file='))\n"
        "if script.exists():\n"
        "    script.write_text('SET later_timeout = 0;\\n' + script.read_text())\n"
    )
    newer.chmod(0o755)
    server = new_server(
        database_url=postgresql.new_database(migrated_postgresql),
        start=False,
        PATH=f"{tmp_path}{os.pathsep}{with_client_tools()}",
    )
    add(server, "early")
    backup = back_up(server)
    add(server, "late")
    restored = server.run("restore", backup)
    assert names(server) == ["early"], restored.stderr


def test_a_damaged_database_is_kept_as_it_is_when_a_backup_replaces_it(server):
    add(server, "saved")
    backup = back_up(server)
    server.stop()
    (server.data_dir / "scorekeeper.sqlite3").write_bytes(b"rubbish" * 1000)
    assert "Cannot use the database" in server.run("serve", "--port", "0").stderr

    server.run("restore", backup)
    assert names(server) == ["saved"]
    (kept,) = server.data_dir.glob("backups/before-restore-2*.sqlite3")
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


TO_AN_OLD_RELEASE = (
    "from django.core.management import call_command; call_command('migrate', 'clubs', 'zero')"
)
CLUBS_MIGRATIONS = "SELECT name FROM django_migrations WHERE app = 'clubs'"


@pytest.mark.storage
def test_the_database_is_backed_up_before_a_migration_and_only_then(new_server):
    # Started here, so that it makes its tables itself.
    server = new_server(start=False, PATH=with_client_tools()).start()
    add(server, "old")
    server.restart().kill()
    assert not list(server.data_dir.glob("backups/before-*"))

    server.python(TO_AN_OLD_RELEASE)
    server.start().kill()
    (copy,) = server.data_dir.glob("backups/before-upgrade-*")
    assert server.run("restore", copy).returncode == 0
    assert (names(server), on_its_database(server, CLUBS_MIGRATIONS)) == (["old"], [])


def test_postgresql_is_upgraded_without_a_backup_only_if_the_host_takes_its_own(
    new_server, postgresql, migrated_postgresql
):
    url = postgresql.new_database(migrated_postgresql)
    server = new_server(database_url=url, start=False, PATH="/nowhere")
    server.python(TO_AN_OLD_RELEASE)
    refused = server.run("sessions")
    assert "not upgraded" in refused.stderr and "pg_dump is not on the PATH" in refused.stderr
    assert on_its_database(server, CLUBS_MIGRATIONS) == []
    server.environment["SCOREKEEPER_DAILY_BACKUPS"] = "0"
    assert "without a backup" in server.run("sessions").stderr
    assert on_its_database(server, CLUBS_MIGRATIONS)


def test_a_postgresql_database_that_was_emptied_while_serving_gives_no_daily_backup(
    new_server, postgresql, migrated_postgresql
):
    url = postgresql.new_database(migrated_postgresql)
    server = new_server(database_url=url, PATH=with_client_tools())
    good = wait_until(lambda: list(server.data_dir.glob("backups/daily/daily-*")))
    on_its_database(server, "DROP SCHEMA public CASCADE")
    server.stop()
    assert "The daily backup failed: The database is empty." in server.log
    assert list(server.data_dir.glob("backups/daily/*")) == good
