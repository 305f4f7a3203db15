from argparse import ArgumentParser
from dataclasses import replace
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError

from scorekeeper.clubs.club_file import import_from_command
from scorekeeper.clubs.services.import_answers import remembered_answers
from scorekeeper.clubs.spreadsheet_import.command import (
    add_club_arguments,
    club_numbered,
    import_into_club,
)
from scorekeeper.common.formats import signed
from scorekeeper.exchange.files import OtherDocument
from scorekeeper.exchange.grid import Grid
from scorekeeper.exchange.grid.shapes import looks_like_a_hand
from scorekeeper.exchange.grid_sessions import dates_of, sessions_of
from scorekeeper.exchange.importing import AlreadyImported, Candidate, Import, OnDuplicate
from scorekeeper.exchange.management import file_options
from scorekeeper.play.access import session_url
from scorekeeper.play.session_data import SessionData
from scorekeeper.tournaments.access import tournament_url
from scorekeeper.tournaments.file import read_tournament, store_tournament


class Command(BaseCommand):
    help = "Import a session file, a spreadsheet, a club or a tournament."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        file_options.add_file_arguments(parser)
        add = parser.add_argument
        add("--title", help="a grid's title")
        add("--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="a grid's date")
        add("--one-session", action="store_true", help="do not split a grid by its dates")
        add("--dry-run", action="store_true", help="show the preview and store nothing")
        repeats = parser.add_mutually_exclusive_group().add_argument
        repeats("--again", action="store_true", help="import what was imported before, too")
        repeats("--only-new", action="store_true", help="skip the dates imported before")
        add_club_arguments(parser)

    def handle(self, *args: Any, again: bool, dry_run: bool, **options: Any) -> None:
        with file_options.refusals_as_errors():
            club = None if options["club"] is None else club_numbered(options["club"])
            report = file_options.report_for(options, remembered_answers(club) if club else None)
            needs_year = bool(club) or not options["date"]
            content = file_options.read_named_file(options, report, needs_year=needs_year)
            if isinstance(content, Grid):
                for remark in file_options.remarks_on(content, report):
                    self.stderr.write(remark, style_func=str)
            if club:
                if not isinstance(content, Grid) or options["one_session"]:
                    raise CommandError("--club takes a spreadsheet, and splits it by its dates.")
                everything = options | {"again": again, "dry_run": dry_run}
                for line in import_into_club(club, content, report, everything):
                    self.stdout.write(line)
                return
            for name in ("replace", "gone", "moved", "unpaid", "name", "new_names"):
                if options[name]:
                    raise CommandError(f"--{name.replace('_', '-')} needs --club ID.")
            if isinstance(content, OtherDocument) and content.kind == "club":
                self.stdout.write(
                    import_from_command(content.document, again=again, dry_run=dry_run)
                )
                return
            if isinstance(content, OtherDocument):
                self._import_tournament(content.document, dry_run)
                return
            job = Import(self._read(content, options) if isinstance(content, Grid) else [content])
            for candidate in job.candidates:
                self.stdout.write(_preview(candidate))
            if dry_run:
                self.stdout.write(f"{job.earlier().message}\nNothing was stored.".strip())
            else:
                self._store(job, "again" if again else "skip" if options["only_new"] else "refuse")

    def _import_tournament(self, document: object, dry_run: bool) -> None:
        file = read_tournament(document)
        self.stdout.write(f"Entrants: {len(file.entrants)}. Rounds drawn: {len(file.rounds)}.")
        if dry_run:
            self.stdout.write("Nothing was stored.")
        else:
            link = store_tournament(file).keeper_link
            self.stdout.write(f"Keeper's link: {tournament_url(link)}")

    def _read(self, grid: Grid, options: dict[str, Any]) -> list[SessionData]:
        by_date = not options["one_session"]
        if by_date and options["date"] and len(dates_of(grid)) > 1:
            raise CommandError("The sheet has several dates. Drop --date, or add --one-session.")
        if grid.holds_results and _may_be_hands(grid, options["numbers"]):
            grid = replace(grid, holds_results=False)
        if grid.holds_results:
            raise CommandError(
                "Whole evenings' results have no hands, so they belong in a club. Add --club ID. "
                "If each line is one hand, add --numbers payouts."
            )
        return sessions_of(grid, file_options.grid_choices(options, by_date=by_date))

    def _store(self, job: Import, repeats: OnDuplicate) -> None:
        try:
            sessions = job.store(repeats)
        except AlreadyImported as refusal:
            rest = ", or --only-new for the rest" if job.earlier().some_are_new else ""
            raise CommandError(f"{refusal.message} Add --again for a second copy{rest}.") from None
        for session in sessions:
            path = session_url(session.keeper_link)
            self.stdout.write(f"Keeper's link for {session.played_on}: {path}")


def _may_be_hands(grid: Grid, told: str | None) -> bool:
    """Whether to import a line for each date as one hand, when no club is given."""
    if told:
        return told == "totals"
    return all(looks_like_a_hand(row.payouts.values()) for row in grid.rows)


def _preview(candidate: Candidate) -> str:
    facts = [candidate.data.settings.title, candidate.variant.name, candidate.day]
    totals = ", ".join(f"{name} {signed(total)}" for name, total in candidate.totals.items())
    heading = ", ".join(str(fact) for fact in facts if fact)
    return f"{heading}\n  Rows: {len(candidate.rows)}\n  Totals: {totals}"
