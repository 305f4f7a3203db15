"""A small spreadsheet in each layout. It is shown as an example and offered as a template."""

import io
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from .answers import LAYOUTS

Cell = str | int | date

_FIRST, _SECOND = date(2025, 1, 10), date(2025, 1, 17)
_COLUMN_WIDTH = 13


@dataclass(frozen=True)
class Example:
    layout: str
    rows: list[list[Cell]]

    @property
    def label(self) -> str:
        return str(LAYOUTS[self.layout])

    @property
    def texts(self) -> list[list[str]]:
        return [[f"{c:%d/%m/%y}" if isinstance(c, date) else str(c) for c in r] for r in self.rows]

    def as_xlsx(self) -> bytes:
        workbook = Workbook()
        worksheet = workbook.worksheets[0]
        for row in self.rows:
            worksheet.append(row)
        for column, cell in enumerate(worksheet[1], start=1):
            cell.font = Font(bold=True)
            worksheet.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTH
        workbook.save(file := io.BytesIO())
        return file.getvalue()


def examples() -> list[Example]:
    return [
        Example(
            "columns",
            [
                [_("Date"), _("Hand"), "Gino", "Lucia", "Piero"],
                [_FIRST, 1, 2, -1, -1],
                [_FIRST, 2, -1, 2, -1],
                [_FIRST, _("Total"), 1, 1, -2],
            ],
        ),
        Example(
            "rows",
            [[_("Name"), _FIRST, _SECOND], ["Gino", 7, -3], ["Lucia", -2, 5], ["Piero", -5, -2]],
        ),
        Example(
            "long",
            [
                [_("Date"), _("Name"), _("Points")],
                [_FIRST, "Gino", 7],
                [_FIRST, "Lucia", -7],
                [_SECOND, "Gino", -3],
                [_SECOND, "Piero", 3],
            ],
        ),
    ]
