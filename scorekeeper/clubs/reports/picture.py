"""A board as a picture for the group chat: everybody's score, and the last few nights."""

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day, short_day
from scorekeeper.common.numbers import score
from scorekeeper.play.reports import image_layout
from scorekeeper.play.reports.fonts import font, legible
from scorekeeper.play.reports.image_layout import (
    FAINT,
    INK,
    LEFT,
    MOST_PEOPLE,
    RIGHT,
    SIGNS,
    Block,
)
from scorekeeper.ranking import NightScore

from ..results.choices import BoardChoice
from .grid import BoardGrid, BoardRow, grid_of

MOST_NIGHTS = 4
COLUMN, SCORE_COLUMN, ROW = 100, 136, 68


def _edges(grid: BoardGrid) -> list[int]:
    """The right edge of the score's column, and then of each night's."""
    count = len(grid.nights) + grid.has_earlier
    return [RIGHT - COLUMN * (count - number) for number in range(count + 1)]


def _figure(block: Block, x: int, text: str, size: int, weight: str, ink: str, room: int) -> float:
    """Draws a number, shrinking it to fit in `room`. Returns its width."""
    while size > 14 and font(size, weight).getlength(text) > room:
        size -= 4
    block.figure(x, text, size, weight, ink)
    return font(size, weight).getlength(text)


def _labels(grid: BoardGrid) -> Block:
    block = Block(ROW, image_layout.CARD)
    days = [f"{short_day(n)} {n:%y}" if grid.spans_years else short_day(n) for n in grid.nights]
    labels = [_("Points"), *days, *[_("Earlier")] * grid.has_earlier]
    for x, label in zip(_edges(grid), labels, strict=True):
        _figure(block, x, label, 28, "Bold", FAINT, COLUMN - 8)
    return block


def _night(block: Block, x: int, night: NightScore | None, is_signed: bool) -> None:
    text = score(night.total, sign=is_signed) if night else "–"
    ink = FAINT if night is None or night.is_dropped else INK
    width = _figure(block, x, text, 32, "Regular", ink, COLUMN - 24)
    if night and night.is_dropped:
        block.pen.line((x - width - 3, ROW // 2 + 1, x + 3, ROW // 2 + 1), FAINT, 3)
    if night and night.has_joker:
        block.write(x + 3, ROW // 2 - 12, "J", font(24, "Bold"), SIGNS["−"])


def _movement(block: Block, x: float, movement: int) -> None:
    ink, tip = (SIGNS["+"], -8) if movement > 0 else (SIGNS["−"], 8)
    middle = ROW // 2 + 1
    block.pen.polygon([(x, middle - tip), (x + 18, middle - tip), (x + 9, middle + tip)], ink)
    block.write(x + 22, ROW // 2, str(abs(movement)), font(24, "Bold"), ink)


def _row(grid: BoardGrid, row: BoardRow) -> Block:
    (total, *nights), bold = _edges(grid), font(36, "Bold")
    room = total - SCORE_COLUMN - LEFT - 48 - (56 if row.of.movement else 0)
    name = row.of.member.name if bold.getlength(row.of.member.name) <= room else row.short_name
    span = (LEFT + 48, LEFT + 48 + room)
    block = image_layout.ranked_row(row.of.rank, name, span, is_leader=row.of.rank == 1)
    if row.of.movement:
        _movement(block, LEFT + 58 + min(room, bold.getlength(legible(name))), row.of.movement)
    _figure(block, total, score(row.of.score, sign=grid.is_signed), 40, "Bold", INK, SCORE_COLUMN)
    for x, night in zip(nights, row.cells, strict=False):
        _night(block, x, night, grid.is_signed)
    if grid.has_earlier:
        text = score(row.earlier, sign=grid.is_signed)
        _figure(block, nights[-1], text, 32, "Regular", INK, COLUMN - 12)
    return block


def draw_board(choice: BoardChoice) -> bytes:
    name, facts = legible(choice.club.name), f"{choice.order_name} · {day(choice.today)}"
    parts = [image_layout.heading(legible(choice.season.name), name or _("Leaderboard"), facts)]
    for board in choice.boards:
        # If only one night would go in the "Earlier" column, it gets its own column instead.
        grid = grid_of(choice, board, MOST_NIGHTS + (len(board.nights) == MOST_NIGHTS + 1))
        rows = [_row(grid, row) for row in grid.rows[:MOST_PEOPLE]]
        parts += [image_layout.words(grid.title, "Bold"), image_layout.card([_labels(grid), *rows])]
        parts += image_layout.further_people(len(grid.rows) - MOST_PEOPLE)
        parts.append(image_layout.words(grid.explanation))
    if not choice.boards:
        parts.append(image_layout.words(_("No member has a result here yet.")))
    return image_layout.as_png(parts)
