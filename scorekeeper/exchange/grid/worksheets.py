"""Tells the kinds of spreadsheet apart by their content, and picks the worksheets to read."""

import io
import json
import subprocess
import sys
import zipfile
from typing import Any

from django.utils.translation import gettext as _

from . import limits, unpack_cells
from .dates import as_date_text, spelling_in
from .delimited import read_delimited
from .layout import holds_scores
from .lines import Line, collect_lines
from .records import GridError, Place, excerpt, unreadable
from .report import ALL_WORKSHEETS, Report

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_worksheets(data: bytes, report: Report) -> dict[str, list[Line]]:
    """The lines of each worksheet to read, by its name. A CSV file has one, named ""."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise limits.exceeded("file_too_large")
    if data.startswith((_ZIP, _COMPOUND_FILE)):
        chosen = _choose(_unpack(data), report)
    else:
        chosen = {"": read_delimited(data, report)}
    if not any(chosen.values()):
        raise GridError("empty", _("The file is empty."))
    if sum(map(len, chosen.values())) > limits.MAX_FILLED_ROWS:
        raise limits.exceeded("too_many_cells")
    return chosen


def _unpack(data: bytes) -> list[Any]:
    kind = "xls"
    if data.startswith(_ZIP):
        try:
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise unreadable() from None
        if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
            raise limits.exceeded("unpacked_too_large")
        kind = "ods" if any(part.filename == "content.xml" for part in parts) else "xlsx"
    command = [sys.executable, "-P", unpack_cells.__file__, kind]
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
    by_name = {name: (hidden, rows) for name, _is_visible, hidden, rows in worksheets}
    report.worksheets = visible = [name for name, is_visible, *_rest in worksheets if is_visible]
    wanted = report.answer("sheet", visible)
    if wanted not in ("", ALL_WORKSHEETS, *by_name):
        cause = _("The file has no sheet called “%(name)s”.") % {"name": excerpt(wanted)}
        raise GridError("unknown_sheet", cause)
    names = [wanted] if wanted in by_name else visible or [*by_name][:1]
    filled = {name: lines for name in names if (lines := collect_lines(by_name[name][1], name))}
    if len(names := list(filled)) > 1:
        names = [name for name in filled if holds_scores(filled[name])]
        dated = [name for name in names if spelling_in(as_date_text(name))]
        names = dated if len(dated) > 1 and not wanted else names
        if not names or (len(names) > 1 and not wanted and names != dated):
            choices = [("sheet", name) for name in (*filled, ALL_WORKSHEETS)]
            report.ask("ambiguous_sheet", _("Which sheet holds the scores?"), *choices)
            report.require_answers()
    report.settings["sheet"] = names[0] if len(names) == 1 else ALL_WORKSHEETS
    for name, lines in filled.items():
        if name not in names:
            report.remarks.append(_("The sheet “%(name)s” was not read.") % {"name": excerpt(name)})
        elif places := _hidden_among(lines, by_name[name][0]):
            remark = _("Hidden in the file, but read like the rest: %(places)s.")
            report.remarks.append(Place(0, 0, name).before(remark % {"places": excerpt(places)}))
    return {name: filled[name] for name in names}


def _hidden_among(lines: list[Line], hidden: unpack_cells.Hidden) -> str:
    """The numbers of the rows, and the letters of the columns."""
    filled = {"row": {ln.row for ln in lines}, "column": {c for ln in lines for c in ln.cells}}
    runs = ((axis, range(first, last + 1)[: limits.MAX_COLUMNS]) for axis, first, last in hidden)
    found = ((axis, number) for axis, run in runs for number in run if number in filled[axis])
    return ", ".join(str(Place(n) if axis == "row" else Place(0, n)) for axis, n in found)
