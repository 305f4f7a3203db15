"""Proposes the role of each row, once the columns have theirs."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from .dates import is_calendar_word, looks_like_date_or_time, spelling_in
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
    scored, labels = [ln for ln in block.body if ln.numbers & scores], block.having("hand", "date")
    labelled = {line.row for line in scored if line.cells.keys() & labels}
    last = max((line.row for line in scored), default=0)
    last_name = max((ln.row for ln in scored if could_be_name(block.name_in(ln))), default=0)
    previous, before = block.header, list[Line]()
    for line in block.body:
        if not line.numbers & scores:
            role = _without_scores(block, line, is_followed=line.row < last)
        elif not block.has_names_above:
            role = _beside_names(block, line, before, is_followed=line.row < last_name)
        elif report.is_export and not (label := line.cells.get(1, "0")).isdigit():
            role = "total" if is_total(label) else "skip"  # the money
        elif (role := _under_names(block, line, previous)) == "scores" and line.row not in labelled:
            role = _last_row(block, line, before, labels) if line.row == last else role
            # Without a label, it may be a subtotal or the money.
            is_hand = looks_like_a_hand(line.values.values())
            is_odd = 3 * len(labelled) > 2 * len(scored) and not is_hand
            is_odd |= bool(labels) and block.rows.get(previous.row) == "total"
            is_odd |= "€" in line.text and not all("€" in each.text for each in before[-1:])
            role = None if role == "scores" and is_odd else role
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
    for line in (line for line in block.lines if not block.rows.get(line.row, "header")):
        _ask(block, line, report)


def _ask(block: Block, line: Line, report: Report) -> None:
    place = block.at(line.row)
    roles = ["scores", "total"] if line.numbers else ["header", "scores"]
    roles = ["header"] if line in block.titles else roles
    roles = ["label"] if len(line.cells) == 1 and not line.numbers else roles
    choices = [(f"row:{place}", role) for role in (*roles, "skip")]
    choices += [(f"cell:{block.at(line.row, c)}", "") for c in line.cells if len(line.cells) == 1]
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
    if series_of(caption) == "table":
        return "label"
    if not is_hand and spelling_in(caption, "/" if texts else "-/."):
        # Beside a column of dates, it may be a note that mentions one.
        return None if block.having("date") and not labels and is_followed else "label"
    is_caption = texts and all(kind_of(t) or t.upper().startswith("=SUM(") for t in texts)
    if is_caption or is_total(next(iter(line.cells.values()))):
        return "skip"
    if len(line.cells) > 1 or (texts and (len(caption) < _SHORTEST_NOTE or caption[0] in "#=")):
        is_names = block.has_names_above and sum(map(could_be_name, texts)) > 1
        return None if is_names else "scores"
    if line.numbers or (labels and looks_like_date_or_time(caption)):
        return "scores"
    # A note may also be a mistyped date, or the name of somebody who takes over a column.
    is_odd = re.search(r"\d", caption) or (texts and min(line.cells) > min(block.columns))
    is_known = series_of(caption) or is_calendar_word(re.sub(r"\d{4}", "", caption))
    return None if is_followed and is_odd and not is_known else "skip"


def _under_names(block: Block, line: Line, previous: Line) -> str | None:
    people = block.having("person")
    labels = {c: text for c, text in line.cells.items() if c not in people}
    hands = [labels[c] for c in block.having("hand") if c in labels]
    first = next(iter(line.cells.values()))
    # A SUM formula that was copied along the row also adds up the hands' numbers.
    if min(line.cells) not in people and is_total(first):
        return "total"
    if any(re.search(r"\d", text) and not is_total(text) for text in hands):
        return "scores"
    if any(map(is_total, hands)) or "total" in map(kind_of, (*labels.values(), previous.text)):
        return "total"
    own = [t for c, t in labels.items() if block.columns[c] != "skip" or not block.heading(c)]
    if first in own and kind_of(first) in ("summary", "points"):
        return "skip" if kind_of(first) == "summary" else "total"
    is_after_totals = block.rows.get(previous.row) in ("total", "skip") and previous.numbers
    is_numbered = hands and previous.numbers & block.having("hand")
    has_a_word = hands or (first in own and not re.search(r"\d", first))
    return None if has_a_word and (is_after_totals or is_numbered) else "scores"


def _sums(block: Block, *lines: Line) -> Counter[int]:
    scores = block.having("person", "score")
    return Counter({column: sum(ln.values.get(column, 0) for ln in lines) for column in scores})


def _last_row(block: Block, line: Line, before: list[Line], labels: list[int]) -> str | None:
    """The last row of numbers may be totals without a label."""
    if len(before) < 2:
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


def _beside_names(block: Block, line: Line, before: list[Line], *, is_followed: bool) -> str | None:
    name = block.name_in(line)
    if name and name.casefold() == block.name_in(block.header).casefold():
        return "header"
    labels = (t for c, t in line.cells.items() if kind_of(block.heading(c)) != "detail")
    if any(is_total(text) and "tot" in text.lower() for text in labels):
        return "skip"
    # "Somma" and "Soldi" are also surnames.
    if kind_of(name) in ("summary", "names") and not is_followed:
        return "skip"
    if name and not kind_of(name):
        return "scores"
    if len(before) > 1 and _sums(block, line) == _sums(block, *before[-_MOST_SUMMED:]):
        return "skip"
    return None if name else "scores"
