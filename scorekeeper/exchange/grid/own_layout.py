"""Recognises our own exports. Their columns are known, so a player may be called "Total"."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import words
from .columns import Columns
from .lines import Line
from .values import is_number

MARK = "Scorekeeper"
COUNTER_HEADING = "#"
_TEXT_COLUMNS = 2  # the result in words, and the note


@dataclass(frozen=True)
class OwnLayout:
    header: int
    columns: Columns
    game: str


def find_own_layout(lines: Sequence[Line]) -> OwnLayout | None:
    """An export starts with `MARK`, the variant and the date, then any title, then the header."""
    if lines[0].cells.get(1) != MARK:
        return None
    for place, line in enumerate(lines[1:3], start=1):
        if line.cells.get(1) == COUNTER_HEADING and len(line.cells) > 2:
            players = _players(line, lines[place + 1 :])
            return OwnLayout(place, Columns(players, counter=1), lines[0].cells.get(2, ""))
    return None


def _players(header: Line, body: Sequence[Line]) -> dict[int, str]:
    players = {column: name for column, name in header.cells.items() if column > 1}
    # Somebody may have deleted the text columns, or added a player after them.
    scored = {column for line in body for column, text in line.cells.items() if is_number(text)}
    texts = [c for c, name in players.items() if words.is_heading(name) or c not in scored]
    for column in texts[-_TEXT_COLUMNS:]:
        del players[column]
    return players
