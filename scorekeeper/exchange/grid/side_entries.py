"""Groups cells into entries, in the layouts that have people's names down the side."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.translation import gettext as _

from . import words
from .date_reader import DateReader
from .dates import is_total_of_a_period, looks_like_date_or_time
from .entries import Entry, read_date, skipped_row
from .limits import MAX_FILLED_ROWS
from .lines import Line, too_many_cells
from .records import GridError, Place, Role, excerpt
from .values import is_absent, is_number, read_score, whole_number


@dataclass(frozen=True)
class Group:
    """What the people of one table, or of one of its hands, have in common."""

    block: int
    date: datetime.date | None
    table: str
    hand: str


@dataclass(frozen=True)
class Person:
    name: str
    line: Line
    group: Group
    header: Line


@dataclass
class SideReader:
    roles: Mapping[int, Role]
    dates: DateReader
    spellings: dict[str, str]
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._scores = sorted(column for column, role in self.roles.items() if role == "score")
        self._columns = {role: column for column, role in sorted(self.roles.items(), reverse=True)}
        self._names = sorted(column for column, role in self.roles.items() if role == "names")

    def entries(
        self, above: Sequence[Line], header: Line, body: Sequence[Line], date: datetime.date | None
    ) -> list[list[Entry]]:
        """The entries of each part that has totals of its own."""
        groups = _grouped(self._people(header, body, date))
        twice = _named_twice(groups)
        if len(self._scores) > 1 or self.dates.find(header.cells.get(self._scores[0], "")):
            for person in twice:
                cause = _("Two rows are called “%(name)s”. Give each player a different name.")
                cause %= {"name": excerpt(person.name)}
                raise GridError("duplicate_name", cause, person.line.row, self._names[0])
            if len(groups) * len(self._scores) > 2 * MAX_FILLED_ROWS:
                raise too_many_cells()
            over = above[-1].cells if above else {}
            return [self._across(people, over) for people in groups]
        for person in twice:
            remark = _("Row %(row)d names %(name)s a second time. Both scores count.")
            self.remarks.append(remark % {"row": person.line.row, "name": excerpt(person.name)})
        entries: list[Entry] = []
        for people in groups:
            entries += self._entry(people, self._scores[0], people[0].group.date, entries)
        return [entries]

    def _cell(self, line: Line, role: Role) -> str:
        if role == "names":
            return " ".join(line.cells[column] for column in self._names if column in line.cells)
        return line.cells.get(self._columns.get(role, 0), "")

    def _people(
        self, header: Line, body: Sequence[Line], date: datetime.date | None
    ) -> list[Person]:
        people: list[Person] = []
        block, table, hand = 0, "", ""
        sums: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for line in body:
            name, caption = self._cell(line, "names"), " ".join(line.cells.values())
            cells = [line.cells[column] for column in self._scores if column in line.cells]
            if self._is_a_header(line, header, cells):
                block, header = block + self._opens_block(line, header, people), line
                continue
            if not self._is_a_person(name):
                if not name and any(map(is_number, cells)):
                    self._check_is_a_sum(line, sums[block])
                if (found := self.dates.find(caption)) or words.is_table_label(caption):
                    block, date = block + 1, found or date
                elif list(line.cells) != [self._columns.get("hand")]:
                    self.remarks.append(skipped_row(line, caption))
                continue
            place = Place(line.row)
            date = read_date(self._cell(line, "date"), place, self.dates, self.remarks) or date
            table, hand = self._cell(line, "table") or table, self._cell(line, "hand") or hand
            if all(map(is_absent, cells)):
                self.remarks.append(skipped_row(line, caption))
                continue
            sums[block].update(self._numbers(line))
            name = self.spellings.setdefault(name.casefold(), name)
            people.append(Person(name, line, Group(block, date, table, hand), header))
        return people

    def _is_a_header(self, line: Line, header: Line, scores: Sequence[str]) -> bool:
        if name := self._cell(line, "names"):
            return name.casefold() == self._cell(header, "names").casefold()
        return bool(scores) and all(map(words.is_series_label, scores))

    def _is_a_person(self, name: str) -> bool:
        is_label = words.is_total_label(name) or words.is_table_label(name)
        is_label |= is_total_of_a_period(name)
        is_summary = words.is_summary_label(name) and name.casefold() != "max"
        return bool(name) and not (is_label or is_summary or looks_like_date_or_time(name))

    def _opens_block(self, line: Line, header: Line, people: Sequence[Person]) -> bool:
        """With a date column, a repeated header only starts a printed page, and not a new block."""
        return bool(people) and (line.cells != header.cells or "date" not in self._columns)

    def _numbers(self, line: Line) -> dict[int, int]:
        return {c: whole_number(line.cells[c]) or 0 for c in self._scores if c in line.cells}

    def _check_is_a_sum(self, line: Line, sums: Counter[int]) -> None:
        """Scores without a name can only be the sum of the rows above them."""
        is_sum = all(sums[column] == number for column, number in self._numbers(line).items())
        if not is_sum and not any(map(words.is_total_label, line.cells.values())):
            cause = _("This row holds scores, but names nobody.")
            raise GridError("missing_name", cause, line.row, self._columns["names"])

    def _across(self, people: Sequence[Person], over: Mapping[int, str]) -> list[Entry]:
        """Returns an entry for each column. A date above a heading also applies to its right."""
        entries: list[Entry] = []
        date, header = people[0].group.date, people[0].header
        for column in self._scores:
            heading = header.cells.get(column, "")
            if looks_like_date_or_time(heading):
                found = read_date(heading, Place(header.row, column), self.dates, self.remarks)
            else:
                found = self.dates.read_cell(heading)
            date = found or self.dates.find(over.get(column, "")) or date
            entries += self._entry(people, column, date, entries, across=True)
        return entries

    def _entry(
        self,
        people: Sequence[Person],
        column: int,
        date: datetime.date | None,
        earlier: Sequence[Entry],
        *,
        across: bool = False,
    ) -> list[Entry]:
        first = people[0]
        heading = first.header.cells.get(column, "") if across else ""
        is_total = words.is_total_label(heading)
        numbers, cells = {}, {}
        for person in people:
            text = person.line.cells.get(column, "")
            if not is_absent(text) and not (is_total and text.startswith("=")):
                numbers[person.name] = read_score(text, person.line.row, column)
                cells[person.name] = (person.line.row, column)
        counter = heading if across else first.group.hand
        is_first = words.number_in(counter) == 1 or (across and not earlier)
        entry = Entry(
            Place(first.line.row, column if across else None),
            numbers,
            cells,
            date,
            table=first.group.table,
            is_total=is_total,
            numbered=not is_total,
            starts_section=is_first or not earlier or earlier[-1].date != date,
            starts_again=is_first,
            is_called_a_hand=words.is_hand_label(heading) or bool(first.group.hand),
        )
        return [entry] if numbers else []


def _named_twice(lines: Sequence[Sequence[Person]]) -> list[Person]:
    """People named twice in a group, when they are too few to be its next hand or table."""
    first: dict[Group, set[str]] = {}
    found = []
    for line in lines:
        known = first.setdefault(line[0].group, {person.name for person in line})
        if len(line) <= min(2, len(known) / 2):
            found += [person for person in line if person.name in known]
    return found


def _grouped(people: Sequence[Person]) -> list[list[Person]]:
    """Splits people into lines of scores. A name that repeats in a group starts a new line."""
    runs = [list(run) for _group, run in groupby(people, lambda person: person.group)]
    # Two tables on one date each have a hand 1. Row order separates them, unless the rows are
    # sorted by something else.
    in_order = all(len({person.name for person in run}) > 1 for run in runs)
    lines: dict[tuple[object, int], list[Person]] = {}
    seen: Counter[tuple[object, str]] = Counter()
    for number, run in enumerate(runs):
        key = number if in_order and run[0].group.hand else run[0].group
        for person in run:
            lines.setdefault((key, seen[key, person.name]), []).append(person)
            seen[key, person.name] += 1
    return list(lines.values())
