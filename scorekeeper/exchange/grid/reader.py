"""From the bytes of a file to a grid."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from . import limits
from .date_reader import DateReader
from .dates import as_date_text
from .meaning import choose_reading
from .parts import PartReader, no_hands
from .records import Answers, Grid, GridError, GridRow, ParseReport, excerpt, too_few_players
from .roles import Roles
from .whole_evenings import meaning_of_zeros, without_the_absent
from .worksheets import choose_worksheets

_MAX_REMARKS = 50


def read_grid(data: bytes, answers: Answers | None = None) -> Grid:
    """Read a CSV, xlsx, ods or xls file. Any bytes give a Grid or a GridError.

    `answers` reply to the question in an earlier GridError, or override a guess.
    """
    report = ParseReport()
    try:
        return _read(data, answers or Answers(), report)
    except GridError as error:
        error.report = report
        raise


def _read(data: bytes, answers: Answers, report: ParseReport) -> Grid:
    report.numbers = answers.numbers
    chosen = choose_worksheets(data, answers.sheet, report)
    lines = [line for worksheet in chosen.worksheets.values() for line in worksheet]
    texts = [text for line in lines for text in line.cells.values() if len(text) > 2]
    dates = DateReader([*map(as_date_text, chosen.worksheets), *texts], answers.year)
    found = PartReader(answers, report, dates, Roles(answers.roles, report))
    for name, worksheet in chosen.worksheets.items():
        found.read(name, worksheet, among_others=len(chosen.worksheets) > 1)
    report.yearless, report.lacks_years = dates.yearless, dates.lacks_years
    for key in found.roles.unused.values():
        cause = _("The sheet has no column called “%(name)s”.") % {"name": excerpt(key)}
        raise GridError("unknown_column", cause)
    parts = [part for part in found.parts if not all(entry.is_total for entry in part)]
    if not parts:
        raise no_hands()

    numbers = answers.numbers or ("payouts" if found.is_own else None)
    is_long = report.layout == "long"
    reading = choose_reading(parts, numbers, is_long=is_long)
    report.numbers = reading.numbers
    rows, absences = reading.hands, list[str]()
    if reading.holds_results and not all(all(row.payouts.values()) for row in rows):
        report.zeros = answers.zeros or meaning_of_zeros(rows, is_long=is_long)
    if report.zeros == "absent":
        rows = without_the_absent(rows)
        if not answers.zeros:
            absences = [_("No cell is blank, so a zero was read as somebody who was not there.")]
    players = tuple(found.spellings.values())
    _check_size(rows, players, holds_results=reading.holds_results)
    remarks = [*chosen.remarks, *absences, *dates.remarks, *found.remarks, *reading.remarks]
    remarks += found.skipped
    if len(remarks) > _MAX_REMARKS:
        more = _("Further remarks, not shown: %(count)d.")
        remarks[_MAX_REMARKS:] = [more % {"count": len(remarks) - _MAX_REMARKS}]
    return Grid(
        title=next(iter(found.titles), ""),
        date=rows[0].date,
        players=players,
        rows=tuple(rows),
        numbers=reading.numbers,
        remarks=tuple(remarks),
        report=report,
        holds_results=reading.holds_results,
        game=found.game,
        guessed_absences=bool(absences),
        unread_dates=tuple(dates.unread),
    )


def _check_size(rows: Sequence[GridRow], players: Sequence[str], *, holds_results: bool) -> None:
    if len(players) < 2:
        raise too_few_players()
    if len(players) > limits.MAX_PEOPLE:
        cause = _("A sheet can have at most %(limit)d players.") % {"limit": limits.MAX_PEOPLE}
        raise GridError("too_many_players", cause)
    if len(rows) > limits.MAX_HANDS:
        cause = _("A sheet can have at most %(limit)d hands.") % {"limit": limits.MAX_HANDS}
        raise GridError.at(rows[limits.MAX_HANDS].place, "too_many_hands", cause)
    for row in () if holds_results else rows:
        if sum(map(bool, row.payouts.values())) > limits.MAX_PLAYERS:
            cause = _("A table can have at most %(limit)d players.") % {"limit": limits.MAX_PLAYERS}
            raise GridError.at(row.place, "too_many_players", cause)
