"""A program that prints the cells of an .ods or .xls file as JSON. `other_workbooks` runs it.

It imports nothing of ours, so that it starts quickly.
"""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

MEMORY_BYTES = 512 * 1024 * 1024
OUTPUT_CHARACTERS = 20 * 1024 * 1024
DAMAGED, TOO_LARGE = 3, 4

# A worksheet's name, whether it is visible, and its rows.
Worksheet = tuple[str, bool, Iterable[Iterable[object]]]


def _ods(data: bytes) -> Iterator[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for index, worksheet in enumerate(book.sheets_metadata):
        rows = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
        yield worksheet.name, worksheet.visible == SheetVisibleEnum.Visible, rows


def _xls(data: bytes) -> Iterator[Worksheet]:
    # xlrd is used because calamine reads an error such as #REF! as a blank, which means "sat out".
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=sys.stderr, ragged_rows=True)

    def value_of(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        if cell.ctype == xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
                day = moment if cell.value % 1 else moment.date()
                return moment.time() if 0 <= cell.value < 1 else day
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for worksheet in book.sheets():
        rows = (map(value_of, row) for row in worksheet.get_rows())
        yield worksheet.name, not worksheet.visibility, rows


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def main(kind: str, most_cells: int) -> int:
    _limit_memory()
    worksheets = []
    cells = characters = 0
    try:
        for name, is_visible, rows in (_ods if kind == "ods" else _xls)(sys.stdin.buffer.read()):
            filled = []
            for row, values in enumerate(rows, 1):
                if found := [(c, value) for c, value in enumerate(values, 1) if value != ""]:
                    filled.append((row, found))
                    cells += len(found)
                    characters += sum(len(str(value)) for _column, value in found)
                if cells > most_cells or characters > OUTPUT_CHARACTERS:
                    return TOO_LARGE
            worksheets.append((name, is_visible, filled))
    except MemoryError:
        return TOO_LARGE
    except BaseException:  # a panic in calamine is not an Exception
        return DAMAGED
    json.dump(worksheets, sys.stdout, default=str)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2])))
