"""Reads cells into scores, as the mapping says. What does not fit is a question."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorekeeper.common.names import letters_only

from .dates import DateReader, looks_like_date_or_time
from .limits import MAX_FILLED_ROWS, exceeded
from .lines import Line
from .records import GridRow, Place, excerpt
from .report import Block, Choice, Report
from .values import is_absent, is_number, read_score
from .words import kind_of, number_in, series_of

_SUBTOTALS_LOOKED_BACK = 60


@dataclass
class Entry(GridRow):
    """One hand, result or total. Its `payouts` are the numbers as they are written."""

    is_total: bool = False
    may_restart: bool = False  # running totals could start from zero here
    is_called_a_hand: bool = False
    cells: dict[str, Place] = field(default_factory=dict)  # of a total


class Labels(NamedTuple):
    """What the rows above, and a row's own labels, say of its scores."""

    section: int = 0  # counts the headers and label rows so far
    date: datetime.date | None = None
    table: str = ""
    hand: tuple[str, ...] = ()  # the game's number before the hand's


Rows = list[tuple[Labels, Line]]


class EntryReader:
    """Reads the blocks of one file in order. A part is a list of entries that share totals."""

    def __init__(self, report: Report, dates: DateReader) -> None:
        self.report, self.dates = report, dates
        self.parts: list[list[Entry]] = []
        self.names: dict[str, str] = {}  # by case-folded spelling
        self.date: datetime.date | None = None
        self._first_alike: dict[str, str] = {}

    def read(self, block: Block) -> None:
        self.block = block
        self._scores = block.having("person", "score", "total")
        self._hands = sorted(block.having("hand"), key=lambda c: self._kind(c) == "hand")
        if block.has_names_above:
            self.parts.append(self._under_names())
        elif len(self._scores) == 1 and not looks_like_date_or_time(block.heading(*self._scores)):
            groups = self._groups(is_list=True)
            self.parts.append([self._beside_names(rows, *self._scores) for rows in groups])
        else:
            groups = self._groups(is_list=False)
            if len(groups) * len(self._scores) > 2 * MAX_FILLED_ROWS:
                raise exceeded("too_many_cells")
            self.parts += [self._across(rows) for rows in groups]

    def _kind(self, column: int) -> str | None:
        return kind_of(self.block.heading(column))

    def _rows(self) -> Iterator[tuple[Labels, Line]]:
        """The rows of scores and totals. A date, table or hand's number holds until the next."""
        block, labels = self.block, Labels(hand=("",) * len(self._hands))
        dates, tables = block.having("date"), block.having("table")
        for line in block.body:
            role, caption = block.rows[line.row], line.text
            if role == "label":
                if series_of(caption) == "table":
                    labels = labels._replace(table=caption)
                else:
                    self.date = self.dates.find(caption) or self._date_in(line, min(line.cells))
            if role == "label" or (role == "header" and not dates):
                labels = labels._replace(section=labels.section + 1)
            for column in dates if role in ("scores", "skip") else ():
                # The date of a skipped row still holds for the rows under it.
                if role == "scores" or self.dates.read_cell(line.cells.get(column, "")):
                    self.date = self._date_in(line, column) or self.date
            if role == "scores":
                hand = tuple(map(line.cells.get, self._hands, labels.hand))
                table = "".join(line.cells.get(column, "") for column in tables) or labels.table
                labels = Labels(labels.section, self.date, table, hand)
            if role in ("scores", "total"):
                yield labels, line

    def _date_in(self, line: Line, column: int) -> datetime.date | None:
        text, place = line.cells.get(column, ""), self.block.at(line.row, column)
        if is_absent(text):
            if not self.date and line.numbers and self.block.cells(column):
                # One question serves all the rows up to the first date.
                self.date = datetime.date.min
                self._ask("no_date", _("These scores have no date."), place)
            return None
        if not (date := self.dates.read_cell(text)):
            self.date = datetime.date.min
            self._ask("not_a_date", _("“%(text)s” is not a date.") % {"text": excerpt(text)}, place)
        return date

    def _ask(self, code: str, text: str, place: Place, *first: Choice) -> None:
        """Asks about a cell. It can always be corrected, or left out with its row or column."""
        is_heading = place.row == self.block.header.row
        skip = self.block.key(place.column) if is_heading else f"row:{self.block.at(place.row)}"
        self.report.ask(code, text, *first, (f"cell:{place}", ""), (skip, "skip"), at=place)

    def _person(self, name: str, place: Place) -> str:
        """The person's name as it was first written. Only its letter case may differ unasked."""
        if (folded := name.casefold()) not in self.names:
            letters = name if self.report.is_export else letters_only(name)
            other = self._first_alike.setdefault(letters, name)
            said = self.report.answer(key := f"person:{name}", folded)
            if other != name and not said:
                text = _("Is “%(name)s” the same person as “%(other)s”?")
                text %= {"name": excerpt(name), "other": excerpt(other)}
                self.report.ask("alike", text, (key, other), (key, name), at=place)
            self.names[folded] = self.names.setdefault(said.casefold() or folded, said or name)
        if name != (known := self.names[folded]) and folded == known.casefold():
            remark = _("“%(name)s” was read as “%(other)s”.")
            self.report.remarks.append(remark % {"name": excerpt(name), "other": excerpt(known)})
        return known

    def _put(self, entry: Entry, name: str, line: Line, column: int) -> None:
        text, place = line.cells.get(column, ""), self.block.at(line.row, column)
        if is_absent(text) or (entry.is_total and text.startswith("=")):
            return
        if isinstance(score := read_score(text), int):
            entry.payouts[name] = entry.payouts.get(name, 0) + score
            entry.cells |= {name: place} if entry.is_total else {}
        elif is_number(text) or text.startswith("="):
            self._ask(*score, place)
        elif not self.report.answer(key := f"absent:{text}", text.casefold()):
            cause = _("%(name)s has “%(text)s”, which is not a number.")
            cause %= {"name": excerpt(name), "text": excerpt(text)}
            self._ask("not_a_number", cause, place, (key, "yes"))

    def _under_names(self) -> list[Entry]:
        block, people = self.block, dict[int, str]()
        for column, heading in block.header.cells.items():
            if column not in self._scores:
                self.date = self.dates.find(heading) or self.date
        seen = set()
        for column in self._scores:
            name, place = block.heading(column), block.at(block.header.row, column)
            if not name or name.casefold() in seen:
                text = _("This column needs a name of its own.")
                self._ask("duplicate_name", text, place)
            seen.add(name.casefold())
            people[column] = self._person(name, place)
        entries: list[Entry] = []
        last, last_row = Labels(-1), 0
        for labels, line in self._rows():
            number = line.cells.get(self._hands[-1], "") if self._hands else ""
            entry = Entry({}, block.at(line.row), labels.date, labels.table)
            entry.is_total = block.rows[line.row] == "total"
            entry.starts_again = number_in(number) == 1 if number else not entries
            entry.is_called_a_hand = bool(number) and self._kind(self._hands[-1]) == "hand"
            is_new_game = labels.hand[:-1] != last.hand[:-1]
            is_after_gap = not number and line.row > last_row + 1
            entry.may_restart = entry.starts_again or is_new_game or is_after_gap
            for column, name in people.items():
                self._put(entry, name, line, column)
            if entry.payouts:
                entries.append(entry)
                last, last_row = (last, last_row) if entry.is_total else (labels, line.row)
        return entries

    def _name_in(self, line: Line) -> str:
        place = self.block.at(line.row, self.block.having("names")[0])
        if not re.search(r"[^\d\s.,+/?·–−-]", name := self.block.name_in(line)):
            self._ask("missing_name", _("This row holds scores, but names nobody."), place)
            return str(place)
        return self._person(name, place)

    def _groups(self, *, is_list: bool) -> list[Rows]:
        """The rows that belong together. A name that repeats starts another group."""
        rows = [
            (labels, line)
            for labels, line in self._rows()
            if self.block.rows[line.row] == "scores"
            and not all(is_absent(line.cells.get(column, "")) for column in self._scores)
        ]
        names = {line.row: self._name_in(line) for _labels, line in rows}
        runs = [list(run) for _labels, run in groupby(rows, lambda row: row[0])]
        # Two tables on one date each have a hand 1. The order of the rows tells them apart,
        # unless they are sorted by person.
        is_in_order = all(len(run) > 1 for run in runs)
        groups: dict[tuple[int | Labels, int], Rows] = {}
        seen: Counter[tuple[object, str]] = Counter()
        for number, run in enumerate(runs):
            key = number if is_in_order and self._hands else run[0][0]
            for labels, line in run:
                groups.setdefault((key, seen[key, names[line.row]]), []).append((labels, line))
                seen[key, names[line.row]] += 1
        for (key, repeat), group in groups.items():
            # In a list, all the same people again are the next hand.
            if repeat and not (is_list and len(group) == len(groups[key, 0]) > 1):
                for labels, line in group:
                    self._ask_about_repeat(names[line.row], labels, line)
        return list(groups.values())

    def _ask_about_repeat(self, name: str, labels: Labels, line: Line) -> None:
        about = name.casefold(), str(labels.date), self.report.fingerprint
        if not self.report.answer(key := f"twice:{name}", *about):
            text = _("“%(name)s” is named a second time. For a namesake, change the name.")
            place = self.block.at(line.row, self.block.having("names")[0])
            self._ask("duplicate_name", text % {"name": excerpt(name)}, place, (key, "yes"))

    def _beside_names(self, rows: Rows, column: int) -> Entry:
        labels, first = rows[0]
        entry = Entry({}, self.block.at(first.row), labels.date, labels.table)
        entry.is_total = self.block.columns[column] == "total"
        entry.starts_again = entry.may_restart = number_in("".join(labels.hand[-1:])) == 1
        entry.is_called_a_hand = any(self._kind(c) != "date" for c in self._hands)
        for _labels, line in rows:
            self._put(entry, self._name_in(line), line, column)
        return entry

    def _across(self, rows: Rows) -> list[Entry]:
        """An entry for each column. A date above a heading also holds to its right."""
        block, entries = self.block, list[Entry]()
        date, over = rows[0][0].date, block.titles[-1].cells if block.titles else {}
        for column in self._scores:
            heading, entry = block.heading(column), self._beside_names(rows, column)
            if looks_like_date_or_time(heading):
                date = self._date_in(block.header, column)
            elif found := self.dates.read_cell(heading) or self.dates.find(over.get(column, "")):
                date = found
            entry.place, entry.date = block.at(column=column), date
            entry.starts_again = entry.may_restart = number_in(heading) == 1 or not entries
            entry.is_called_a_hand |= series_of(heading) == "hand"
            entries += [entry] * bool(entry.payouts)
        return entries


def in_one_list(parts: Sequence[Sequence[Entry]]) -> list[Entry]:
    """Totals at the top of a part cover all of it, so they go after it."""
    entries: list[Entry] = []
    for part in filter(None, ([each for each in part if each.payouts] for part in parts)):
        part[0].may_restart = True
        entries += [*part[1:], part[0]] if part[0].is_total else part
    for before, entry in pairwise(each for each in entries if not each.is_total):
        entry.may_restart |= (entry.date, entry.table) != (before.date, before.table)
    return entries


@dataclass
class Scores:
    rows: list[GridRow] = field(default_factory=list)
    right_totals: list[Place] = field(default_factory=list)
    wrong_totals: list[tuple[Entry, str, int]] = field(default_factory=list)  # whose, and the sum

    def check(self, entry: Entry, sums: Counter[str], starts: Sequence[Counter[str]]) -> None:
        def wrong_since(start: Counter[str]) -> list[str]:
            return [name for name, n in entry.payouts.items() if n != sums[name] - start[name]]

        start = min(starts, key=lambda each: len(wrong_since(each)))
        if wrong := wrong_since(start):
            self.wrong_totals.append((entry, wrong[0], sums[wrong[0]] - start[wrong[0]]))
        else:
            self.right_totals.append(entry.place)


def read_scores(entries: Sequence[Entry], restarts: Collection[Place] | None = None) -> Scores:
    """With `restarts`, the numbers are running totals that start from zero at those places."""
    scores = Scores()
    sums: Counter[str] = Counter()
    running: dict[str, int] = {}
    # A total adds up the scores since one of these moments: a header, a date or another total.
    starts = [Counter[str]()]
    for entry in entries:
        if entry.is_total:
            scores.check(entry, sums, [starts[0], *starts[-_SUBTOTALS_LOOKED_BACK:]])
        if entry.is_total or entry.may_restart:
            starts.append(sums.copy())
        if not entry.is_total:
            running = {} if restarts is None or entry.place in restarts else running
            paid = {name: number - running.get(name, 0) for name, number in entry.payouts.items()}
            running |= entry.payouts
            sums.update(paid)
            scores.rows += [GridRow(paid, entry.place, entry.date, entry.table, entry.starts_again)]
    return scores
