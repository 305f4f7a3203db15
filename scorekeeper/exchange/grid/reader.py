"""From the bytes of a file to a grid."""

from dataclasses import replace

from django.utils.translation import gettext as _

from . import limits
from .columns import classify_columns, find_header
from .dates import DateReader
from .delimited import read_delimited
from .entries import read_entries
from .lines import Line
from .own_layout import find_own_layout
from .readings import choose_reading
from .records import Grid, GridError, Numbers, excerpt
from .workbook import read_workbook

_MAX_REMARKS = 50
_MAX_SHEETS_TRIED = 3  # each try unpacks the file again


def read_grid(data: bytes, *, numbers: Numbers | None = None, sheet: str | None = None) -> Grid:
    """Read a CSV or xlsx file, told apart by content. Any bytes give a Grid or a GridError.

    `numbers` says whether the cells are payouts or running totals, and `sheet` names a worksheet.
    Each is needed only after a GridError has asked for it. A CSV file ignores `sheet`.
    """
    try:
        return _read_sheet(data, numbers, sheet)
    except GridError as error:
        if error.code != "ambiguous_sheet" or len(error.sheets) > _MAX_SHEETS_TRIED:
            raise
        scored = [name for name in error.sheets if _may_hold_scores(data, name)]
        if len(scored) != 1:
            raise
    grid = _read_sheet(data, numbers, scored[0])
    remark = _("Only the sheet “%(name)s” was read: the others name no players.")
    return replace(grid, remarks=(remark % {"name": excerpt(scored[0])}, *grid.remarks))


def _may_hold_scores(data: bytes, sheet: str) -> bool:
    lines = _read_lines(data, sheet)
    try:
        return bool(find_own_layout(lines)) or find_header(lines) < len(lines) - 1
    except GridError:
        return False


def _read_sheet(data: bytes, numbers: Numbers | None, sheet: str | None) -> Grid:
    lines = _read_lines(data, sheet)
    own = find_own_layout(lines)
    place = own.header if own else find_header(lines)
    above, header, body = lines[:place], lines[place], lines[place + 1 :]
    if not body:
        raise _no_hands(header.row)
    columns = own.columns if own else classify_columns(header, body)
    titles = [" ".join(line.cells.values()) for line in above]
    dated = titles + [text for line in body for text in line.cells.values() if len(text) > 5]
    dates = DateReader(dated)
    entries, skipped = read_entries(body, columns, dates)
    if all(entry.is_total for entry in entries):
        raise _no_hands(header.row)
    reading = choose_reading(entries, numbers or ("payouts" if own else None))
    if len(reading.hands) > limits.MAX_HANDS:
        cause = _("A sheet can have at most %(limit)d hands.") % {"limit": limits.MAX_HANDS}
        raise GridError("too_many_hands", cause, reading.hands[limits.MAX_HANDS].row)
    remarks = [*columns.remarks, *dates.remarks, *reading.remarks, *skipped]
    if len(remarks) > _MAX_REMARKS:
        more = _("Further remarks, not shown: %(count)d.")
        remarks[_MAX_REMARKS:] = [more % {"count": len(remarks) - _MAX_REMARKS}]
    candidates = [*(hand.date for hand in reading.hands[:1]), *map(dates.find, titles)]
    return Grid(
        title=next(iter(titles[1:] if own else titles), ""),
        date=next(filter(None, candidates), None),
        players=tuple(columns.players.values()),
        rows=tuple(reading.hands),
        numbers=reading.numbers,
        remarks=tuple(remarks),
        game=own.game if own else "",
    )


def _read_lines(data: bytes, sheet: str | None) -> list[Line]:
    if len(data) > limits.MAX_FILE_BYTES:
        cause = _("The file is larger than %(limit)d MB.")
        cause %= {"limit": limits.MAX_FILE_BYTES // limits.MEGABYTE}
        raise GridError("file_too_large", cause)
    lines = read_workbook(data, sheet) if data.startswith(b"PK\x03\x04") else read_delimited(data)
    if not lines:
        raise GridError("empty", _("The file is empty."))
    return lines


def _no_hands(row: int) -> GridError:
    return GridError("no_hands", _("There are no hands under the players' names."), row)
