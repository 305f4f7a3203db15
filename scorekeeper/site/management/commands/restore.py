from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from scorekeeper.site.backups import postgresql, sqlite


class Command(BaseCommand):
    help = "Replace the database with a backup, and keep a copy of the old one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file written by `scorekeeper backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        engine = postgresql if connection.vendor == "postgresql" else sqlite
        kept = engine.restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database it replaced is kept in {kept}")
