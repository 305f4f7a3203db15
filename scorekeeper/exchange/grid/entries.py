"""Turns the lines under the header into rows of numbers, and skips whatever else is there."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from . import words
from .columns import Columns
from .date_reader import DateReader
from .dates import is_total_of_a_period, looks_like_date_or_time
from .lines import Line
from .records import Place, excerpt
from .values import is_absent, is_number, read_score


@dataclass(frozen=True)
class Entry:
    """A row of numbers as written, before it is known whether they are payouts or totals."""

    place: Place
    numbers: dict[str, int]
    cells: dict[str, tuple[int, int]]  # the row and column of each
    date: datetime.date | None
    table: str = ""
    is_total: bool = False
    numbered: bool = False
    after_gap: bool = False
    starts_section: bool = False
    starts_again: bool = False
    is_called_a_hand: bool = False


def read_entries(
    body: Sequence[Line], columns: Columns, dates: DateReader, date: datetime.date | None
) -> tuple[list[Entry], list[str], datetime.date | None]:
    """Returns the rows of numbers, remarks about skipped rows, and the last date that was read."""
    names = {name.casefold(): name for name in columns.players.values()}
    places = {name: column for column, name in columns.players.items()}
    entries: list[Entry] = []
    remarks: list[str] = []
    table = ""
    total_follows = past_total = False
    for line in _without(columns.skipped, body):
        cells = {name: line.cells.get(column, "") for name, column in places.items()}
        cells = {name: text for name, text in cells.items() if not is_absent(text)}
        labels = [text for column, text in line.cells.items() if column not in columns.players]
        counter = line.cells.get(columns.counter or 0, "")
        numbered = any(character.isdigit() for character in counter)
        if words.is_total_label(next(iter(line.cells.values()))):
            numbered = False  # a SUM formula copied along the row also adds up the hand numbers
        # A note beside a numbered hand may well say "final".
        is_total = not numbered and (total_follows or any(map(words.is_total_label, labels)))
        # Before the first scores, a line like "Total 2024" is a balance carried over, not a total.
        if entries and labels and not is_number(counter) and is_total_of_a_period(labels[0]):
            numbered, is_total = False, True
        total_follows = False
        has_numbers = any(map(is_number, cells.values()))

        if not has_numbers and (reordered := _repeated_header(line, columns, names)):
            places, date = reordered, next(filter(None, map(dates.find, labels)), date)
            continue
        previous_date = entries[-1].date if entries else None
        day = line.cells.get(columns.date or 0, "")
        is_footer = past_total and (bool(counter) or (bool(day) and not any(map(str.isdigit, day))))
        # In a column of callers, "Max" is a player.
        unnamed = (label for label in labels if label.casefold() not in names)
        summary = is_footer or any(map(words.is_summary_label, unnamed))
        if has_numbers and not is_total and not summary:
            date = read_date(day, Place(line.row), dates, remarks) or date
        else:
            date = dates.read_cell(day) or date
        table = line.cells.get(columns.table or 0, table)
        if not cells and list(line.cells.values()) == [counter] and is_number(counter):
            continue
        caption = " ".join(line.cells.values())
        if not has_numbers and _is_caption(list(cells.values()), is_total):
            total_follows = len(line.cells) == 1 and words.is_total_label(caption)
            if found := dates.find(caption):
                date = found
            else:
                remarks.append(skipped_row(line, caption))
            continue
        if summary and not numbered and not is_total:
            remarks.append(skipped_row(line, caption))
            continue

        if is_total:
            cells = {name: text for name, text in cells.items() if not text.startswith("=")}
        after_gap = bool(entries) and line.row > entries[-1].place.row + 1
        entry = Entry(
            Place(line.row),
            {name: read_score(text, line.row, places[name]) for name, text in cells.items()},
            {name: (line.row, places[name]) for name in cells},
            date,
            table,
            is_total,
            numbered,
            after_gap,
            starts_section=past_total
            or date != previous_date
            or (counter == "1" if numbered else after_gap),
            starts_again=words.number_in(counter) == 1 if numbered else not entries,
            is_called_a_hand=numbered and columns.counts_hands,
        )
        entries.append(entry)
        past_total = is_total
    return entries, remarks, date


def read_date(
    text: str, place: Place, dates: DateReader, remarks: list[str]
) -> datetime.date | None:
    """Returns the date in a date column's cell. Adds a remark if it cannot be read."""
    if is_absent(text):
        return None
    if (date := dates.read_cell(text)) is None:
        remark = _("Row %(row)d: “%(text)s” was not understood as a date.")
        remarks.append(remark % {"row": place.row, "text": excerpt(text)})
        dates.unread.append((place, text))
    return date


def _without(skipped: set[int], body: Sequence[Line]) -> Iterator[Line]:
    for line in body:
        if cells := {column: text for column, text in line.cells.items() if column not in skipped}:
            yield Line(line.row, cells)


def _repeated_header(line: Line, columns: Columns, names: dict[str, str]) -> dict[str, int] | None:
    """If the line repeats the header, returns each player's column, which may have changed."""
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


def skipped_row(line: Line, text: str) -> str:
    remark = _("Row %(row)d (“%(text)s”) was skipped: it is not a hand.")
    return remark % {"row": line.row, "text": excerpt(text)}
