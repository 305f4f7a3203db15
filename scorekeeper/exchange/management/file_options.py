"""What the commands that read a file share."""

import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandError

from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import read_amount
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.exchange.files import UNREADABLE, Content, in_words, read_file
from scorekeeper.exchange.grid import Answers, Grid, GridError
from scorekeeper.exchange.grid.dates import YEARS
from scorekeeper.exchange.grid.records import Layout, Numbers, Role, Zeros, column_letters
from scorekeeper.exchange.grid_sessions import GridChoices
from scorekeeper.scoring import VARIANTS

# Far more than the web pages accept, so that the export of any real club can be imported.
MAX_JSON_BYTES = 200 * 1024 * 1024
HINTS = {
    "ambiguous_numbers": (
        "Add --numbers payouts or --numbers totals. For whole evenings, --numbers results."
    ),
    "ambiguous_sheet": "Add --sheet NAME, or --sheet '*' for all of them.",
    "ambiguous_layout": "Add --layout columns for the row, or --layout rows for the column.",
    "ambiguous_score": "Add --column HEADING=score, or --layout rows if each holds scores.",
    "ambiguous_year": "Add --year YYYY.",
    "no_names": "Add --column HEADING=names.",
    "player_count": "If each line is a whole evening's result, add --numbers results.",
}
COLUMN_FAULTS = ("not_a_number", "missing_name", "duplicate_name", "fraction", "formula")
READINGS = {
    "payouts": "what each hand paid",
    "totals": "running totals",
    "results": "whole evenings' results",
}
GRID_OPTIONS = (
    *("numbers", "sheet", "layout", "column", "year", "zeros", "variant", "stake", "currency"),
    *("title", "date", "one_session"),
)


def column_role(text: str) -> tuple[str, str]:
    key, _equals, role = text.rpartition("=")
    if not key or role not in get_args(Role):
        raise ArgumentTypeError(f"write HEADING=ROLE, with one of {', '.join(get_args(Role))}")
    return key.strip(), role


def year(text: str) -> int:
    if int(text) not in YEARS:
        raise ArgumentTypeError(f"give a year from {YEARS[0]} to {YEARS[-1]}")
    return int(text)


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a session file, CSV, xlsx, ods or xls; - for standard input")
    add = parser.add_argument
    add("--numbers", choices=get_args(Numbers), help="what a grid's cells hold")
    add("--sheet", metavar="NAME", help="the worksheet to read, or * for all")
    add("--layout", choices=get_args(Layout), help="people in columns, in rows, or in a long list")
    add(
        "--column",
        type=column_role,
        action="append",
        metavar="HEADING=ROLE",
        help=f"what a column, named by heading or letter, is: {', '.join(get_args(Role))}",
    )
    add("--year", type=year, metavar="YYYY", help="the year of dates that have none")
    add("--zeros", choices=get_args(Zeros), help="what a 0 in an evening's result means")
    add("--variant", choices=list(VARIANTS), metavar="KEY", help="a grid's variant")
    add("--stake", metavar="AMOUNT", help="what a point of a grid is worth")
    add("--currency", metavar="CODE", help="the currency of --stake (default: EUR)")


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except UNREADABLE as failure:
        raise CommandError(f"{in_words(failure)} {_hint(failure)}".strip()) from None


def _hint(failure: GridError | Refused) -> str:
    if isinstance(failure, GridError) and failure.column and failure.code in COLUMN_FAULTS:
        letters = column_letters(failure.column)
        report = failure.report
        columns = report.columns.values() if report else ()
        column = next((each for each in columns if each.letters == letters), None)
        if column and column.role != "names":
            return f"To leave the column out, add --column {shlex.quote(f'{column.key}=skip')}."
    return HINTS.get(failure.code, "")


def remarks_on(grid: Grid) -> list[str]:
    return [
        *grid.remarks,
        f"Read as people: {', '.join(grid.players)}.",
        f"The numbers are read as {READINGS[grid.numbers]}.",
    ]


def read_named_file(options: Mapping[str, Any]) -> Content:
    name = options["file"]
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
            data = source.read(MAX_JSON_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    answers = Answers(
        numbers=options["numbers"],
        sheet=options["sheet"],
        layout=options["layout"],
        year=options["year"],
        zeros=options["zeros"],
        roles=dict(options["column"] or ()),
    )
    content = read_file(data, name=name, answers=answers, max_json_bytes=MAX_JSON_BYTES)
    given = [option for option in GRID_OPTIONS if options.get(option)]
    if given and not isinstance(content, Grid):
        flag = given[0].replace("_", "-")
        raise CommandError(f"--{flag} is for CSV and xlsx, ods or xls, and not for JSON.")
    return content


def grid_choices(options: Mapping[str, Any], *, by_date: bool) -> GridChoices:
    stake = read_amount(options["stake"], "stake") if options["stake"] else None
    return GridChoices(
        variant=options["variant"],
        title=options.get("title"),
        day=options.get("date"),
        terms=MoneyTerms(stake, (options["currency"] or "EUR").upper()),
        by_date=by_date,
    )
