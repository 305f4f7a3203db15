"""What `scorekeeper import FILE --club ID` does. A question is an error that names its flag."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.core.management import CommandError

from scorekeeper.common.formats import read_amount
from scorekeeper.common.names import fold
from scorekeeper.exchange.grid import Grid, Report
from scorekeeper.exchange.grid_sessions import GridChoices
from scorekeeper.exchange.management.file_options import pair

from ..models import Club, Member, Status
from ..results.refresh import refreshed
from .differences import Action, Difference, Kind
from .spreadsheet import Matches, Names, Spreadsheet
from .storing import Job

NEWCOMERS = {"members": Status.MEMBER, "guests": Status.GUEST}
Options = Mapping[str, Any]


def add_club_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("into a club").add_argument
    add("--club", type=int, metavar="ID", help="the club, as `scorekeeper clubs` lists it")
    add("--unpaid", action="store_true", help="put the evenings' debts on the tab")
    add("--replace", action="store_true", help="replace the dates that the sheet has corrected")
    add("--gone", choices=["remove", "keep"], help="for evenings that the sheet no longer has")
    add("--moved", choices=["yes", "no"], help="whether an evening that may have moved has")
    add("--name", type=pair, action="append", metavar="NAME=MEMBER", help="who a name is")
    add("--new-names", choices=list(NEWCOMERS), help="what unknown names become")


def club_numbered(number: int) -> Club:
    if (club := Club.objects.filter(pk=number).first()) is None or club.is_informal:
        raise CommandError(f"There is no club {number}. Run `scorekeeper clubs`.")
    return refreshed(club)


def import_into_club(club: Club, grid: Grid, report: Report, options: Options) -> Iterator[str]:
    """Yields the lines to print."""
    spreadsheet = Spreadsheet(grid, club)
    if spreadsheet.is_dated and options["date"]:
        raise CommandError("The sheet has its own dates. Drop --date.")
    if not spreadsheet.is_dated and not options["date"]:
        raise CommandError("The sheet gives no date. Add --date YYYY-MM-DD.")
    names = Names(spreadsheet)
    matches, questions = _matches(names, options)
    job = Job(spreadsheet, matches, _choices(club, grid, options))
    questions += filter(None, (_decide(each, options) for each in job.differences))
    job.check()
    for name in (*names.remembered, *names.unknown):
        yield f"{name}: {'a new ' * isinstance(matches[name], Status)}{matches[name]}"
    yield from map(_described, job.differences)
    if options["dry_run"]:
        yield "\n".join([*questions, "Nothing was stored."])
    elif questions:
        raise CommandError("\n".join(questions))
    else:
        count = len(job.due)
        for number, when in enumerate(job.run(report.to_remember), start=1):
            yield f"Stored {when} ({number} of {count})"
        yield f"{refreshed(club).name}: {count} of the sheet's {len(job.dates)} dates stored."


def _matches(names: Names, options: Options) -> tuple[Matches, list[str]]:
    newcomers = NEWCOMERS.get(options["new_names"], names.newcomers)
    matches: dict[str, Member | Status] = dict.fromkeys(names.unknown, newcomers)
    matches |= names.known | (unconfirmed := dict(names.alike))
    for given, wanted in options["name"] or ():
        if (name := next((n for n in matches if fold(n) == fold(given)), None)) is None:
            raise CommandError(f"--name: nobody on the sheet is called {given}.")
        member = names.directory.named(wanted)
        if names.directory.named(name) not in (None, member):
            raise CommandError(f"--name: {name} is in the club. Rename or merge them there.")
        if member is None and fold(wanted) != fold(name):
            raise CommandError(f"--name: nobody in the club is called {wanted}.")
        matches[name] = member or newcomers
        unconfirmed.pop(name, None)
    return matches, [
        f'Is {name} {member}? Add --name "{name}={member}", or --name "{name}={name}" if not.'
        for name, member in unconfirmed.items()
    ]


def _decide(each: Difference, options: Options) -> str:
    """Sets the action that the options choose, or else returns a question."""
    can_replace = each.kind != Kind.TAKEN and Action.REPLACE in each.actions
    if each.kind in (Kind.NEW, Kind.SAME) or not (each.table or can_replace):
        return ""
    if not each.table and options["gone"]:
        each.action = Action.REPLACE if options["gone"] == "remove" else Action.KEEP
    elif each.kind == Kind.MAYBE_MOVED and options["moved"]:
        yes = Action.REPLACE if can_replace else Action.KEEP
        each.action = yes if options["moved"] == "yes" else Action.ADD
    elif can_replace and options["replace"] and each.kind != Kind.MAYBE_MOVED:
        each.action = Action.REPLACE if each.table else each.action
    elif options["again"] or options["only_new"]:
        each.action = Action.ADD if options["again"] and each.table else Action.KEEP
    elif each.table:
        flags = "--replace to take the sheet's, " * can_replace
        flags += "--only-new to keep the club's, or --again to count both"
        flags = "--moved yes or --moved no" if each.kind == Kind.MAYBE_MOVED else flags
        return f"{each.table.date}: {each.reason} Add {flags}."
    else:
        dates = ", ".join(str(evening.played_on) for evening in each.held)
        return f"{dates}: {each.reason} Add --gone remove or --gone keep."
    return ""


def _choices(club: Club, grid: Grid, options: Options) -> GridChoices:
    terms = replace(club.terms, currency=(options["currency"] or club.currency).upper())
    if grid.holds_results and (options["stake"] or options["unpaid"]):
        raise CommandError("Whole evenings' results carry no money. Drop --stake and --unpaid.")
    if options["stake"]:
        terms = replace(terms, stake_cents=read_amount(options["stake"], "stake"))
    choices = GridChoices(options["variant"], options["title"] or club.name, options["date"], terms)
    return replace(choices, settled=not options["unpaid"])


def _described(each: Difference) -> str:
    if not each.table:
        fate = "to be removed" if each.action == Action.REPLACE else "kept"
        return "\n".join(f"Gone from the sheet, {fate}: {held}" for held in each.in_club)
    if each.kind == Kind.SAME:
        return f"{each.table.date} is in the club already"
    if each.kind == Kind.NEW:
        return f"{each.table.date} is new: {each.in_sheet}"
    held = " · ".join(each.in_club)
    return f"{each.table.date} differs\n  Club:  {held}\n  Sheet: {each.in_sheet}"
