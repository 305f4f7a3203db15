from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from scorekeeper.site.backups import files, postgresql, sqlite


class Command(BaseCommand):
    help = "Copy the database to a file. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            type=Path,
            help="a new file, or a folder (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, target: Path | None, **options: Any) -> None:
        engine = postgresql if connection.vendor == "postgresql" else sqlite
        if target is None or target.is_dir():
            target = files.new_path("scorekeeper", engine.SUFFIX, target)
        elif target.exists():
            raise CommandError(f"{target} exists already. Choose another name.")
        elif not target.parent.is_dir():
            raise CommandError(f"The folder {target.parent} does not exist.")
        engine.back_up(target)
        self.stdout.write(str(target))
