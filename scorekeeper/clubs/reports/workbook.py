"""A board as xlsx: the grid, and a worksheet with the parts of every night's score."""

from collections.abc import Iterable, Iterator
from datetime import date
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from scorekeeper.ranking import NightScore

from ..results.choices import BoardChoice
from ..results.leaderboards import Order
from .grid import BoardGrid, grid_of

MOST_NIGHTS = 1_000
BOLD, STRUCK = Font(bold=True), Font(strike=True, color="808080")
NAME_WIDTH, FIGURE_WIDTH = 24, 13


def _cell(worksheet: Any, value: Any, font: Font | None = None) -> Any:
    cell = WriteOnlyCell(worksheet, value)
    if isinstance(value, str):
        # openpyxl would store "=1+1" as a formula and "#N/A" as an error.
        cell.data_type = "s"
    elif isinstance(value, date):
        cell.number_format = "yyyy-mm-dd"
    if font:
        cell.font = font
    return cell


def _line(worksheet: Any, values: Iterable[Any], font: Font | None = None) -> list[Any]:
    return [_cell(worksheet, value, font) for value in values]


def _night(worksheet: Any, night: NightScore | None) -> Any:
    if night is None or not (night.is_dropped or night.has_joker):
        return night and night.total
    cell = _cell(worksheet, night.total, STRUCK if night.is_dropped else None)
    if night.has_joker:
        cell.number_format = 'General" J"'
    return cell


def _grid_lines(worksheet: Any, grid: BoardGrid) -> Iterator[list[Any]]:
    """The rows of one leaderboard. The oldest night is first, as is usual in a spreadsheet."""
    if grid.title:
        yield _line(worksheet, [grid.title], BOLD)
    earlier = [_("Earlier")] * grid.has_earlier
    yield _line(worksheet, [_("Place"), _("Name"), _("Points"), *earlier, *grid.nights[::-1]], BOLD)
    for row in grid.rows:
        yield [
            row.of.rank,
            _cell(worksheet, row.of.member.name),
            _cell(worksheet, row.of.score, BOLD),
            *[row.earlier] * grid.has_earlier,
            *(_night(worksheet, night) for night in row.cells[::-1]),
        ]
    yield _line(worksheet, [grid.explanation])
    yield []


def _part_lines(worksheet: Any, grid: BoardGrid) -> Iterator[list[Any]]:
    headings = [_("Date"), _("Name"), _("Place"), _("Attending"), _("Place points"), _("Joker")]
    headings += [_("Share of the points"), _("Bonus"), _("Night's score"), _("Counted")]
    yield _line(worksheet, headings, BOLD)
    for number, day in reversed(list(enumerate(grid.nights))):
        for row in grid.rows:
            if night := row.cells[number]:
                places = ", ".join(str(placing.place) for placing in night.placings)
                yield [
                    *_line(worksheet, [day, row.of.member.name, places]),
                    night.attendance,
                    night.place_points,
                    night.place_points if night.has_joker else 0,
                    night.share,
                    night.bonus,
                    night.total,
                    0 if night.is_dropped else night.total,
                ]


def _worksheet(workbook: Workbook, title: str, columns: int, frozen: str) -> Any:
    worksheet = workbook.create_sheet(title)
    for column in range(1, columns + 1):
        width = NAME_WIDTH if column == 2 else FIGURE_WIDTH
        worksheet.column_dimensions[get_column_letter(column)].width = width
    worksheet.freeze_panes = frozen
    return worksheet


def board_xlsx(choice: BoardChoice) -> bytes:
    grids = [grid_of(choice, board, MOST_NIGHTS) for board in choice.boards]
    workbook = Workbook(write_only=True)
    columns = 4 + max((len(grid.nights) for grid in grids), default=0)
    worksheet = _worksheet(workbook, _("Leaderboard"), columns, "D3")
    worksheet.append(_line(worksheet, [f"{choice.club} · {choice.season}"], BOLD))
    for grid in grids:
        for line in _grid_lines(worksheet, grid):
            worksheet.append(line)
    if grids and choice.order is Order.PLACES:
        worksheet = _worksheet(workbook, _("Nights"), 10, "C2")
        for line in _part_lines(worksheet, grids[0]):
            worksheet.append(line)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()
