import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from scorekeeper.exchange.json_text import MAX_BYTES, load_json
from scorekeeper.exchange.results import readable_sheet, result_of
from scorekeeper.exchange.session_file import from_document, located
from scorekeeper.play.errors import Refused


class Command(BaseCommand):
    help = "Score a session file, without storing anything."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                evening = from_document(load_json(source.read(MAX_BYTES + 1)))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Refused as refusal:
            raise CommandError(located(refusal)) from None
        self.stdout.write(
            json.dumps(result_of(evening), indent=2) if options["json"] else readable_sheet(evening)
        )
