"""Proposes the role of each row, once the columns have theirs."""

import re
from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from .dates import looks_like_date_or_time, spelling_in
from .layout import could_be_name
from .lines import Line
from .records import excerpt
from .report import Block, Report
from .shapes import looks_like_a_hand
from .values import is_absent
from .words import is_total, kind_of, series_of

_MOST_SUMMED = 200  # rows
_SHORTEST_NOTE = 4  # characters; anything shorter among the scores may be a mistyped one


def propose_rows(block: Block, report: Report) -> None:
    """Fills in `block.rows`, and asks about those that it cannot tell."""
    scores = block.having("person", "score", "total")
    last = max((line.row for line in block.body if line.numbers & scores), default=0)
    previous, before = block.header, list[Line]()
    for line in block.body:
        if not line.numbers & scores:
            role = _without_scores(block, line, is_followed=line.row < last)
        elif block.has_names_above:
            role = _under_names(block, line, previous, is_export=report.is_export)
            if role == "scores" and line.row == last and not report.is_export:
                role = _last_under_names(block, line, before)
        else:
            role = _beside_names(block, line, before)
        block.rows[line.row] = role = report.row_role(block.worksheet, line) or role
        if role == "scores" and line.numbers & scores:
            before.append(line)
        previous = line
    for line in block.titles:
        # Scores above the header mean that it is not the first one.
        is_scores = len(line.numbers & scores) >= min(2, len(scores)) > 0
        is_scores &= len(line.cells) >= len(block.header.cells) > 2
        role = report.row_role(block.worksheet, line)
        block.rows[line.row] = role or (None if is_scores else "title")
    for line in (*block.titles, *block.body):
        if block.rows[line.row] is None:
            _ask(block, line, report)


def _ask(block: Block, line: Line, report: Report) -> None:
    place = block.at(line.row)
    roles = ["scores", "total"] if line.numbers else ["header"] * (len(line.cells) > 1)
    roles = ["header"] if line in block.titles else roles
    choices = [(f"row:{place}", role) for role in (*roles, "skip")]
    if len(line.cells) == 1:
        choices.append((f"cell:{block.at(line.row, *line.cells)}", ""))
    elif roles == ["header"] and line not in block.titles:
        choices.append((f"row:{place}", "scores"))
    text = _("What is this row: “%(text)s”?") % {"text": excerpt(" | ".join(line.cells.values()))}
    report.ask("unknown_row", text, *choices, at=place)


def _without_scores(block: Block, line: Line, *, is_followed: bool) -> str | None:
    scores = block.having("person", "score", "total")
    texts = [text for c, text in line.cells.items() if c in scores and not is_absent(text)]
    labels = {line.cells[c] for c in block.having("date", "hand", "table") if c in line.cells}
    name, caption = block.name_in(line), line.text
    if caption.casefold() == block.header.text.casefold():
        return "header"
    if could_be_name(name) and len(line.cells) > 1:
        return "scores"
    is_hand = bool(texts and labels) and not any(map(looks_like_date_or_time, texts))
    if series_of(caption) == "table" or (not is_hand and spelling_in(caption)):
        return "label"
    if texts and all(kind_of(t) or t.upper().startswith("=SUM(") for t in texts):
        return "skip"
    if is_total(next(iter(line.cells.values()))):
        return "skip"
    if len(line.cells) > 1 or (texts and (len(caption) < _SHORTEST_NOTE or caption[0] in "#=")):
        is_names = block.has_names_above and sum(map(could_be_name, texts)) > 1
        return None if is_names else "scores"
    if line.numbers or (labels and looks_like_date_or_time(caption)):
        return "scores"
    # A note. With a digit it may be the mistyped date of the scores that follow.
    return None if is_followed and re.search(r"\d", caption) and not series_of(caption) else "skip"


def _under_names(block: Block, line: Line, previous: Line, *, is_export: bool) -> str | None:
    people = block.having("person")
    labels = {c: text for c, text in line.cells.items() if c not in people}
    hands = [labels[c] for c in block.having("hand") if c in labels]
    first = next(iter(line.cells.values()))
    # A SUM formula that was copied along the row also adds up the hands' numbers.
    if min(line.cells) not in people and is_total(first):
        return "total"
    if any(re.search(r"\d", text) and not is_total(text) for text in hands):
        return "scores"
    if is_export and hands:
        return "skip"  # the money
    if any(map(is_total, hands)) or "total" in map(kind_of, labels.values()):
        return "total"
    if len(previous.cells) == 1 and kind_of(*previous.cells.values()) == "total":
        return "total"
    own = [t for c, t in labels.items() if block.columns[c] != "skip" or not block.heading(c)]
    if first in own and kind_of(first) == "summary":
        return "skip"
    is_after_totals = block.rows.get(previous.row) in ("total", "skip") and previous.numbers
    is_labelled = first in own and first not in hands and not re.search(r"\d", first)
    is_numbered = any(c in previous.numbers for c in block.having("hand"))
    return (
        None
        if (is_after_totals and (hands or is_labelled)) or (hands and is_numbered)
        else "scores"
    )


def _sums(block: Block, *lines: Line) -> Counter[int]:
    scores = block.having("person", "score")
    return Counter({column: sum(ln.values.get(column, 0) for ln in lines) for column in scores})


def _last_under_names(block: Block, line: Line, before: Sequence[Line]) -> str | None:
    """The last row of numbers may be totals without a label."""
    labels = block.having("hand", "date")
    if len(before) < 2 or any(column in line.cells for column in labels):
        return "scores"
    last = Counter({c: n for c, n in line.values.items() if block.columns[c] == "person"})
    sums, previous = _sums(block, *before), _sums(block, before[-1])
    has_gap = before[-1].row - before[0].row == len(before) - 1 and line.row > before[-1].row + 1
    is_apart = has_gap or any(all(c in each.cells for each in before) for c in labels)
    steps = [number - previous[column] for column, number in last.items()]
    may_be_a_hand = looks_like_a_hand(last.values()) or looks_like_a_hand(steps)
    if last == sums:
        return None if may_be_a_hand and not is_apart else "total"
    if last == previous and is_apart:
        return None if looks_like_a_hand(last.values()) else "total"
    right = sum(number == sums[column] != 0 for column, number in last.items())
    return "scores" if may_be_a_hand or 2 * right <= len(last) else None


def _beside_names(block: Block, line: Line, before: Sequence[Line]) -> str | None:
    name = block.name_in(line)
    if name and name.casefold() == block.name_in(block.header).casefold():
        return "header"
    if kind_of(name) in ("summary", "names"):
        return "skip"
    if name and not is_total(name):
        return "scores"
    # "Somma" is also a surname, so it is a row of sums only if its numbers say so.
    if any(re.match("(?i)(sub)?tot", text) and is_total(text) for text in line.cells.values()):
        return "skip"
    if len(before) > 1 and _sums(block, line) == _sums(block, *before[-_MOST_SUMMED:]):
        return "skip"
    return None if name else "scores"
