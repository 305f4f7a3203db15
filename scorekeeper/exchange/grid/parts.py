"""Reads a worksheet, in whichever layout, into parts: entries that share a header and totals."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from .columns import Columns, check_players, classify_columns
from .date_reader import DateReader
from .dates import as_date_text
from .entries import Entry, read_entries
from .headers import find_header, later_headers
from .layouts import NameColumn, people_down_the_side
from .lines import Line
from .own_layout import find_own_layout
from .records import Answers, GridError, ParseReport, Role, on_worksheet
from .roles import Roles, skipped_column
from .side_columns import classify_side, which_is_the_score
from .side_entries import SideReader
from .values import is_number


def holds_scores(lines: Sequence[Line]) -> bool:
    try:
        if find_own_layout(lines) or people_down_the_side(lines, None):
            return True
        return find_header(lines) < len(lines) - 1
    except GridError as error:
        return error.code == "ambiguous_layout"


@dataclass
class PartReader:
    """Collects the entries, names and remarks from the worksheets of one file."""

    answers: Answers
    report: ParseReport
    dates: DateReader
    roles: Roles
    parts: list[list[Entry]] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)  # each name as it was first written
    remarks: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    game: str = ""
    is_own: bool = False

    def read(self, name: str, lines: Sequence[Line], *, among_others: bool) -> None:
        label = name if among_others else ""
        before = len(self.parts), len(self.remarks), len(self.skipped)
        unread = len(self.dates.unread)
        try:
            self._read(name, lines)
        except GridError as error:
            raise error.on_worksheet(label) from None
        for part in self.parts[before[0] :]:
            part[:] = [replace(e, place=replace(e.place, worksheet=label)) for e in part]
        self.dates.unread[unread:] = [
            (replace(place, worksheet=label), text) for place, text in self.dates.unread[unread:]
        ]
        for texts, start in ((self.remarks, before[1]), (self.skipped, before[2])):
            texts[start:] = [on_worksheet(label, text) for text in texts[start:]]

    def _read(self, name: str, lines: Sequence[Line]) -> None:
        layout = self.answers.layout
        self.report.layout = self.report.layout or layout
        if not layout and {"names", "score"}.intersection(self.answers.roles.values()):
            layout = "rows"
        if layout in (None, "columns") and (own := find_own_layout(lines)):
            self.game, self.is_own = own.game, True
            self.report.layout = "columns"
            date = self.dates.find(" ".join(lines[0].cells.values()))
            self.titles += [" ".join(line.cells.values()) for line in lines[1 : own.header]]
            self._read_names_above(lines[own.header], lines[own.header + 1 :], date, own.columns)
        elif side := people_down_the_side(lines, layout):
            self._read_names_beside(name, side, lines)
        else:
            start = find_header(lines)
            self.report.layout = self.report.layout or "columns"
            date = self._read_titles(name, lines[:start])
            places = [start, *later_headers(lines, start), len(lines)]
            for place, end in pairwise(places):
                date = self._read_names_above(lines[place], lines[place + 1 : end], date)

    def _read_titles(self, name: str, above: Sequence[Line]) -> datetime.date | None:
        """The date that the worksheet's name or the lines above its header give."""
        titles = [" ".join(line.cells.values()) for line in above]
        self.titles += titles
        self.dates.open_worksheet([name, *titles])
        # A title is often copied from one worksheet to the next, date and all.
        found = map(self.dates.find, (as_date_text(name), *reversed(titles)))
        return next(filter(None, found), None)

    def _read_names_above(
        self,
        header: Line,
        body: Sequence[Line],
        date: datetime.date | None,
        known: Columns | None = None,
    ) -> datetime.date | None:
        """Reads the lines under one header. Returns the last date that was read."""
        if not body:
            raise no_hands(header.row)
        user_roles = self.roles.user_roles(header, body)
        columns = known or classify_columns(header, body, user_roles)
        columns.apply_user_roles(user_roles, header)
        self.roles.record(header, body, columns.roles)
        check_players(columns.players, header.row)
        for column, name in columns.players.items():
            columns.players[column] = self.spellings.setdefault(name.casefold(), name)
        headings = (text for c, text in header.cells.items() if c not in columns.players)
        date = next(filter(None, map(self.dates.find, headings)), date)
        entries, skipped, date = read_entries(body, columns, self.dates, date)
        self.parts.append(entries)
        self.remarks += columns.remarks
        self.skipped += skipped
        return date

    def _read_names_beside(self, name: str, side: NameColumn, lines: Sequence[Line]) -> None:
        header, body = side.header, lines[side.start :]
        above = [line for line in lines[: side.start] if line is not header]
        user_roles = self.roles.user_roles(header, body)
        roles, doubtful = classify_side(side, body, self.answers.layout, user_roles)
        self.roles.record(header, body, roles)
        scores = list(roles.values()).count("score")
        self.report.layout = self.report.layout or ("rows" if scores > 1 else "long")
        if "names" not in roles.values():
            raise GridError("no_names", _("Say which column holds the people's names."))
        if not scores and not doubtful and not user_roles:
            raise GridError("no_hands", _("There are no scores beside the people's names."))
        if not scores:
            raise which_is_the_score(header, doubtful)
        self.remarks += _skipped_columns(header, body, roles)
        reader = SideReader(roles, self.dates, self.spellings)
        self.parts += reader.entries(above, header, body, self._read_titles(name, above))
        self.skipped += reader.remarks


def _skipped_columns(header: Line, body: Sequence[Line], roles: dict[int, Role]) -> list[str]:
    """A remark for each skipped column. One without a heading is named by its first number."""
    labels = {c: t for line in reversed(body) for c, t in line.cells.items() if is_number(t)}
    labels |= header.cells
    return [skipped_column(c, text) for c, text in sorted(labels.items()) if c not in roles]


def no_hands(row: int | None = None) -> GridError:
    return GridError("no_hands", _("There are no hands under the players' names."), row)
