import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from scorekeeper.site.backups import files

SUFFIX = ".dump"


def back_up(target: Path) -> None:
    with files.drafted(target) as draft:
        _run("pg_dump", *_server(), "--format=custom", f"--file={draft}")


def restore(source: Path) -> Path | None:
    """Replace the database in one transaction, and return where the old one is kept."""
    with source.open("rb") as dump:
        if dump.read(5) != b"PGDMP":
            raise CommandError(f"{source} is not a PostgreSQL backup.")
    archive = str(source.absolute())
    with tempfile.TemporaryDirectory() as folder:
        # Unpacking reads the whole archive, so damage shows before anything is touched.
        script = f"--file={Path(folder) / 'restore.sql'}"
        _run("pg_restore", "--no-owner", "--no-privileges", script, archive)
        rows = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", archive)
        files.check_origin(re.findall(r"^\d+\t(\w+)\t(\w+)\t", rows, re.MULTILINE), source)

        kept = files.new_path("before-restore", SUFFIX)
        back_up(kept)
        # pg_restore --clean would leave the tables that are newer than the backup.
        drops = [
            f"--command=DROP TABLE {connection.ops.quote_name(table)} CASCADE"
            for table in connection.introspection.table_names()
        ]
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _run("psql", *_server(), *options, *drops, script)
    return kept


def _server() -> list[str]:
    parameters = {
        name: value
        for name, value in connection.get_connection_params().items()
        if isinstance(value, str | int) and name != "password"
    }
    return ["--no-password", f"--dbname={make_conninfo('', **parameters)}"]


def _run(program: str, *arguments: str) -> str:
    if not shutil.which(program):
        raise CommandError(f"{program} is not on the PATH. Install the PostgreSQL client tools.")
    environment = dict(os.environ)
    # Other users of the machine can read a command line, but not an environment.
    if password := connection.settings_dict["PASSWORD"]:
        environment["PGPASSWORD"] = password
    result = subprocess.run(
        [program, *arguments], env=environment, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        raise CommandError(f"{program} failed: {result.stderr.strip()}")
    return result.stdout
