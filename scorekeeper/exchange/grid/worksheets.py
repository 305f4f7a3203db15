"""From the bytes of a CSV file or a workbook to the lines of the worksheets to read."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from ..text import encoding_of
from . import limits, unpack_cells
from .dates import as_date_text, spelling_in
from .layout import holds_scores
from .lines import EXPORT_MARK, Line, Rows, collect_lines
from .records import GridError, Place, excerpt, unreadable
from .report import ALL_WORKSHEETS, Report
from .values import is_number

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive, and a compound file
_SEPARATORS = ";\t,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[;,\t ]*\n', re.IGNORECASE)
_OWN_START = re.compile(f'"?{EXPORT_MARK}"?([{_SEPARATORS}])')
_MAX_LINE_LENGTH = 50_000


def read_worksheets(data: bytes, report: Report) -> dict[str, list[Line]]:
    """The lines of each worksheet to read, by its name. A CSV file has one, named ""."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise limits.exceeded("file_too_large")
    if data.startswith(_WORKBOOK_STARTS):
        chosen = _choose(_unpack(data), report)
    else:
        chosen = {"": _read_csv(data, report)}
    if not any(chosen.values()):
        raise GridError("empty", _("The file is empty."))
    if sum(map(len, chosen.values())) > limits.MAX_FILLED_ROWS:
        raise limits.exceeded("too_many_cells")
    return chosen


def _unpack(data: bytes) -> list[Any]:
    command = [sys.executable, "-P", unpack_cells.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.MAX_SECONDS)
        done.check_returncode()
    except subprocess.SubprocessError as error:
        is_damaged = getattr(error, "returncode", 0) == unpack_cells.DAMAGED
        raise unreadable() if is_damaged else limits.exceeded("too_many_cells") from None
    if len(worksheets := list(json.loads(done.stdout))) > limits.MAX_WORKSHEETS:
        raise limits.exceeded("too_many_sheets")
    return worksheets


def _choose(worksheets: list[Any], report: Report) -> dict[str, list[Line]]:
    by_name = {name: (hides, rows) for name, _is_visible, hides, rows in worksheets}
    report.worksheets = visible = [name for name, is_visible, *_rest in worksheets if is_visible]
    wanted = report.answer("sheet", visible)
    if wanted not in ("", ALL_WORKSHEETS, *by_name):
        cause = _("The file has no sheet called “%(name)s”.") % {"name": excerpt(wanted)}
        raise GridError("unknown_sheet", cause)
    names = [wanted] if wanted in by_name else visible or [*by_name][:1]
    filled = {name: lines for name in names if (lines := collect_lines(by_name[name][1], name))}
    if len(names := list(filled)) > 1:
        names = [name for name in filled if holds_scores(filled[name])]
        names = [name for name in names if not report.answer(f"omit:{name}", name)]
        dated = [name for name in names if spelling_in(as_date_text(name))]
        names = dated if len(dated) > 1 and not wanted else names
        if not names or (len(names) > 1 and not wanted and names != dated):
            choices = [("sheet", name) for name in (*filled, ALL_WORKSHEETS)]
            report.ask("ambiguous_sheet", _("Which sheet holds the scores?"), *choices)
            report.require_answers()
    report.settings["sheet"] = names[0] if len(names) == 1 else ALL_WORKSHEETS
    for name in filled:
        if name not in names:
            report.remarks.append(_("The sheet “%(name)s” was not read.") % {"name": excerpt(name)})
        elif by_name[name][0]:
            remark = _("It has hidden rows or columns, which are read like the rest.")
            report.remarks.append(Place(worksheet=name).before(remark))
    return {name: filled[name] for name in names}


def _read_csv(data: bytes, report: Report) -> list[Line]:
    text = _decode(data, report).replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").rstrip("\n")
    if text.count("\n") >= limits.MAX_ROWS:
        raise limits.exceeded("too_many_cells")
    # Spreadsheet programs hide the sep= line, so it is not counted as a row.
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    elif own := _OWN_START.match(text):
        separator = own[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:_MAX_LINE_LENGTH], each))
    return collect_lines(_rows(text, separator))


def _decode(data: bytes, report: Report) -> str:
    if not (encoding := report.answer("encoding") or encoding_of(data)):
        raise unreadable()
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        report.settings["encoding"] = ""
        cause = _("The file cannot be read as %(encoding)s.") % {"encoding": excerpt(encoding)}
        raise GridError("wrong_encoding", cause) from None
    if not text.isascii():
        report.settings["encoding"] = encoding.lower()
        if not encoding.lower().startswith("utf") and "encoding" not in report.taken:
            remark = _("The file was read as %(encoding)s. Check the accents in the names.")
            report.remarks.append(remark % {"encoding": encoding})
    return text


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Scores a separator. The right one gives many numbers, and few cells with another one."""
    rows = islice(csv.reader(io.StringIO(sample), delimiter=separator), 200)
    cells = [cell.strip() for row in rows for cell in row]
    mixed = sum(any(other in cell for other in ";\t|") for cell in cells)
    return sum(map(is_number, cells)) - mixed, len(cells)


def _rows(text: str, separator: str) -> Rows:
    row = 1
    space_after_quote = re.compile(f'(?<=") +(?={re.escape(separator)}|$)')

    def physical_lines() -> Iterator[str]:
        for line in io.StringIO(text):
            if len(line) > _MAX_LINE_LENGTH:
                raise limits.exceeded("too_many_columns", Place(row))
            yield space_after_quote.sub("", line) if '" ' in line else line

    # Strict, because a stray quotation mark would swallow the following hands unnoticed.
    reader = csv.reader(physical_lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield row, enumerate(cells, 1)
            row += 1
    except csv.Error:
        cause = _("A quotation mark is misplaced or never closed.")
        raise GridError("broken_quotes", cause, Place(row)) from None
