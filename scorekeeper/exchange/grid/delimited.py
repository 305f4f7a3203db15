"""CSV as people save it: any common encoding and separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from ..text import encoding_of
from . import limits
from .lines import EXPORT_MARK, Line, Rows, collect_lines
from .records import GridError, Place, excerpt, unreadable
from .report import Report
from .values import is_number

_SEPARATORS = ";\t,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[;,\t ]*\n', re.IGNORECASE)
_OWN_START = re.compile(f'"?{EXPORT_MARK}"?([{_SEPARATORS}])')
_MAX_LINE_LENGTH = 50_000


def read_delimited(data: bytes, report: Report) -> list[Line]:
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
