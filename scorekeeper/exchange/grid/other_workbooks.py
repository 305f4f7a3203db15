"""The worksheets of .ods and .xls files.

Their libraries fill in the whole rectangle between the farthest cells, so a file of 2 KB can ask
for gigabytes, and calamine then aborts its process. They therefore run in a process of their own.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from functools import partial

from . import limits, unpack_cells
from .archive import GuardedArchive
from .lines import Line, Worksheet, cell_text, collect_lines, too_many_cells, too_many_worksheets
from .records import damaged_file

_ODS_PARTS = ("mimetype", "META-INF/manifest.xml", "content.xml")
# calamine reads an error such as #REF! as a blank, which would mean "sat out". With these
# attributes removed, it reads the error as text.
_VALUE_OF_AN_ERROR = re.compile(rb'(office:string-value="" )?calcext:value-type="error"')

FilledRows = list[tuple[int, list[tuple[int, object]]]]


def ods_worksheets(archive: GuardedArchive) -> list[Worksheet]:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as checked:
        for name in _ODS_PARTS:
            checked.writestr(name, _VALUE_OF_AN_ERROR.sub(b"", archive.read(name)))
    return unpack_worksheets("ods", file.getvalue())


def unpack_worksheets(kind: str, data: bytes) -> list[Worksheet]:
    """`kind` is "ods" or "xls"."""
    command = [sys.executable, "-P", unpack_cells.__file__, kind, str(limits.MAX_FILLED_CELLS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_many_cells() from None
    if done.returncode == unpack_cells.DAMAGED:
        raise damaged_file()
    if done.returncode:
        raise too_many_cells()
    worksheets = json.loads(done.stdout)
    if len(worksheets) > limits.MAX_WORKSHEETS:
        raise too_many_worksheets()
    return [Worksheet(name, visible, partial(_lines, rows)) for name, visible, rows in worksheets]


def _lines(filled: FilledRows) -> list[Line]:
    def rows() -> Iterator[list[str]]:
        previous = 0
        for row, cells in filled:
            if row > limits.MAX_ROWS:
                raise too_many_cells(row)
            yield from [[]] * (row - previous - 1)
            values, previous = dict(cells), row
            yield [cell_text(values.get(column)) for column in range(1, max(values) + 1)]

    return collect_lines(rows())
