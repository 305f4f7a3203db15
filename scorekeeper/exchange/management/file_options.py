"""What the commands that read a file share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from scorekeeper.common.formats import read_amount
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.exchange.files import UNREADABLE, ClubDocument, in_words, read_file
from scorekeeper.exchange.grid import Grid
from scorekeeper.exchange.grid_evenings import GridChoices
from scorekeeper.play.evening import Evening
from scorekeeper.scoring import VARIANTS

# Far more than the pages take, so that the export of any real club can be imported.
MAX_JSON_BYTES = 200 * 1024 * 1024
HINTS = {
    "ambiguous_numbers": "Add --numbers payouts or --numbers totals.",
    "ambiguous_sheet": "Add --sheet NAME.",
}
GRID_OPTIONS = ("numbers", "sheet", "variant", "stake", "currency", "title", "date", "one_session")


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a session file, CSV or xlsx; - for standard input")
    add = parser.add_argument
    add("--numbers", choices=["payouts", "totals"], help="what a grid's cells hold")
    add("--sheet", metavar="NAME", help="the worksheet to read")
    add("--variant", choices=list(VARIANTS), metavar="KEY", help="a grid's variant")
    add("--stake", metavar="AMOUNT", help="what a point of a grid is worth")
    add("--currency", metavar="CODE", help="the currency of --stake (default: EUR)")


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except UNREADABLE as failure:
        raise CommandError(f"{in_words(failure)} {HINTS.get(failure.code, '')}".strip()) from None


def read_named_file(options: Mapping[str, Any]) -> Evening | Grid | ClubDocument:
    name = options["file"]
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
            data = source.read(MAX_JSON_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    content = read_file(
        data,
        name=name,
        numbers=options["numbers"],
        sheet=options["sheet"],
        max_json_bytes=MAX_JSON_BYTES,
    )
    given = [option for option in GRID_OPTIONS if options.get(option)]
    if given and not isinstance(content, Grid):
        flag = given[0].replace("_", "-")
        raise CommandError(f"--{flag} is for CSV and xlsx. A JSON file says this itself.")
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
