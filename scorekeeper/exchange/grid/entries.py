"""Turns the lines under the header into rows of numbers, and skips whatever else is there."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from . import words
from .columns import Columns
from .dates import DateReader, looks_like_date_or_time
from .lines import Line
from .records import excerpt
from .values import is_absent, is_number, read_score


@dataclass(frozen=True)
class Entry:
    """A row of numbers as written, before it is known whether they are payouts or totals."""

    row: int
    numbers: dict[str, int]
    columns: dict[str, int]
    date: datetime.date | None
    is_total: bool
    numbered: bool
    after_gap: bool
    starts_section: bool


def read_entries(
    body: Sequence[Line], columns: Columns, dates: DateReader
) -> tuple[list[Entry], list[str]]:
    """The rows of numbers, and remarks on the rest."""
    names = {name.casefold(): name for name in columns.players.values()}
    places = {name: column for column, name in columns.players.items()}
    entries: list[Entry] = []
    remarks = []
    date = None
    total_follows = past_total = False
    for line in body:
        cells = {name: line.cells.get(column, "") for name, column in places.items()}
        cells = {name: text for name, text in cells.items() if not is_absent(text)}
        labels = [text for column, text in line.cells.items() if column not in columns.players]
        counter = line.cells.get(columns.counter or 0, "")
        numbered = any(character.isdigit() for character in counter)
        if words.is_total_label(next(iter(line.cells.values()))):
            numbered = False  # A sum dragged along the row adds up the hand numbers too.
        # A note beside a numbered hand may well say "final".
        is_total = not numbered and (total_follows or any(map(words.is_total_label, labels)))
        total_follows = False
        has_numbers = any(map(is_number, cells.values()))

        if not has_numbers and (reordered := _repeated_header(line, columns, names)):
            places = reordered
            continue
        previous_date = entries[-1].date if entries else None
        if text := line.cells.get(columns.date or 0):
            if found := dates.read_cell(text):
                date = found
            elif has_numbers and not is_total and not is_absent(text):
                remark = _("Row %(row)d: “%(text)s” was not understood as a date.")
                remarks.append(remark % {"row": line.row, "text": excerpt(text)})
        if not cells and list(line.cells.values()) == [counter] and is_number(counter):
            continue
        caption = " ".join(line.cells.values())
        if not has_numbers and _is_caption(list(cells.values()), is_total):
            date = dates.find(caption) or date
            total_follows = len(line.cells) == 1 and words.is_total_label(caption)
            remarks.append(_skipped(line, caption))
            continue
        summary = any(map(words.is_summary_label, labels)) or (past_total and bool(counter))
        if summary and not numbered and not is_total:
            remarks.append(_skipped(line, caption))
            continue

        if is_total:
            cells = {name: text for name, text in cells.items() if not text.startswith("=")}
        numbers = {name: read_score(text, line.row, places[name]) for name, text in cells.items()}
        after_gap = bool(entries) and line.row > entries[-1].row + 1
        starts_section = after_gap or past_total or date != previous_date or counter == "1"
        entries.append(
            Entry(line.row, numbers, places, date, is_total, numbered, after_gap, starts_section)
        )
        past_total = is_total
    return entries, remarks


def _repeated_header(line: Line, columns: Columns, names: dict[str, str]) -> dict[str, int] | None:
    """Each player's column from here on: a later evening may seat them differently."""
    found = [
        (names.get(text.casefold(), ""), column)
        for column, text in line.cells.items()
        if column in columns.players
    ]
    places = dict(found)
    if "" in places or len(places) != len(found) or len(places) != len(names):
        return None
    return {name: places[name] for name in names.values()}


def _is_caption(texts: list[str], is_total: bool) -> bool:
    """Whether the text in the players' columns is a title or a note, not mistyped scores."""
    if texts and all(text.startswith("=") for text in texts):
        return is_total or all(text.upper().startswith("=SUM(") for text in texts)
    prose = [t for t in texts if not words.is_heading(t) and not looks_like_date_or_time(t)]
    return len({text.casefold() for text in prose}) <= 1


def _skipped(line: Line, text: str) -> str:
    remark = _("Row %(row)d (“%(text)s”) was skipped: it is not a hand.")
    return remark % {"row": line.row, "text": excerpt(text)}
