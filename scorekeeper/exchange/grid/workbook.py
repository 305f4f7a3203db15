"""The worksheets of an xlsx file."""

import io
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from openpyxl.reader.excel import ExcelReader

from . import limits
from .archive import GuardedArchive
from .lines import Line, Worksheet, cell_text, collect_lines, too_many_cells

# openpyxl pads rows with empty cells and gaps with empty rows, and walking those takes time too.
_MAX_STEPS = 10 * limits.MAX_FILLED_CELLS


def xlsx_worksheets(data: bytes, archive: GuardedArchive) -> list[Worksheet]:
    book = _Workbook(data, archive)
    return [
        Worksheet(name, worksheet.sheet_state == "visible", partial(book.lines, name))
        for name, worksheet in book.results.items()
    ]


class _CellReader(ExcelReader):
    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """Skips charts. They hold no scores, and loading one would decode its images."""

    def read_workbook(self) -> None:
        """Skips named ranges, which openpyxl parses with regular expressions that backtrack."""
        super().read_workbook()
        parser: Any = self.parser
        parser.defined_names.definedName = []


class _Workbook:
    def __init__(self, data: bytes, archive: GuardedArchive) -> None:
        self._data = data
        self._archive = archive
        self._steps = 0
        self.results = self._load(results=True)

    def lines(self, name: str) -> list[Line]:
        rows = self._rows(self.results[name])
        if not self._archive.has_formulas:
            return collect_lines([cell_text(cell.value) for cell in row] for row in rows)
        # A formula that was never calculated must not pass for a blank cell.
        return collect_lines(
            list(map(_result_or_formula, row, sources))
            for row, sources in zip(rows, self._rows(self._formulas[name]), strict=True)
        )

    @cached_property
    def _formulas(self) -> dict[str, Any]:
        return self._load(results=False)

    def _load(self, *, results: bool) -> dict[str, Any]:
        file = io.BytesIO(self._data)
        reader = _CellReader(file, read_only=True, data_only=results, keep_links=False)
        reader.archive.close()
        reader.archive = self._archive
        reader.read()
        return {worksheet.title: worksheet for worksheet in reader.wb.worksheets}

    def _rows(self, worksheet: Any) -> Iterator[Any]:
        worksheet.reset_dimensions()  # the size that it declares may be too small, or huge
        for row in worksheet.iter_rows():
            self._steps += 1 + len(row)
            if self._steps > _MAX_STEPS:
                raise too_many_cells()
            yield row


def _result_or_formula(result: Any, source: Any) -> str:
    if result.value is None and source.data_type == "f" and result.data_type != "str":
        return source.value if isinstance(source.value, str) else "="
    return cell_text(result.value)
