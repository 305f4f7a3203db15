"""The cells of one xlsx worksheet, as the text that a CSV file would hold."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader

from . import limits
from .archive import GuardedArchive
from .delimited import unsupported_format
from .lines import Line, collect_lines, too_many_cells
from .records import GridError, excerpt

# openpyxl pads rows with empty cells and gaps with empty rows, and walking those takes time too.
_MAX_STEPS = 10 * limits.MAX_FILLED_CELLS


def read_workbook(data: bytes, sheet: str | None) -> list[Line]:
    try:
        with warnings.catch_warnings(), GuardedArchive(data) as archive:
            warnings.filterwarnings("ignore", module="openpyxl")
            if "[Content_Types].xml" not in archive.namelist():
                raise unsupported_format()
            return _Workbook(data, archive).lines(sheet)
    except GridError:
        raise
    except Exception as error:
        # openpyxl has no error of its own: damage surfaces as almost any built-in exception.
        if isinstance(error.__cause__, GridError):
            raise error.__cause__ from None
        cause = _("The xlsx file is damaged. Open it in a spreadsheet program and save it again.")
        raise GridError("damaged_file", cause) from error


class _CellReader(ExcelReader):
    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """Charts hold no scores, and loading one would decode its images."""


class _Workbook:
    def __init__(self, data: bytes, archive: GuardedArchive) -> None:
        self._data = data
        self._archive = archive
        self._steps = 0

    def lines(self, name: str | None) -> list[Line]:
        sheets = self._load(results=True)
        if name is None:
            name = self._only_filled(sheets)
        if name not in sheets:
            cause = _("The file has no sheet called “%(name)s”.") % {"name": excerpt(name)}
            raise GridError("unknown_sheet", cause, sheets=tuple(sheets))
        rows = self._rows(sheets[name])
        if not self._archive.has_formulas:
            return collect_lines([_text(cell.value) for cell in row] for row in rows)
        # A formula that was never calculated must not pass for a blank cell.
        formulas = self._rows(self._load(results=False)[name])
        return collect_lines(
            list(map(_result_or_formula, row, sources))
            for row, sources in zip(rows, formulas, strict=True)
        )

    def _load(self, *, results: bool) -> dict[str, Any]:
        file = io.BytesIO(self._data)
        reader = _CellReader(file, read_only=True, data_only=results, keep_links=False)
        reader.archive.close()
        reader.archive = self._archive
        reader.read()
        return {sheet.title: sheet for sheet in reader.wb.worksheets}

    def _only_filled(self, sheets: dict[str, Any]) -> str:
        filled = tuple(
            name
            for name, sheet in sheets.items()
            if sheet.sheet_state == "visible"
            and any(_text(cell.value).strip() for row in self._rows(sheet) for cell in row)
        )
        if len(filled) > 1:
            cause = _("The file has several sheets. Choose one of these: %(names)s.")
            cause %= {"names": ", ".join(map(excerpt, filled))}
            raise GridError("ambiguous_sheet", cause, sheets=filled)
        return next(iter(filled or sheets))

    def _rows(self, sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # The size that a sheet claims may be too small, or huge.
        for row in sheet.iter_rows():
            self._steps += 1 + len(row)
            if self._steps > _MAX_STEPS:
                raise too_many_cells()
            yield row


def _result_or_formula(result: Any, source: Any) -> str:
    if result.value is None and source.data_type == "f" and result.data_type != "str":
        return source.value if isinstance(source.value, str) else "="
    return _text(result.value)


def _text(value: object) -> str:
    if isinstance(value, float):
        # Nine places drop binary noise, and keep 1.125 from looking like grouped thousands.
        text = f"{value:.9f}".rstrip("0").rstrip(".")
        return text + "0" if len(text.partition(".")[2]) == 3 else text
    return "" if value is None else str(value)
