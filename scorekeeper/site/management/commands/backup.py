import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from scorekeeper.site.backups import engine, files


class Command(BaseCommand):
    help = "Copy the database to a file. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            type=Path,
            help="a new file, a folder, or - for standard output (default: the backup folder)",
        )

    def handle(self, *args: Any, target: Path | None, **options: Any) -> None:
        if target == Path("-"):
            _to_standard_output()
            return
        if target is None or target.is_dir():
            target = files.new_path("scorekeeper", engine().SUFFIX, target)
        elif target.exists():
            raise CommandError(f"{target} exists already. Choose another name.")
        elif not target.parent.is_dir():
            raise CommandError(f"The folder {target.parent} does not exist.")
        engine().back_up(target)
        self.stdout.write(str(target))


def _to_standard_output() -> None:
    if sys.stdout.isatty():
        raise CommandError("A terminal would garble it. Add > FILE, and with Docker Compose -T.")
    with files.for_a_stream() as copy:
        engine().back_up(copy)
        with copy.open("rb") as written:
            shutil.copyfileobj(written, sys.stdout.buffer)
