"""A spreadsheet's mapping, the questions that it leaves open, and the user's answers."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from .limits import MAX_COLUMNS
from .lines import Line
from .records import NOWHERE, GridError, Place

# Each key is an option of the command. Some have a subject after a colon, as in "column:Quota".
Answers = Mapping[str, str]
# One answer to a question: its key and value. An empty value is for the user to type.
Choice = tuple[str, str]

ALL_WORKSHEETS = "*"  # no worksheet can have this name
_LABELS = ("date", "hand", "table", "skip")
ROLES_ABOVE = ("person", *_LABELS)
ROLES_BESIDE = ("names", "score", "total", *_LABELS)


@dataclass
class Block:
    """The rows under one header, with the role of each row and column. None is not known yet.

    A row that is a "label" gives the date or the table of the rows after it.
    """

    worksheet: str
    titles: list[Line]
    header: Line
    body: list[Line]
    columns: dict[int, str | None] = field(default_factory=dict)
    rows: dict[int, str | None] = field(default_factory=dict)
    has_names_above: bool = True

    @property
    def lines(self) -> list[Line]:
        return [line for line in (*self.titles, self.header, *self.body) if line.cells]

    def having(self, *roles: str | None) -> list[int]:
        return [column for column, role in self.columns.items() if role in roles]

    def at(self, row: int = 0, column: int = 0) -> Place:
        return Place(row, column, self.worksheet)

    def heading(self, column: int) -> str:
        return self.header.cells.get(column, "")

    def cells(self, column: int) -> list[str]:
        return [line.cells[column] for line in self.body if column in line.cells]

    def name_in(self, line: Line) -> str:
        return " ".join(line.cells[c] for c in self.having("names") if c in line.cells)

    def key(self, column: int) -> str:
        """A column's heading, if unique. Otherwise its letters, after "$" if they are a heading."""
        headings = [text.casefold() for text in self.header.cells.values()]
        if headings.count(self.heading(column).casefold()) == 1:
            return f"column:{self.heading(column)}"
        place = str(self.at(column=column))
        return f"column:${place}" if place.casefold() in headings else f"column:{place}"


class Question(GridError):
    def __init__(self, code: str, cause: str, place: Place, choices: tuple[Choice, ...]) -> None:
        super().__init__(code, cause, place)
        self.choices = choices


class Unanswered(GridError):
    """The spreadsheet can be read once its questions are answered."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(questions[0].code, questions[0].message)
        self.questions, self.place = questions, questions[0].place


class Report:
    """What is known of one spreadsheet. It is filled in while reading, so it survives an error.

    `remembered` has the `to_remember` of earlier readings. An empty answer overrides it.
    """

    def __init__(self, given: Answers | None = None, remembered: Answers | None = None) -> None:
        self.given = {key.casefold(): value for key, value in (given or {}).items()}
        self.remembered = remembered or {}
        cells = (re.fullmatch(r"cell:.*[a-z](\d{1,9})", key) for key in self.given)
        self._corrected_rows = {int(match[1]) for match in cells if match}
        self.taken: dict[str, str] = {}  # the answers that were used
        self.to_remember: dict[str, str] = {}
        self.settings: dict[str, str] = {}  # "layout", "numbers" and the like, whoever chose them
        self.worksheets: list[str] = []
        self.fingerprint: object = []  # a few cells that stay as a spreadsheet grows
        self.is_export = False  # one of our own
        self.blocks: list[Block] = []
        self.questions: dict[Choice, Question] = {}
        self.remarks: list[str] = []

    def answer(self, key: str, *about: object) -> str:
        """The user's answer, or else the one remembered for the same content, `about`."""
        value = self.given.get(key.casefold())
        if about and (value is not None or self.remembered):
            subject = sha256(json.dumps([key.partition(":")[0], about]).encode()).hexdigest()[:16]
            if value := self.remembered.get(subject) if value is None else value:
                self.to_remember[subject] = value
            elif subject in self.remembered:
                self.to_remember[subject] = ""
        if value:
            self.taken[key] = value
        return value or ""

    def setting(self, key: str) -> str:
        """The answer to a question about the whole spreadsheet."""
        return self.answer(key, self.fingerprint)

    def row_role(self, worksheet: str, line: Line) -> str:
        return self.answer(f"row:{Place(line.row, 0, worksheet)}", line.row, line.cells)

    def corrected(self, worksheet: str, line: Line) -> Line:
        """A correction is remembered for as long as its row starts as it did."""
        cells, is_told = dict(line.cells), line.row in self._corrected_rows
        width = MAX_COLUMNS if is_told else max(cells) + 1 if self.remembered else 0
        for column in range(1, width + 1):
            start = [text for other, text in line.cells.items() if other <= column]
            key = f"cell:{Place(line.row, column, worksheet)}"
            if text := self.answer(key, key, start, self.fingerprint):
                cells[column] = text
        return line if cells == line.cells else Line(line.row, dict(sorted(cells.items())))

    def ask(self, code: str, text: str, *choices: Choice, at: Place = NOWHERE) -> None:
        """Questions with the same first choice are one, such as those about one word."""
        self.questions.setdefault(choices[0], Question(code, text, at, choices))

    def require_answers(self) -> None:
        if self.questions:
            raise Unanswered(list(self.questions.values()))
