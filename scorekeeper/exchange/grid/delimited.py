"""CSV as people save it: any common encoding and separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from . import limits
from .lines import Line, collect_lines, too_many_cells, too_many_columns
from .own_layout import MARK
from .records import GridError
from .values import is_number

_SEPARATORS = ";\t,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[;,\t ]*\n', re.IGNORECASE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_OWN_START = re.compile(f'"?{MARK}"?([{_SEPARATORS}])')
# Windows-1250 has ţ, ă and ş where Windows-1252 has þ, ã and º. "João" and "Nº" stay western.
_ROMANIAN_READ_AS_WESTERN = re.compile("[þÞ]|[ãÃ](?![oeOE])|ª[A-Za-z]|[aeiouâîAEIOU]r?[ºª]")
_ITALIAN_ACCENTS = re.compile("[àèìòù]")
_MAX_LINE_LENGTH = 50_000
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_delimited(data: bytes) -> list[Line]:
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").rstrip("\x00\x1a\n")
    if _BINARY.search(text):
        raise unsupported_format()
    if text.count("\n") >= limits.MAX_ROWS:
        raise too_many_cells()
    # Spreadsheet programs hide the sep= line, so it is not counted as a row.
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    elif own := _OWN_START.match(text):
        separator = own[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:_MAX_LINE_LENGTH], each))
    return collect_lines(_rows(text, separator))


def unsupported_format() -> GridError:
    cause = _(
        "This is not a CSV, xlsx, ods or xls file. Save it as one of those, without a password."
    )
    return GridError("unsupported_format", cause)


def _decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise unsupported_format()


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return (encoding,)
    # In UTF-16 every digit and separator has a zero byte, always on the same side.
    start = data[:4096].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    western = data.decode("latin-1")
    if _ROMANIAN_READ_AS_WESTERN.search(western) and not _ITALIAN_ACCENTS.search(western):
        return ("utf-8", "cp1250")
    return ("utf-8", "cp1252")


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Scores a separator. The right one gives many numbers, and few cells with another one."""
    fit = cells = 0
    for row in islice(csv.reader(io.StringIO(sample), delimiter=separator), 200):
        cells += len(row)
        for cell in row:
            if is_number(cell.strip()):
                fit += 1
            elif any(other in cell.strip() for other in ";\t|"):
                fit -= 1
    return fit, cells


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    row = 1
    space_after_quote = re.compile(f'(?<=") +(?={re.escape(separator)}|$)')

    def physical_lines() -> Iterator[str]:
        for line in io.StringIO(text):
            if len(line) > _MAX_LINE_LENGTH:
                raise too_many_columns(row)
            yield space_after_quote.sub("", line) if '" ' in line else line

    # Strict, because a stray quotation mark would swallow the following hands unnoticed.
    reader = csv.reader(physical_lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield cells
            row += 1
    except csv.Error:
        cause = _("A quotation mark is misplaced or never closed.")
        raise GridError("broken_quotes", cause, row) from None
