"""Tells the kinds of file apart by their content, and picks the worksheets to read."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from . import limits
from .archive import GuardedArchive
from .dates import as_date_text, names_a_day
from .delimited import read_delimited, unsupported_format
from .lines import Line, Worksheet, text_too_long, too_many_cells
from .other_workbooks import ods_worksheets, unpack_worksheets
from .parts import holds_scores
from .records import ALL_WORKSHEETS, GridError, ParseReport, damaged_file, excerpt
from .workbook import xlsx_worksheets

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_XLS_STREAMS = tuple(name.encode("utf-16-le") for name in ("Workbook", "Book"))


@dataclass
class Selection:
    """The lines of each worksheet to read, by its name. A CSV file has one, named ""."""

    worksheets: dict[str, list[Line]]
    remarks: list[str] = field(default_factory=list)


def choose_worksheets(data: bytes, wanted: str | None, report: ParseReport) -> Selection:
    if len(data) > limits.MAX_FILE_BYTES:
        cause = _("The file is larger than %(limit)d MB.")
        cause %= {"limit": limits.MAX_FILE_BYTES // limits.MEGABYTE}
        raise GridError("file_too_large", cause)
    if data.startswith(_COMPOUND_FILE):
        # Word's files, and an xlsx file with a password, begin in the same way.
        if not any(stream in data for stream in _XLS_STREAMS):
            raise unsupported_format()
        chosen = _choose(unpack_worksheets("xls", data), wanted, report)
    elif data.startswith(_ZIP):
        chosen = _choose_in_archive(data, wanted, report)
    else:
        chosen = Selection({"": read_delimited(data)})
    if not any(chosen.worksheets.values()):
        raise GridError("empty", _("The file is empty."))
    if sum(map(len, chosen.worksheets.values())) > limits.MAX_FILLED_ROWS:
        raise too_many_cells()
    return chosen


def _choose_in_archive(data: bytes, wanted: str | None, report: ParseReport) -> Selection:
    try:
        with warnings.catch_warnings(), GuardedArchive(data) as archive:
            warnings.filterwarnings("ignore", module="openpyxl")
            if "[Content_Types].xml" in archive.namelist():
                worksheets = xlsx_worksheets(data, archive)
            elif "content.xml" in archive.namelist():
                worksheets = ods_worksheets(archive)
            else:
                raise unsupported_format()
            return _choose(worksheets, wanted, report)
    except GridError:
        raise
    except Exception as error:
        # openpyxl has no error of its own: damage surfaces as almost any built-in exception.
        if isinstance(error.__cause__, GridError):
            raise error.__cause__ from None
        raise damaged_file() from error


def _choose(worksheets: Sequence[Worksheet], wanted: str | None, report: ParseReport) -> Selection:
    if any(len(worksheet.name) > limits.MAX_CELL_LENGTH for worksheet in worksheets):
        raise text_too_long()
    report.worksheets = tuple(worksheet.name for worksheet in worksheets if worksheet.is_visible)
    if wanted and wanted != ALL_WORKSHEETS:
        if (worksheet := next((each for each in worksheets if each.name == wanted), None)) is None:
            cause = _("The file has no sheet called “%(name)s”.") % {"name": excerpt(wanted)}
            raise GridError("unknown_sheet", cause)
        report.worksheet = wanted
        return Selection({wanted: worksheet.lines()})

    filled = _filled([each for each in worksheets if each.is_visible] or worksheets[:1])
    names = list(filled)
    if len(filled) > 1:
        names = [
            name
            for name, lines in filled.items()
            if isinstance(lines, GridError) or holds_scores(lines)
        ]
        dated = [name for name in names if names_a_day(as_date_text(name))]
        if len(dated) > 1 and not wanted:
            names = dated
        elif not names or (len(names) > 1 and not wanted):
            cause = _("The file has several sheets. Choose one of these: %(names)s.")
            cause %= {"names": ", ".join(map(excerpt, filled))}
            raise GridError("ambiguous_sheet", cause)
    report.worksheet = names[0] if len(names) == 1 else ALL_WORKSHEETS
    chosen = Selection({})
    for name, lines in filled.items():
        if name not in names:
            remark = _("The sheet “%(name)s” was not read.")
            chosen.remarks.append(remark % {"name": excerpt(name)})
        elif isinstance(lines, GridError):
            raise lines.on_worksheet(name) if len(filled) > 1 else lines
        else:
            chosen.worksheets[name] = lines
    return chosen


def _filled(worksheets: Sequence[Worksheet]) -> dict[str, list[Line] | GridError]:
    """Each worksheet's lines or error. One that exceeds a limit must not block the others."""
    filled: dict[str, list[Line] | GridError] = {}
    for worksheet in worksheets:
        try:
            if lines := worksheet.lines():
                filled[worksheet.name] = lines
        except GridError as error:
            filled[worksheet.name] = error
    return filled
