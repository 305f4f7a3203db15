"""One short evening, and ways to save it."""

import io
import zipfile
from itertools import accumulate

import openpyxl
import pytest

from scorekeeper.exchange.grid import GridError, Report, read_grid
from scorekeeper.exchange.sheet_view import remarks_in

NAMES = ["Anna", "Niccolò", "Carla", "Dario", "Elena"]
HANDS = [[4, -2, 2, -2, -2], [1, -4, 1, 1, 1], [-1, -1, -1, 2, 1], [3, 3, -3, -6, 3]]
TOTALS = [7, -4, -1, -5, 3]
RUNNING = list(accumulate(HANDS, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))
CLEAN = [NAMES, *HANDS]


def text(rows, separator=",", cell=str):
    return "".join(
        separator.join(cell(c) if isinstance(c, int) else c for c in row) + "\n" for row in rows
    )


def csv(rows):
    return text(rows).encode()


def sheet(lines):
    return lines.replace(" / ", "\n").encode()


def xlsx(rows, **more_sheets):
    book = openpyxl.Workbook()
    sheets = [(book.active, rows), *((book.create_sheet(n), r) for n, r in more_sheets.items())]
    for sheet, content in sheets:
        for row in content:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(data, change, part="xl/worksheets/sheet1.xml"):
    """The workbook with one of its parts passed through `change`."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            content = old.read(name)
            new.writestr(zipfile.ZipInfo(name), change(content) if name == part else content, 8)
    return file.getvalue()


def in_sheet(xml):
    return edited(xlsx(CLEAN), lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>"))


def with_column(heading, cells, place=0, rows=CLEAN):
    return [[*r[:place], c, *r[place:]] for r, c in zip(rows, [heading, *cells], strict=True)]


def reported(data, **answers):
    """The grid and its report. Some answers are dicts, as in column={"Quota": "skip"}."""
    given = {}
    for option, value in answers.items():
        pairs = value.items() if isinstance(value, dict) else [("", value)]
        given |= {f"{option}:{key}".rstrip(":"): str(said) for key, said in pairs if said}
    report = Report(given)
    return read_grid(sheet(data) if isinstance(data, str) else data, report), report


def read(data, **answers):
    return reported(data, **answers)[0]


def remarks(data, **answers):
    return remarks_in(reported(data, **answers)[1])


def settings_of(data, **answers):
    return reported(data, **answers)[1].settings


def table(data, **options):
    grid = read(data, **options)
    return [list(grid.players), *([r.payouts.get(n) for n in grid.players] for r in grid.rows)]


def refusal(data, **options):
    with pytest.raises(GridError) as caught:
        read(data, **options)
    return caught.value
