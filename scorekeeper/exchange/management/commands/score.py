import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from scorekeeper.exchange.files import OtherDocument
from scorekeeper.exchange.grid import Grid
from scorekeeper.exchange.grid_sessions import sessions_of
from scorekeeper.exchange.management import file_options
from scorekeeper.exchange.results import scored_results, scored_session


class Command(BaseCommand):
    help = "Score a session file or a spreadsheet, without storing anything."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        file_options.add_file_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        with file_options.refusals_as_errors():
            report = file_options.report_for(options)
            content = file_options.read_named_file(options, report, needs_year=False)
            if isinstance(content, OtherDocument):
                message = f"This file holds a whole {content.kind}. Use `scorekeeper import`."
                raise CommandError(message)
            if isinstance(content, Grid):
                for remark in file_options.remarks_on(content, report):
                    self.stderr.write(remark, style_func=str)
                choices = file_options.grid_choices(options, by_date=False)
                if content.holds_results:
                    sheet = scored_results(content, choices.terms)
                else:
                    sheet = scored_session(sessions_of(content, choices)[0])
            else:
                sheet = scored_session(content)
        self.stdout.write(
            json.dumps(sheet.as_json(), indent=2) if options["json"] else sheet.as_text()
        )
