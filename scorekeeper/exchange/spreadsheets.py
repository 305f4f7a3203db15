"""Exports a session as CSV and as xlsx: a column for each player and a row for each hand."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from scorekeeper.common.formats import decimal_mark, is_whole
from scorekeeper.play.session_data import SessionData, score_session_data
from scorekeeper.play.settlement import net_cents, settle_session_data
from scorekeeper.play.wording.reasons import explain
from scorekeeper.scoring import add_up

from .grid.lines import EXPORT_MARK, HAND_MARK, PROTECTED, PROTECTED_AFTER_SEPARATOR
from .results import columns_of

Cell = str | int | Decimal | date | None

HEADER_ROW = 3
NUMBER_FORMATS = {int: "0", Decimal: "0.00", date: "yyyy-mm-dd"}
NARROWEST_COLUMN, RESULT_COLUMN, NOTE_COLUMN = 12, 45, 30
# A program that splits a CSV file at the other separator would find a cell's start here.
_FORMULA_AFTER_SEPARATOR = re.compile(r"(?<=[;,])(?='*[-+=@])")


def as_csv_text(text: str) -> str:
    """Escapes text so that it cannot run as a formula. Importing reverses this."""
    text = _FORMULA_AFTER_SEPARATOR.sub("'", text)
    risky = text.startswith(tuple("=+-−–@\t\r")) or PROTECTED.fullmatch(text)
    return f"'{text}" if risky else text


def as_xlsx_text(text: str) -> str:
    """Escapes only what importing would change. A text cell cannot run as a formula."""
    text = PROTECTED_AFTER_SEPARATOR.sub("''", text)
    return f"'{text}" if PROTECTED.fullmatch(text) else text


def date_of(data: SessionData) -> date | None:
    """The date that the keeper set, or else the one at the table when play began."""
    if data.settings.played_on:
        return data.settings.played_on
    started_at = data.started_at
    return started_at.astimezone(ZoneInfo(data.time_zone)).date() if started_at else None


def _cells(data: SessionData) -> list[Sequence[Cell]]:
    rows, table = score_session_data(data)
    columns = columns_of(data, rows, table)
    cells: list[Sequence[Cell]] = [
        [EXPORT_MARK, table.variant.name, date_of(data)],
        [data.settings.title or None],
        [HAND_MARK, *columns, _("Result"), _("Note")],
    ]
    for number, (written, row) in enumerate(zip(data.rows, rows, strict=True), start=1):
        payouts = map(row.payouts.get, columns)
        cells.append([number, *payouts, explain(row.reasons), written.note or None])
    totals = add_up(row.payouts for row in rows)
    cells.append([_("Total"), *(totals.get(name, 0) for name in columns)])
    if settlement := settle_session_data(data, rows):
        currency = data.settings.terms.currency
        money = {name: _amount(cents, currency) for name, cents in net_cents(settlement).items()}
        cells.append([currency, *map(money.get, columns)])
    return cells


def _amount(cents: int, currency: str) -> int | Decimal:
    return cents // 100 if is_whole(cents, currency) else Decimal(cents).scaleb(-2)


def to_csv(data: SessionData) -> bytes:
    """Uses the separator and decimal mark that Excel expects in the reader's language."""
    mark = decimal_mark()

    def text_of(cell: Cell) -> str:
        if isinstance(cell, str):
            return as_csv_text(cell)
        return "" if cell is None else str(cell).replace(".", mark)

    cells = _cells(data)
    width = len(cells[HEADER_ROW - 1])
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if mark == "," else ",")
    writer.writerows([*map(text_of, row), *[""] * (width - len(row))] for row in cells)
    # Without the byte order mark, Excel garbles accents.
    return file.getvalue().encode("utf-8-sig")


def to_xlsx(data: SessionData) -> bytes:
    workbook = Workbook()
    worksheet = workbook.worksheets[0]
    worksheet.title = EXPORT_MARK
    cells = _cells(data)
    bold, right = Font(bold=True), Alignment(horizontal="right")
    header = cells[HEADER_ROW - 1]
    for row, values in enumerate(cells, start=1):
        for column, value in enumerate(values, start=1):
            if value is None:
                continue
            cell = worksheet.cell(
                row, column, as_xlsx_text(value) if isinstance(value, str) else value
            )
            if isinstance(value, str):
                # openpyxl would store "=1+1" as a formula and "#N/A" as an error.
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.number_format = NUMBER_FORMATS[type(value)]
            if row > 1 and not isinstance(values[0], int):
                cell.font = bold
            if row >= HEADER_ROW and column <= len(header) - 2:
                cell.alignment = right
    widths = [max(NARROWEST_COLUMN, len(str(name)) + 2) for name in header[:-2]]
    for column, width in enumerate([*widths, RESULT_COLUMN, NOTE_COLUMN], start=1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
    worksheet.freeze_panes = f"B{HEADER_ROW + 1}"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
