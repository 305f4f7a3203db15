from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from scorekeeper.site import database
from scorekeeper.site.backups import links, postgresql, sqlite


def _todays_links() -> links.TodaysLinks | None:
    """None for a database that is missing, damaged, or of an earlier release."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return None
    try:
        return links.read()
    except Error:
        return None
    finally:
        connection.close()


class Command(BaseCommand):
    help = "Replace the database with a backup, and keep a copy of the old one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file written by `scorekeeper backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        engine = postgresql if connection.vendor == "postgresql" else sqlite
        todays = _todays_links()
        kept = engine.restore(file)
        if todays:
            with database.ready():
                links.keep(todays)
        self.stdout.write(f"Restored {file}")
        if kept and todays is None:
            self.stdout.write("The links are those of the backup: today's could not be read.")
        if kept:
            self.stdout.write(f"The database it replaced is kept in {kept}")
