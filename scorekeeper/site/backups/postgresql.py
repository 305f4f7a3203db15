import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from scorekeeper.live import postgresql
from scorekeeper.site.backups import files

SUFFIX = ".dump"
# The connections of a server that has just stopped take a moment to go.
LOCK_WAIT = "2s"


@contextmanager
def in_use() -> Iterator[None]:
    """Wait for a restore to finish, and keep others away until the block ends."""
    with _own_connection() as holder:
        with connection.wrap_database_errors:
            holder.execute(postgresql.SHARE_IN_USE)
        yield


def back_up(target: Path, *, checked: bool = False) -> None:
    with files.drafted(target) as draft:
        _run("pg_dump", *_server(), "--format=custom", f"--file={draft}")
        # pg_dump has read every row, but is content with a database that has lost its tables.
        if checked and not _migrations_in(str(draft)):
            raise CommandError("The database is empty.")


def size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def restore(source: Path) -> Path | None:
    with source.open("rb") as dump:
        if dump.read(5) != b"PGDMP":
            raise CommandError(f"{source} is not a PostgreSQL backup.")
    archive = str(source.absolute())
    with tempfile.TemporaryDirectory() as folder, _alone():
        # Unpacking reads the whole archive, so damage shows before anything is touched.
        script = Path(folder) / "restore.sql"
        _run("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", archive)
        _skip_unknown_settings(script)
        files.check_origin(_migrations_in(archive), source)

        tables = connection.introspection.table_names()
        if kept := files.new_path("before-restore", SUFFIX) if tables else None:
            back_up(kept)
        # pg_restore --clean would leave the tables that are newer than the backup.
        drops = [
            f"--command=DROP TABLE {connection.ops.quote_name(table)} CASCADE" for table in tables
        ]
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _run("psql", *_server(), *options, *drops, f"--file={script}")
    return kept


def _migrations_in(archive: str) -> list[tuple[str, str]]:
    rows = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", archive)
    return re.findall(r"^\d+\t(\w+)\t(\w+)\t", rows, re.MULTILINE)


def _own_connection() -> closing[psycopg.Connection[Any]]:
    with connection.wrap_database_errors:
        return closing(psycopg.connect(**postgresql.parameters(), autocommit=True))


@contextmanager
def _alone() -> Iterator[None]:
    with _own_connection() as holder:
        with connection.wrap_database_errors:
            holder.execute(f"SET lock_timeout = '{LOCK_WAIT}'")
            try:
                holder.execute(f"SELECT pg_advisory_lock({postgresql.IN_USE})")
            except psycopg.errors.LockNotAvailable:
                raise CommandError(files.IN_USE_MESSAGE) from None
        yield


def _skip_unknown_settings(script: Path) -> None:
    """Comments out the SET lines that a newer pg_restore writes and this server does not know."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower(name) FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    with script.open("rb+") as file:
        # Only up to the first object, since a line of data may look like anything.
        while (line := file.readline()) and not line.startswith(b"-- Name: "):
            if (setting := re.match(rb"SET (\w+) = ", line)) and setting[1].lower() not in known:
                file.seek(-len(line), os.SEEK_CUR)
                file.write(b"--" + line[2:])


def _server() -> list[str]:
    parameters = postgresql.parameters()
    parameters.pop("password", None)
    return ["--no-password", f"--dbname={make_conninfo('', **parameters)}"]


def _run(program: str, *arguments: str) -> str:
    if not shutil.which(program):
        raise CommandError(f"{program} is not on the PATH. Install the PostgreSQL client tools.")
    environment = dict(os.environ)
    # Other users of the machine can read a command line, but not an environment.
    if password := connection.settings_dict["PASSWORD"]:
        environment["PGPASSWORD"] = password
    result = subprocess.run(
        [program, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
        start_new_session=True,  # out of reach of a second Ctrl+C, which `serve` ignores
    )
    if result.returncode:
        raise CommandError(f"{program} failed: {result.stderr.strip()}")
    return result.stdout
