"""Gets the database ready for a command: created, backed up if need be, and migrated."""

import logging
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from scorekeeper.site import checkpoints, housekeeping
from scorekeeper.site.backups import daily, engine, files, sqlite
from scorekeeper.site.locks import folder_lock

logger = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"briscola")


@contextmanager
def ready() -> Iterator[None]:
    """Migrate, one process at a time, and keep `restore` away until the block ends."""
    if connection.vendor == "postgresql":
        from scorekeeper.site.backups import postgresql  # see `engine`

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
            with _looking_after(Path(connection.settings_dict["NAME"])):
                yield


def _looking_after(file: Path) -> AbstractContextManager[None]:
    opened = file.stat()

    def look() -> None:
        if not file.exists() or not os.path.samestat(file.stat(), opened):
            # Open connections would go on saving hands into a file that nobody can read again.
            logger.critical("Stopping, because %s was deleted or replaced.", file)
            os._exit(1)
        checkpoints.checkpoint_a_long_log()

    return housekeeping.repeating(look, checkpoints.SECONDS)


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    files.refuse_newer_release(applied, "The database")
    if not applied:
        _refuse_to_start_afresh()
    executor.recorder.ensure_schema()
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if applied:
        _back_up_before_upgrade()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _refuse_to_start_afresh() -> None:
    """An empty server would tell phones that their links are dead, and rotate the backups out."""
    files.check_folder()
    if copies := daily.copies():
        raise CommandError(
            f"The database is empty, but it has backups. The newest is {copies[-1]}\n"
            "Bring it back with `scorekeeper restore FILE`. "
            f"To start afresh instead, move {copies[-1].parent} away."
        )


def _back_up_before_upgrade() -> None:
    try:
        copy = files.new_path("before-upgrade", engine().SUFFIX)
        engine().back_up(copy)
    except (CommandError, OSError, sqlite3.Error) as error:
        # Such a host backs up by other means, and may have no pg_dump.
        if settings.SCOREKEEPER_DAILY_BACKUPS:
            raise CommandError(
                f"The database was not upgraded, because it could not be backed up. {error}\n"
                "If you have a backup of your own, set SCOREKEEPER_DAILY_BACKUPS=0."
            ) from None
        print(f"Upgrading the database without a backup. {error}", file=sys.stderr)
    else:
        print(f"Upgrading the database. A copy of the old one is in {copy}", file=sys.stderr)
