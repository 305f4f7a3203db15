"""From the bytes of a file to a grid, in two halves.

`layout`, `columns`, `rows` and `meaning` propose a mapping, and ask where the spreadsheet does not
show it. `entries` reads under that mapping, and asks about each cell that does not fit.
"""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from . import limits
from .columns import ask_about_columns, doubt_people, propose_columns
from .dates import DateReader, as_date_text
from .entries import Entry, EntryReader, Scores, in_one_list, read_scores
from .layout import is_own_export, propose_blocks
from .lines import Line
from .meaning import is_one_line_a_date, propose_numbers, propose_restarts, propose_zeros
from .records import Grid, GridError, GridRow, Place, excerpt, too_few_players
from .report import Block, Report
from .rows import propose_rows
from .worksheets import read_worksheets


def read_grid(data: bytes, report: Report | None = None, *, needs_year: bool = False) -> Grid:
    """Reads a CSV, xlsx, ods or xls file. Any bytes give a `Grid` or a `GridError`."""
    report = report or Report()
    worksheets = read_worksheets(data, report)
    lines = next(iter(worksheets.values()))
    report.fingerprint = [[*line.cells.values()][:3] for line in lines if line.numbers][:3]
    report.is_export = is_own_export(lines)
    is_one = len(worksheets) == 1
    mapping = {n: _propose("" if is_one else n, each, report) for n, each in worksheets.items()}
    reader = _read_cells(mapping, report)
    if needs_year and reader.dates.yearless:
        text = _("In which year was “%(text)s”?") % {"text": reader.dates.yearless}
        report.ask("ambiguous_year", text, ("year", ""))
    report.require_answers()
    entries = in_one_list(reader.parts)
    if all(entry.is_total for entry in entries):
        raise GridError("no_hands", _("There are no scores under or beside the people's names."))
    rows, holds_results = _scores(entries, report)
    if holds_results and not all(all(row.payouts.values()) for row in rows):
        zeros = report.settings["zeros"] = report.setting("zeros") or propose_zeros(rows, report)
        report.require_answers()
        present = (replace(r, payouts={n: p for n, p in r.payouts.items() if p}) for r in rows)
        rows = [row for row in present if row.payouts and zeros == "absent"] or rows
    players = tuple(dict.fromkeys(reader.names.values()))
    if len(players) < 2:
        raise too_few_players()
    if len(players) > limits.MAX_PEOPLE:
        raise limits.exceeded("too_many_people")
    if len(rows) > limits.MAX_HANDS:
        raise limits.exceeded("too_many_hands", rows[limits.MAX_HANDS].place)
    title = "".join(line.text for line in report.blocks[0].titles[report.is_export :][:1])
    game = lines[0].cells.get(2, "") if report.is_export else ""
    return Grid(title, players, tuple(rows), holds_results, game, bool(reader.dates.yearless))


def _propose(worksheet: str, lines: list[Line], report: Report) -> list[Block]:
    lines = [report.corrected(worksheet, line) for line in lines]
    blocks = propose_blocks(worksheet, lines, report)
    report.blocks += blocks or [Block(worksheet, [], Line(0, {}), lines)]
    if not blocks:
        cause = _(
            "The people were not found. Their names can stand above columns of scores, "
            "beside rows of scores, or in a list of date, person and score."
        )
        raise GridError("no_header", cause, Place(worksheet=worksheet))
    if ("layout", "columns") in report.questions:
        report.require_answers()
    for block in blocks:
        told = propose_columns(block, report)
        propose_rows(block, report)
        if block.has_names_above and not report.is_export:
            doubt_people(block, told)
        ask_about_columns(block, report)
        is_list = len(block.having("score", "total")) == 1
        layout = "columns" if block.has_names_above else "long" if is_list else "rows"
        report.settings.setdefault("layout", layout)
    return blocks


def _read_cells(mapping: Mapping[str, list[Block]], report: Report) -> EntryReader:
    lines = [line for block in report.blocks for line in block.lines]
    texts = [text for line in lines for text in line.cells.values() if len(text) > 2]
    year = report.setting("year")
    dates = DateReader([*map(as_date_text, mapping), *texts], int(year) if year else None)
    reader = EntryReader(report, dates)
    for name, blocks in mapping.items():
        titles = [line.text for line in blocks[0].titles]
        dates.open_worksheet([name, *titles])
        # A title is often copied from one worksheet to the next, date and all.
        titles = titles[:1] if report.is_export else titles
        found = map(dates.find, (as_date_text(name), *reversed(titles)))
        reader.date = next(filter(None, found), None)
        for block in blocks:
            if block.has_names_above or block.having("names"):
                reader.read(block)
            elif not report.questions:
                raise GridError("no_names", _("Say which column holds the people's names."))
    if dates.lacks_years:
        report.settings["year"] = year
    if dates.swappable:
        remark = _("Dates such as %(text)s were read with the day first.")
        if dates.is_month_first:
            remark = _("Dates such as %(text)s were read with the month first.")
        report.remarks.append(remark % {"text": excerpt(dates.swappable)})
    dated = {entry.place.worksheet for part in reader.parts for entry in part if entry.date}
    for name in (name for name in mapping if name not in dated and dated - {""}):
        text = _("Its scores have no date, unlike those of the other sheets.")
        report.ask("no_date", text, (f"omit:{name}", "yes"), at=Place(worksheet=name))
    return reader


def _scores(entries: list[Entry], report: Report) -> tuple[list[GridRow], bool]:
    """The scores, and whether they are whole evenings' results."""
    is_by_date = is_one_line_a_date(entries, fewest_dates=1 + (report.settings["layout"] != "long"))
    # A season's standings run on from date to date.
    restarts = {} if is_by_date else propose_restarts(entries)
    told = report.setting("restarts")
    starts = {p for p, known in restarts.items() if (told == "yes" if known is None else known)}
    payouts, totals = read_scores(entries), read_scores(entries, starts)
    if not (numbers := report.setting("numbers") or "payouts" * report.is_export):
        are_hands = any(entry.is_called_a_hand for entry in entries)
        numbers = propose_numbers(payouts, totals, is_by_date=is_by_date, are_hands=are_hands)
        numbers = "results" if is_by_date and numbers == "payouts" else numbers
    report.settings["numbers"] = numbers
    if not numbers:
        text = _("Are the numbers what each hand paid, running totals, or whole evenings' results?")
        choices = (("numbers", each) for each in ("payouts", "totals", "results"))
        report.ask("ambiguous_numbers", text, *choices)
    doubtful = [place for place, known in restarts.items() if known is None]
    if numbers == "totals" and doubtful and not told:
        text = _("Do the running totals start again from zero here?")
        report.ask("restarts", text, ("restarts", "yes"), ("restarts", "no"), at=doubtful[0])
    report.require_answers()
    scores = totals if numbers == "totals" else payouts
    _check_totals(scores, report)
    _remark_on_odd_sums(scores.rows, report)
    for row in scores.rows if scores is totals else ():
        if row.place in starts:
            report.remarks.append(row.place.before(_("The running totals start again from zero.")))
    return scores.rows, numbers == "results" or (is_by_date and numbers == "totals")


def _check_totals(scores: Scores, report: Report) -> None:
    for entry, name, total in scores.wrong_totals:
        text = _("The total of %(name)s is %(written)d, but the hands add up to %(sum)d.")
        text %= {"name": excerpt(name), "written": entry.payouts[name], "sum": total}
        cell, line = entry.cells[name], entry.place
        key, role = (f"row:{line}", "scores") if line.row else (f"column:{line}", "score")
        report.ask("wrong_total", text, (key, "skip"), (key, role), (f"cell:{cell}", ""), at=cell)
    report.require_answers()
    for place in scores.right_totals:
        report.remarks.append(place.before(_("These totals agree with the scores.")))


def _remark_on_odd_sums(rows: list[GridRow], report: Report) -> None:
    """Where nearly all rows sum to zero, the others are likely to hold a slip."""
    odd = [row for row in rows if sum(row.payouts.values())]
    for row in odd if 4 * len(odd) <= len(rows) else ():
        text = _("These scores add up to %(sum)+d, where most add up to zero.")
        report.remarks.append(row.place.before(text % {"sum": sum(row.payouts.values())}))
