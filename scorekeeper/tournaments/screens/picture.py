"""The standings as a picture for the group chat."""

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day
from scorekeeper.play.reports import image_layout
from scorekeeper.play.reports.fonts import fitted, font, legible
from scorekeeper.play.reports.image_layout import FAINT, LEFT, MARGIN, RIGHT, SIGNS, WIDTH, Block

from ..models import Tournament
from ..state import State
from .standings import Row, rows_of
from .wording import entrant_count, headline, ranking_in_words

MOST_PEOPLE, ROW, FIGURE_COLUMN = 60, 68, 150


def _heading(tournament: Tournament, state: State) -> Block:
    room, block = WIDTH - 2 * MARGIN, Block(270, image_layout.FELT)
    started_at = state.started[0].started_at if state.started else None
    facts = [tournament.game.name, day(started_at or tournament.created_at)]
    lines = [
        (64, legible(tournament.title) or _("Tournament"), font(44, "Bold"), image_layout.ON_FELT),
        (138, legible(headline(state)), font(68, "Bold"), image_layout.GOLD),
        (
            212,
            " · ".join([*facts, entrant_count(len(state.people))]),
            font(32),
            image_layout.ON_FELT,
        ),
    ]
    for y, text, face, ink in lines:
        block.write(WIDTH // 2, y, fitted(text, face, room), face, ink, "mm")
    return block


def _row(row: Row) -> Block:
    block, bold = (
        Block(ROW, image_layout.GLOW if row.place == 1 else image_layout.CARD),
        font(36, "Bold"),
    )
    block.write(LEFT + 16, ROW // 2, str(row.place or "–"), font(32), FAINT, "mm")
    edge = RIGHT - max(FIGURE_COLUMN, bold.getlength(row.figure) + 24)
    block.write(RIGHT, ROW // 2, row.figure, bold, anchor="rm")
    block.write(edge, ROW // 2, row.prize, bold, SIGNS["+"], "rm")
    room = edge - bold.getlength(row.prize) - LEFT - 84
    block.write(LEFT + 60, ROW // 2, fitted(legible(row.name) or "?", bold, room), bold)
    return block


def draw_results(tournament: Tournament, state: State) -> bytes:
    rows, parts = rows_of(tournament, state), [_heading(tournament, state)]
    count = sum(row.is_finalist for row in state.standings)
    for listed in (rows[:count], rows[count:MOST_PEOPLE]):
        if listed:
            heading = listed[0].heading or _("Standings")
            parts += [image_layout.words(heading, "Bold"), image_layout.card([*map(_row, listed)])]
    if (more := len(rows) - MOST_PEOPLE) > 0:
        parts.append(image_layout.words(_("Further people: %(count)d") % {"count": more}))
    return image_layout.as_png(
        [*parts, image_layout.words(ranking_in_words(tournament)), Block(MARGIN // 2)]
    )
