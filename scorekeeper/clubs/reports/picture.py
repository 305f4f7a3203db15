"""A board as a picture for the group chat: everybody's score, and the last few nights."""

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day, short_day
from scorekeeper.common.numbers import score
from scorekeeper.play.reports import image_layout
from scorekeeper.play.reports.fonts import fitted, font, legible
from scorekeeper.play.reports.image_layout import (
    FAINT,
    INK,
    LEFT,
    MARGIN,
    RIGHT,
    SIGNS,
    WIDTH,
    Block,
)
from scorekeeper.ranking import NightScore

from ..results.choices import BoardChoice
from .grid import Grid, GridRow, grid_of

MOST_NIGHTS, MOST_PEOPLE = 4, 60
COLUMN, SCORE_COLUMN, ROW = 100, 136, 68


def _heading(choice: BoardChoice) -> Block:
    room, large, small = WIDTH - 2 * MARGIN, font(64, "Bold"), font(36)
    block = Block(200, image_layout.FELT)
    name = legible(choice.club.name) or _("Leaderboard")
    block.write(WIDTH // 2, 76, fitted(name, large, room), large, image_layout.GOLD, "mm")
    facts = [legible(choice.season.name), choice.order_name, day(choice.today)]
    text = fitted(" · ".join(filter(None, facts)), small, room)
    block.write(WIDTH // 2, 146, text, small, image_layout.ON_FELT, "mm")
    return block


def _edges(grid: Grid) -> list[int]:
    """Where the score ends, and then each night."""
    count = len(grid.nights) + grid.has_earlier
    return [RIGHT - COLUMN * (count - number) for number in range(count + 1)]


def _figure(block: Block, x: int, text: str, size: int, weight: str, ink: str, room: int) -> float:
    """Smaller rather than cut short. Returns its width."""
    while size > 14 and font(size, weight).getlength(text) > room:
        size -= 4
    block.write(x, ROW // 2, text, font(size, weight), ink, "rm")
    return font(size, weight).getlength(text)


def _labels(grid: Grid) -> Block:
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


def _row(grid: Grid, row: GridRow) -> Block:
    block, bold = (
        Block(ROW, image_layout.GLOW if row.of.rank == 1 else image_layout.CARD),
        font(36, "Bold"),
    )
    total, *nights = _edges(grid)
    block.write(LEFT + 10, ROW // 2, str(row.of.rank or "–"), font(32), FAINT, "mm")
    room = total - SCORE_COLUMN - LEFT - 48 - (56 if row.of.movement else 0)
    name = row.of.member.name if bold.getlength(row.of.member.name) <= room else row.short_name
    name = fitted(legible(name) or "?", bold, room)
    block.write(LEFT + 48, ROW // 2, name, bold)
    if row.of.movement:
        _movement(block, LEFT + 58 + bold.getlength(name), row.of.movement)
    _figure(block, total, score(row.of.score, sign=grid.is_signed), 40, "Bold", INK, SCORE_COLUMN)
    for x, night in zip(nights, row.cells, strict=False):
        _night(block, x, night, grid.is_signed)
    if grid.has_earlier:
        text = score(row.earlier, sign=grid.is_signed)
        _figure(block, nights[-1], text, 32, "Regular", INK, COLUMN - 12)
    return block


def draw_board(choice: BoardChoice) -> bytes:
    parts = [_heading(choice)]
    for board in choice.boards:
        # A column of earlier nights that held just one would only hide its date.
        grid = grid_of(choice, board, MOST_NIGHTS + (len(board.nights) == MOST_NIGHTS + 1))
        rows = [_row(grid, row) for row in grid.rows[:MOST_PEOPLE]]
        parts += [image_layout.words(grid.title, "Bold"), image_layout.card([_labels(grid), *rows])]
        if more := len(grid.rows) - len(rows):
            parts.append(image_layout.words(_("Further people: %(count)d") % {"count": more}))
        parts.append(image_layout.words(grid.explanation))
    if not choice.boards:
        parts.append(image_layout.words(_("No member has a result here yet.")))
    return image_layout.as_png([*parts, Block(MARGIN // 2)])
