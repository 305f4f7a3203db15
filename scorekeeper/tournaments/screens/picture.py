"""The standings as a picture for the group chat."""

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day
from scorekeeper.play.reports import strips
from scorekeeper.play.reports.lettering import fitted, font, legible
from scorekeeper.play.reports.strips import FAINT, LEFT, MARGIN, RIGHT, SIGNS, WIDTH, Strip

from ..models import Tournament
from ..state import State
from .standings import Row, rows_of
from .wording import entrant_count, headline, ranking_in_words

MOST_PEOPLE, ROW, FIGURE_COLUMN = 60, 68, 150


def _heading(tournament: Tournament, state: State) -> Strip:
    room, strip = WIDTH - 2 * MARGIN, Strip(270, strips.FELT)
    started_at = state.started[0].started_at if state.started else None
    facts = [tournament.game.name, day(started_at or tournament.created_at)]
    lines = [
        (64, legible(tournament.title) or _("Tournament"), font(44, "Bold"), strips.ON_FELT),
        (138, legible(headline(state)), font(68, "Bold"), strips.GOLD),
        (212, " · ".join([*facts, entrant_count(len(state.people))]), font(32), strips.ON_FELT),
    ]
    for y, text, face, ink in lines:
        strip.write(WIDTH // 2, y, fitted(text, face, room), face, ink, "mm")
    return strip


def _row(row: Row) -> Strip:
    strip, bold = Strip(ROW, strips.GLOW if row.place == 1 else strips.CARD), font(36, "Bold")
    strip.write(LEFT + 16, ROW // 2, str(row.place or "–"), font(32), FAINT, "mm")
    edge = RIGHT - max(FIGURE_COLUMN, bold.getlength(row.figure) + 24)
    strip.write(RIGHT, ROW // 2, row.figure, bold, anchor="rm")
    strip.write(edge, ROW // 2, row.prize, bold, SIGNS["+"], "rm")
    room = edge - bold.getlength(row.prize) - LEFT - 84
    strip.write(LEFT + 60, ROW // 2, fitted(legible(row.name) or "?", bold, room), bold)
    return strip


def draw_results(tournament: Tournament, state: State) -> bytes:
    rows, parts = rows_of(tournament, state), [_heading(tournament, state)]
    count = sum(row.is_finalist for row in state.standings)
    for listed in (rows[:count], rows[count:MOST_PEOPLE]):
        if listed:
            heading = listed[0].heading or _("Standings")
            parts += [strips.words(heading, "Bold"), strips.card([*map(_row, listed)])]
    if (more := len(rows) - MOST_PEOPLE) > 0:
        parts.append(strips.words(_("Further people: %(count)d") % {"count": more}))
    return strips.as_png([*parts, strips.words(ranking_in_words(tournament)), Strip(MARGIN // 2)])
