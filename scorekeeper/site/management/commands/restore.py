import os
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from scorekeeper.site import database
from scorekeeper.site.backups import daily, engine, files, links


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


def _name(file: Path) -> str:
    return "standard input" if file == Path("-") else str(file)


@contextmanager
def _readable(file: Path) -> Iterator[Path]:
    if file != Path("-"):
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        if not os.access(file, os.R_OK):
            raise CommandError(
                f"This user may not read {file}. Pass it in: sudo cat FILE | scorekeeper restore -"
            )
        yield file
    elif sys.stdin.isatty():
        raise CommandError("Nothing was passed in. Add < FILE, and with Docker Compose -T.")
    else:
        with files.for_a_stream() as copy:
            with copy.open("wb") as received:
                shutil.copyfileobj(sys.stdin.buffer, received)
            yield copy


class Command(BaseCommand):
    help = "Replace the database with a backup, and keep a copy of the old one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or - for standard input")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with _readable(file) as source:
            todays = _todays_links()
            try:
                kept = engine().restore(source)
            except CommandError as error:
                raise CommandError(str(error).replace(str(source), _name(file))) from None
        if todays:
            with database.ready():
                links.keep(todays)
        self.stdout.write(f"Restored {_name(file)}")
        if kept and todays is None:
            self.stdout.write("The links are those of the backup: today's could not be read.")
        if kept:
            self.stdout.write(f"The database it replaced is kept in {kept}")
        for copy in daily.set_aside(daily.current_day()):
            self.stdout.write(f"Moved today's daily backup to {copy}")
