"""The standings, the groups and the bracket as a picture for the group chat."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from scorekeeper.common.formats import day
from scorekeeper.common.short_names import names_within
from scorekeeper.play.reports import image_layout
from scorekeeper.play.reports.fonts import fitted, font, legible
from scorekeeper.play.reports.image_layout import (
    CARD,
    FAINT,
    INK,
    LEFT,
    MARGIN,
    MOST_PEOPLE,
    RIGHT,
    RULE,
    SIGNS,
    WIDTH,
    Block,
)

from ..models import Tournament
from ..state import GroupState, RoundState, State
from .matches import Cell, Column, Section, sections_of, side_labels
from .standings import Row, rows_of
from .wording import entrant_count, headline, ranking_in_words

FIGURE_COLUMN = 150
NAME_COLUMN = 24  # letters
PRIZE_COLUMN = 360
ROUNDS_ACROSS, MOST_SECTIONS, MOST_GROUPS, MOST_SIDES = 3, 9, 16, 8
CELL_HEIGHT, CELL_STEP, GAP = 84, 104, 24


def _row(row: Row, short: str) -> Block:
    bold = font(36, "Bold")
    prize_end = RIGHT - max(FIGURE_COLUMN, bold.getlength(row.figure) + 24)
    prize = fitted(legible(row.prize), bold, PRIZE_COLUMN)
    span = (LEFT + 60, prize_end - bold.getlength(prize) - 24)
    name = row.name if bold.getlength(row.name) <= span[1] - span[0] else short
    block = image_layout.ranked_row(row.place, name, span, is_leader=row.place == 1)
    block.figure(RIGHT, row.figure, 36)
    block.figure(prize_end, prize, 36, ink=SIGNS["+"])
    return block


def _cell(block: Block, box: tuple[int, int, int], cell: Cell, labels: Mapping[str, str]) -> None:
    """`box` is the left edge, the right edge and the middle."""
    left, right, middle = box
    corners = (left, middle - CELL_HEIGHT // 2, right, middle + CELL_HEIGHT // 2)
    block.pen.rounded_rectangle(corners, 12, CARD, RULE, 2)
    for y, line in zip((middle - 19, middle + 19), cell.lines, strict=True):
        face = font(26, "Bold" if line.has_won else "Regular")
        name = fitted(legible(labels.get(line.name, line.name)) or "?", face, right - left - 54)
        block.write(left + 12, y, name, face, INK if line.who and not line.has_lost else FAINT)
        block.write(right - 12, y, "" if line.games is None else str(line.games), face, INK, "rm")


def _section(section: Section, labels: Mapping[str, str]) -> Block:
    height, top = CELL_STEP * len(section.columns[0].cells), 64
    block, step = Block(top + height), (WIDTH - 2 * MARGIN + GAP) // ROUNDS_ACROSS
    for index, column in enumerate(section.columns):
        left, share = MARGIN + index * step, height // len(column.cells)
        block.write(left + 4, top - 20, column.title, font(26, "Bold"), FAINT)
        for number, cell in enumerate(column.cells):
            middle = top + number * share + share // 2
            _cell(block, (left, left + step - GAP, middle), cell, labels)
            if index:
                ends = (middle - share // 4, middle + share // 4)
                for end in ends:
                    corners = [(left - GAP, end), (left - GAP // 2, end), (left - GAP // 2, middle)]
                    block.pen.line([*corners, (left, middle)], FAINT, 2)
    return block


def _group(state: State, group: GroupState, labels: Mapping[str, str]) -> list[Block]:
    rows = []
    for row in group.rows:
        name, span = labels[state.people[row.who].name], (LEFT + 60, RIGHT - 2 * FIGURE_COLUMN)
        rows.append(image_layout.ranked_row(row.place, name, span, is_leader=False))
        rows[-1].figure(RIGHT - FIGURE_COLUMN, f"{row.games_won}–{row.games_lost}", 30, "Regular")
        rows[-1].figure(RIGHT, str(row.won), 36)
    return [image_layout.words(str(group), "Bold"), image_layout.card(rows)]


def _stage(state: State, shown: RoundState, labels: Mapping[str, str]) -> list[Block]:
    """A larger field shows its first groups, or its later rounds."""
    blocks = [b for group in shown.groups[:MOST_GROUPS] for b in _group(state, group, labels)]
    sections = sections_of(state, shown, ROUNDS_ACROSS)
    for section in sections[-MOST_SECTIONS:]:
        blocks.append(_section(section, labels))
        if third := section.third_place:
            blocks.append(_section(Section([Column(str(third.match), [third])], None), labels))
    if len(shown.groups) > MOST_GROUPS or len(sections) > MOST_SECTIONS:
        blocks.append(image_layout.words(_("The rest is on the tournament's page.")))
    return blocks


def _standings(state: State, rows: list[Row], shorts: Mapping[str, str], most: int) -> list[Block]:
    blocks, finalists = [], sum(row.is_finalist for row in state.standings)
    for listed in filter(None, (rows[:finalists], rows[finalists:most])):
        blocks.append(image_layout.words(listed[0].heading or _("Standings"), "Bold"))
        blocks.append(image_layout.card([_row(row, shorts[row.name]) for row in listed]))
    return blocks


def draw_results(tournament: Tournament, state: State) -> bytes:
    started_at = state.started[0].started_at if state.started else tournament.starts_at
    date = day(started_at or tournament.created_at)
    facts = " · ".join([_(tournament.game.name), date, entrant_count(len(state.people))])
    title = legible(tournament.title) or _("Tournament")
    blocks = [image_layout.heading(title, legible(headline(state)), facts)]
    rows = rows_of(tournament, state)
    if tournament.has_sides:
        shorts = side_labels(state.people.values(), NAME_COLUMN - 4)
    else:
        shorts = names_within([row.name for row in rows], NAME_COLUMN)
    if tournament.has_sides and state.latest:
        blocks += _standings(state, rows, shorts, MOST_SIDES if state.has_ended else 0)
        blocks += _stage(state, state.latest, shorts)
    else:
        blocks += _standings(state, rows, shorts, MOST_PEOPLE)
        blocks += image_layout.further_people(len(rows) - MOST_PEOPLE)
    return image_layout.as_png([*blocks, image_layout.words(ranking_in_words(tournament))])
