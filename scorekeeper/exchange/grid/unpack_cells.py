"""A program that prints the cells of an xlsx, ods or xls file as JSON. `worksheets` runs it.

A workbook of 2 KB can cost its library gigabytes or hours, so it gets a process of its own, with
bounded memory and time. It imports nothing of ours, so that it starts quickly.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

MEMORY_BYTES = 512 * 1024 * 1024
MOST_BYTES, BYTES_A_CELL = 20 * 1024 * 1024, 50  # unpacked, and again as JSON
MOST_TAGS, LONGEST_NAME = 1_500_000, 100
DAMAGED, TOO_LARGE = 3, 4
# Neither openpyxl nor calamine says what is hidden.
_HIDES = re.compile(rb' hidden="(1|true)"| table:visibility="(collapse|filter)"')

# Its name, whether it is visible, whether it hides rows or columns, and its rows.
Worksheet = tuple[str, bool, bool, Iterable[Iterable[object]]]


def _xlsx(data: bytes) -> Iterator[Worksheet]:
    import openpyxl

    def value_of(result: Any, source: Any) -> object:
        """A formula that was never calculated must not pass for a blank cell."""
        if result.value is None and source.data_type == "f" and result.data_type != "str":
            return source.value if isinstance(source.value, str) else "="
        return result.value

    # Nothing here needs named ranges, and openpyxl fails on a broken one.
    data = _without(rb"(?s)<definedNames>.*</definedNames>", data)
    books = [openpyxl.load_workbook(BytesIO(data), True, data_only=b) for b in (True, False)]
    for results, sources in zip(*(book.worksheets for book in books), strict=True):
        results.reset_dimensions()  # the size that it declares may be too small, or huge
        sources.reset_dimensions()
        rows = (map(value_of, *row) for row in zip(results.rows, sources.rows, strict=True))
        hides = bool(_HIDES.search(results._get_source().read()))
        yield results.title, results.sheet_state == "visible", hides, rows


def _without(pattern: bytes, data: bytes) -> bytes:
    with ZipFile(BytesIO(data)) as old, ZipFile(file := BytesIO(), "w") as new:
        for part in old.infolist():
            new.writestr(part.filename, re.sub(pattern, b"", old.open(part).read(part.file_size)))
    if file.getvalue().count(b"<") > MOST_TAGS:
        raise MemoryError
    return file.getvalue()


def _ods(data: bytes) -> Iterator[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    # Otherwise calamine reads an error such as #REF! as a blank, which means "sat out".
    data = _without(rb'(office:string-value="" )?calcext:value-type="error"', data)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    parts = ZipFile(BytesIO(data)).read("content.xml").split(b"</table:table>")
    for index, each in enumerate(book.sheets_metadata):
        rows = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
        hides = any(map(_HIDES.search, parts[index : index + 1]))
        yield each.name, each.visible == SheetVisibleEnum.Visible, hides, rows


def _xls(data: bytes) -> Iterator[Worksheet]:
    import xlrd

    options = {"logfile": sys.stderr, "ragged_rows": True, "formatting_info": True}
    book = xlrd.open_workbook(file_contents=data, **options)

    def value_of(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        if cell.ctype == xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
                return moment.time() if 0 <= cell.value < 1 else moment
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for each in book.sheets():
        hides = any(i.hidden for i in (*each.rowinfo_map.values(), *each.colinfo_map.values()))
        yield each.name, not each.visibility, hides, (map(value_of, row) for row in each)


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    parts = ZipFile(BytesIO(data)).infolist() if data.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > MOST_BYTES:
        raise MemoryError
    is_ods = any(part.filename == "content.xml" for part in parts)
    return (_ods if is_ods else _xlsx if parts else _xls)(data)


def _text(value: object) -> str:
    """What a CSV file would hold."""
    if isinstance(value, float):
        # Nine places drop binary noise, and keep 1.125 from looking like grouped thousands.
        text = f"{value:.9f}".rstrip("0").rstrip(".")
        return text + "0" if len(text.partition(".")[2]) == 3 else text
    is_day = isinstance(value, datetime) and value.time() == time.min
    return str(value)[:10] if is_day else str(value)


def main() -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    worksheets, size = [], 0
    try:
        for name, *facts, rows in _worksheets(sys.stdin.buffer.read()):
            filled = []
            for row, values in enumerate(rows, 1):
                if cells := [(c, _text(v)) for c, v in enumerate(values, 1) if v not in (None, "")]:
                    filled.append((row, cells))
                    size += sum(BYTES_A_CELL + len(text) for _column, text in cells)
                if size > MOST_BYTES:
                    return TOO_LARGE
            worksheets.append((name[:LONGEST_NAME], *facts, filled))
    except MemoryError:
        return TOO_LARGE
    except BaseException:  # a panic in calamine is not an Exception
        return DAMAGED
    json.dump(worksheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())
