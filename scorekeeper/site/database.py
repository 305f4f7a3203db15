"""Gets the database ready for a command: created, backed up if need be, and migrated."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from scorekeeper.site.backups import files, postgresql, sqlite
from scorekeeper.site.locks import folder_lock

MIGRATION_LOCK = int.from_bytes(b"briscola")


@contextmanager
def ready() -> Iterator[None]:
    """Migrate, one process at a time, and keep `restore` away until the block ends."""
    if connection.vendor == "postgresql":
        with postgresql.in_use():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
                try:
                    _migrate()
                finally:
                    cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
            connection.close()
            yield
    else:
        with folder_lock(sqlite.IN_USE).read_lock():
            with folder_lock("migrating").write_lock():
                _migrate()
            yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    files.refuse_newer_release(applied, "The database")
    executor.recorder.ensure_schema()
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        copy = files.new_path("before-upgrade", sqlite.SUFFIX)
        sqlite.back_up(copy)
        print(f"Upgrading the database. A copy of the old one is in {copy}", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
