"""What the commands that read a file share."""

import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from scorekeeper.common.formats import read_amount
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.exchange.answers import SETTINGS, VALUES
from scorekeeper.exchange.files import UNREADABLE, Content, in_words, read_file
from scorekeeper.exchange.grid import Grid, Question, Report, Unanswered
from scorekeeper.exchange.grid.dates import YEARS
from scorekeeper.exchange.grid_sessions import GridChoices
from scorekeeper.exchange.sheet_view import remarks_in
from scorekeeper.scoring import VARIANTS

# Far more than the web pages accept, so that the export of any real club can be imported.
MAX_JSON_BYTES = 200 * 1024 * 1024
HINTS = {
    "no_names": "Add --column HEADING=names.",
    "player_count": "If each line is a whole evening's result, add --numbers results.",
}
READINGS = {
    "payouts": "what each hand paid",
    "totals": "running totals",
    "results": "whole evenings' results",
}
PAIRS, WORDS = ("column", "row", "cell", "person"), ("absent", "twice", "omit")
GRID_OPTIONS = (*SETTINGS, *PAIRS, *WORDS, "variant", "stake", "currency", "title", "date")


def role_of(option: str) -> Callable[[str], tuple[str, str]]:
    def role(text: str) -> tuple[str, str]:
        subject, _equals, role = text.rpartition("=")
        if not subject or role not in VALUES[option]:
            roles = ", ".join(VALUES[option])
            raise ArgumentTypeError(f"write {option.upper()}=ROLE, with one of {roles}")
        return subject.strip(), role

    return role


def pair(text: str) -> tuple[str, str]:
    subject, _equals, value = map(str.strip, text.partition("="))
    if not subject or not value:
        raise ArgumentTypeError("write two things with = between them")
    return subject, value


def year(text: str) -> int:
    if int(text) not in YEARS:
        raise ArgumentTypeError(f"give a year from {YEARS[0]} to {YEARS[-1]}")
    return int(text)


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a session file, CSV, xlsx, ods or xls; - for standard input")
    add = parser.add_argument
    add("--numbers", choices=[*VALUES["numbers"]], help="what a grid's cells hold")
    add("--sheet", metavar="NAME", help="the worksheet to read, or * for all")
    add("--layout", choices=[*VALUES["layout"]], help="people in columns, in rows, or in a list")
    add("--encoding", metavar="NAME", help="a CSV file's encoding, such as cp1250 or mac_roman")
    add("--year", type=year, metavar="YYYY", help="the year of dates that have none")
    add("--zeros", choices=[*VALUES["zeros"]], help="what a 0 in an evening's result means")
    add("--restarts", choices=[*VALUES["restarts"]], help="whether running totals start again")
    for option, kind, metavar, text in (
        ("column", role_of("column"), "HEADING=ROLE", "what a column, by heading or letter, is"),
        ("row", role_of("row"), "NUMBER=ROLE", "what a row is"),
        ("cell", pair, "B4=TEXT", "what a cell should say"),
        ("person", pair, "NAME=OTHER", "who a name on the sheet is"),
        ("absent", str, "WORD", "a word that means that somebody did not play"),
        ("twice", str, "NAME", "somebody whose several lines all count"),
        ("omit", str, "SHEET", "a worksheet to leave out"),
    ):
        roles = f": {', '.join(VALUES[option])}" if metavar.endswith("ROLE") else ""
        add(f"--{option}", type=kind, action="append", metavar=metavar, help=text + roles)
    add("--variant", choices=list(VARIANTS), metavar="KEY", help="a grid's variant")
    add("--stake", metavar="AMOUNT", help="what a point of a grid is worth")
    add("--currency", metavar="CODE", help="the currency of --stake (default: EUR)")


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except Unanswered as failure:
        raise CommandError("\n".join(map(_with_options, failure.questions))) from None
    except UNREADABLE as failure:
        raise CommandError(f"{in_words(failure)} {HINTS.get(failure.code, '')}".strip()) from None


def _with_options(question: Question) -> str:
    flags = []
    for key, value in question.choices:
        option, _colon, subject = key.partition(":")
        value = value or ("YYYY" if option == "year" else "TEXT")
        said = subject if option in WORDS else f"{subject}={value}" if subject else value
        # argparse would take a value that starts with a dash for an option.
        flags.append(f"--{option}{'=' if said.startswith('-') else ' '}{shlex.quote(said)}")
    return f"{question.message} Add {' or '.join(flags)}."


def report_for(options: Mapping[str, Any], remembered: Mapping[str, str] | None = None) -> Report:
    answers = {option: str(options[option]) for option in SETTINGS if options[option]}
    answers |= {f"{o}:{subject}": value for o in PAIRS for subject, value in options[o] or ()}
    answers |= {f"{option}:{word}": "yes" for option in WORDS for word in options[option] or ()}
    return Report(answers, remembered)


def remarks_on(grid: Grid, report: Report) -> list[str]:
    return [
        *remarks_in(report),
        f"Read as people: {', '.join(grid.players)}.",
        f"The numbers are read as {READINGS[report.settings['numbers']]}.",
    ]


def read_named_file(options: Mapping[str, Any], report: Report, *, needs_year: bool) -> Content:
    name = options["file"]
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
            data = source.read(MAX_JSON_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    try:
        content = read_file(
            data, name=name, report=report, needs_year=needs_year, max_json_bytes=MAX_JSON_BYTES
        )
    except Unanswered:
        _check_used(options, report, ["column"] * any(block.columns for block in report.blocks))
        raise
    if isinstance(content, Grid):
        _check_used(options, report, PAIRS)
    given = [option for option in (*GRID_OPTIONS, "one_session") if options.get(option)]
    if given and not isinstance(content, Grid):
        flag = given[0].replace("_", "-")
        raise CommandError(f"--{flag} is for CSV and xlsx, ods or xls, and not for JSON.")
    return content


def _check_used(options: Mapping[str, Any], report: Report, kinds: Iterable[str]) -> None:
    """A mistyped heading, place or name must not pass for an answer."""
    taken = set(map(str.casefold, report.taken))
    for kind in kinds:
        for name, _value in options[kind] or ():
            if f"{kind}:{name}".casefold() not in taken:
                raise CommandError(f"The sheet has no {kind} called “{name}”.")


def grid_choices(options: Mapping[str, Any], *, by_date: bool) -> GridChoices:
    stake = read_amount(options["stake"], "stake") if options["stake"] else None
    return GridChoices(
        variant=options["variant"],
        title=options.get("title"),
        day=options.get("date"),
        terms=MoneyTerms(stake, (options["currency"] or "EUR").upper()),
        by_date=by_date,
    )
