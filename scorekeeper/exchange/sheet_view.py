"""A spreadsheet as its preview shows it: the cells, their roles, and the open questions.

A control's option that is already in force has an empty value, so posting it changes nothing.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote

from django.utils.translation import gettext as _

from .answers import LAYOUTS, NUMBERS, SETTINGS, VALUES, label_of, subject_of
from .grid import Question, Report
from .grid.lines import Line
from .grid.records import Place, excerpt
from .grid.report import ALL_WORKSHEETS, ROLES_ABOVE, ROLES_BESIDE, Block

SHOWN_QUESTIONS = 10
SHOWN_REMARKS = 100
SHOWN_BLOCKS = 3
SHOWN_ROWS = 40
SHOWN_BESIDE_QUESTIONS = 4  # rows


class Option(NamedTuple):
    field: str
    value: str
    label: str


class Menu(NamedTuple):
    field: str
    label: str
    options: list[tuple[str, str]]  # each is a value and its label
    is_open: bool  # nothing is chosen yet


class Cell(NamedTuple):
    text: str
    state: str  # "read", "skipped" or "doubtful"


GAP: tuple[int, str | None, list[Cell]] = (0, "gap", [])


def field_of(key: str) -> str:
    """Browsers alter quotation marks in a field's name."""
    return quote(key, safe=":")


def _menu(key: str, label: str, values: Iterable[str], taken: str | None) -> Menu:
    options = [("" if value == taken else value, label_of(key, value)) for value in values]
    is_open = all(value for value, _label in options)
    return Menu(field_of(key), label, [("", _("Choose"))] * is_open + options, is_open)


def remarks_in(report: Report) -> list[str]:
    return list(dict.fromkeys([*report.remarks, *_skipped_parts(report)]))


def _skipped_parts(report: Report) -> Iterator[str]:
    """A sentence for each column and row that holds something and is not read."""
    for block in report.blocks:
        parts = [
            (block.at(column=c), block.heading(c), block.cells(c)) for c in block.having("skip")
        ]
        rows = (line for line in block.body if block.rows.get(line.row) == "skip")
        parts += [(block.at(line.row), "", [*line.cells.values()]) for line in rows]
        for place, heading, texts in parts:
            if texts:
                text = excerpt(heading or " | ".join(texts))
                yield place.before(_("“%(text)s” was skipped.") % {"text": text})


class SheetView:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.open = list(report.questions.values())
        self._doubted = {question.place for question in self.open}
        self._doubted_rows = {(place.worksheet, place.row) for place in self._doubted}
        self._doubted_words = {k[7:] for k, _value in report.questions if k.startswith("absent:")}

    @property
    def summary(self) -> list[str]:
        settings = self.report.settings
        said = LAYOUTS.get(settings.get("layout", "")), NUMBERS.get(settings.get("numbers", ""))
        return [str(text) for text in said if text]

    @cached_property
    def remarks(self) -> list[str]:
        return remarks_in(self.report)[:SHOWN_REMARKS]

    @property
    def questions(self) -> list[tuple[Question, list[Option]]]:
        return [(each, self._options(each)) for each in self.open[:SHOWN_QUESTIONS]]

    def _options(self, question: Question) -> list[Option]:
        options = []
        for key, value in question.choices:
            label = label_of(key, value) if value else subject_of(key)
            if question.code == "ambiguous_score" and value == "score":
                label = subject_of(key)
            elif question.code == "unknown_role" and value:
                label = _("No, skip it") if value == "skip" else _("Yes")
            options.append(Option(field_of(key), value, label))
        return options

    @property
    def answers(self) -> list[tuple[str, str, str]]:
        """Each answer that was used: its key, its subject, and what was said."""
        taken = self.report.taken.items()
        return [(field_of(key), subject_of(key), label_of(key, value)) for key, value in taken]

    @property
    def settings(self) -> list[Menu]:
        known = self.report.settings
        offered: dict[str, Iterable[str]] = {"layout": LAYOUTS, "numbers": NUMBERS}
        if len(self.report.worksheets) > 1:
            offered = {"sheet": [ALL_WORKSHEETS, *self.report.worksheets], **offered}
        offered |= {key: VALUES[key] for key in ("zeros", "restarts", "encoding") if key in known}
        return [_menu(key, str(SETTINGS[key]), offered[key], known.get(key)) for key in offered]

    @property
    def row_roles(self) -> Mapping[str, Any]:
        return VALUES["row"]

    def _state(self, block: Block, line: Line, column: int) -> str:
        roles = block.rows.get(line.row, "header"), block.columns.get(column, "read")
        text = line.cells.get(column)
        if block.at(line.row, column) in self._doubted:
            return "doubtful"
        if "skip" in roles:
            return "skipped"
        is_open = text in self._doubted_words or (None in roles and roles[0] != "title")
        return "doubtful" if is_open and text else "read"

    @cached_property
    def counts(self) -> dict[str, int]:
        states = Counter(
            self._state(block, line, column)
            for block in self.report.blocks
            for line in block.lines
            for column in line.cells
        )
        return {"all": states.total(), **{s: states[s] for s in ("read", "skipped", "doubtful")}}

    @property
    def tables(self) -> list[dict[str, Any]]:
        blocks = sorted(self.report.blocks, key=lambda block: not self._has_doubts(block))
        return [self._table(block) for block in blocks[:SHOWN_BLOCKS]]

    @property
    def tables_left_out(self) -> int:
        return max(0, len(self.report.blocks) - SHOWN_BLOCKS)

    def _has_doubts(self, block: Block) -> bool:
        rows = {(block.worksheet, line.row) for line in block.lines}
        return bool(block.having(None) or rows & self._doubted_rows)

    def _table(self, block: Block) -> dict[str, Any]:
        columns = [*block.columns] or sorted({c for line in block.lines for c in line.cells})
        roles = ROLES_ABOVE if block.has_names_above else ROLES_BESIDE
        menus = []
        for column, role in block.columns.items():
            letters = Place(column=column).letters
            name = " · ".join(filter(None, (letters, excerpt(block.heading(column)))))
            menus.append((letters, _menu(block.key(column), name, roles, role)))
        rows, shown = [], self._shown_rows(block)
        for line in block.lines:
            if line.row in shown:
                texts = (excerpt(line.cells.get(column, "")) for column in columns)
                states = (self._state(block, line, column) for column in columns)
                role = "header" if line is block.header else block.rows.get(line.row)
                cells = list(map(Cell, texts, states))
                if role == "title":
                    cells = [Cell(excerpt(line.text), "read")]
                rows.append((line.row, role, cells))
            elif rows[-1:] != [GAP]:
                rows.append(GAP)
        return {"name": block.worksheet, "menus": menus, "rows": rows, "width": len(columns)}

    def _shown_rows(self, block: Block) -> set[int]:
        """All of a short table. Of a long one its start, its end and the rows that matter."""
        rows = [line.row for line in block.body]
        doubted = [ln.row for ln in block.lines if (block.worksheet, ln.row) in self._doubted_rows]
        if self.open:
            return {block.header.row, *rows[:SHOWN_BESIDE_QUESTIONS], *doubted[:SHOWN_QUESTIONS]}
        unusual = [row for row in rows if block.rows.get(row) == "skip"]
        titles = [line.row for line in block.titles[:SHOWN_BESIDE_QUESTIONS]]
        return {*titles, block.header.row, *rows[:SHOWN_ROWS], *unusual[:SHOWN_ROWS], *rows[-3:]}
