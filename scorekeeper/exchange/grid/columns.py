"""Proposes the role of each column. A known heading or the scores must show it, or it is asked."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from .dates import is_calendar_word, looks_like_date_or_time, spelling_in
from .layout import names_beside
from .records import excerpt
from .report import ROLES_ABOVE, ROLES_BESIDE, Block, Report
from .shapes import is_balanced
from .values import is_absent, is_number
from .words import is_total, kind_of, mentions_figures, number_in, series_of

_ROWS_LOOKED_AT = 60
_TEXT_COLUMNS_OF_AN_EXPORT = 2  # the result in words, and the note

Roles = dict[int, str | None]


def propose_columns(block: Block, report: Report) -> Roles:
    """Fills in `block.columns`. Returns the roles that the user gave."""
    columns = sorted({column for line in (block.header, *block.body) for column in line.cells})
    told: Roles = {column: role for column in columns if (role := _told(block, column, report))}
    block.columns = {c: told.get(c) or _by_heading(block, c) for c in columns}
    free = [column for column in columns if column not in told]
    if report.is_export:
        # Its columns are known, so a player may be called "Total".
        named = [column for column in block.header.cells if column > 1]
        texts = [c for c in named if kind_of(block.heading(c)) or not _numbers(block, c)]
        people = set(named) - set(texts[-_TEXT_COLUMNS_OF_AN_EXPORT:])
        block.columns |= {c: "person" if c in people else "skip" for c in free if c in named}
    elif block.has_names_above:
        block.columns |= {c: _above(block, c) for c in free if block.columns[c] is None}
    else:
        _beside(block, free, report)
    if any(looks_like_date_or_time(block.heading(c)) for c in block.having("score")):
        block.columns |= {c: "skip" for c in block.having("date") if c in free}
    dates = sorted(block.having("date"), key=lambda c: (c not in told, -_days(block, c)))
    block.columns |= dict.fromkeys(dates[1:], "skip")
    return told


def _told(block: Block, column: int, report: Report) -> str:
    letters = str(block.at(column=column))
    about = block.heading(column).casefold() or (letters, report.fingerprint)
    role = report.answer(block.key(column), block.has_names_above, about)
    if not role and letters.casefold() not in map(str.casefold, block.header.cells.values()):
        role = report.answer(f"column:{letters}")
    return role if role in (ROLES_ABOVE if block.has_names_above else ROLES_BESIDE) else ""


def _numbers(block: Block, column: int) -> list[int]:
    return [line.values[column] for line in block.body if column in line.values]


def _days(block: Block, column: int) -> int:
    return sum(bool(spelling_in(text)) for text in block.cells(column)[:_ROWS_LOOKED_AT])


def _by_heading(block: Block, column: int) -> str | None:
    """The role of a column that holds no scores."""
    heading, cells = block.heading(column), block.cells(column)[:_ROWS_LOOKED_AT]
    kind = kind_of(heading)
    if not cells or kind in ("summary", "detail", "time"):
        return "skip"
    if kind == "date" and not _days(block, column):
        if all(0 < (number_in(text) or 0) < 1000 for text in cells if not is_total(text)):
            return "hand"
        return "skip" if all(map(is_calendar_word, cells)) else "date"
    if kind in ("date", "table", "hand", "counter"):
        return "hand" if kind == "counter" else kind
    filled = [text for text in cells if not is_total(text)]
    is_times = not kind and 2 * sum(map(looks_like_date_or_time, filled)) > len(filled)
    # Under a name, "2/3" may be a mistyped score.
    if is_times and not (heading and _numbers(block, column)):
        return "date" if _days(block, column) else "skip"
    # A column of words without a heading holds notes.
    return "skip" if not heading and not _numbers(block, column) else None


def _above(block: Block, column: int) -> str | None:
    heading, numbers = block.heading(column), _numbers(block, column)
    if kind_of(heading) or is_total(heading):
        return "skip"
    if not heading or looks_like_date_or_time(heading) or series_of(heading):
        # A date or a table's label often stands in the corner, above the hands' numbers.
        return "hand" if column == min(block.columns) and _counts(numbers) else None
    is_blank = all(is_absent(text) or text.startswith("=") for text in block.cells(column))
    return "person" if (numbers or is_blank) and not is_number(heading) else None


def _counts(numbers: Sequence[int]) -> bool:
    is_small = min(numbers, default=-1) in range(1000)
    return is_small and all(after in (before + 1, 1) for before, after in pairwise(numbers))


def doubt_people(block: Block, told: Collection[int]) -> None:
    """Takes the role from each column whose numbers speak against it. Rows must have roles."""
    people = block.having("person")
    lines = [ln for ln in block.body if block.rows[ln.row] == "scores" and len(ln.numbers) > 1]
    lines = [ln for ln in lines if all(is_absent(ln.cells.get(c, "")) for c in people - ln.numbers)]
    rows = [line.values for line in lines[:: 1 + len(lines) // _ROWS_LOOKED_AT]]

    def zero_sums(columns: Collection[int]) -> int:
        scores = ([number for c, number in row.items() if c in columns] for row in rows)
        return sum(any(each) and not sum(each) for each in scores)

    def are_hands(columns: Collection[int]) -> bool:
        return all(is_balanced([n for c, n in row.items() if c in columns]) for row in rows)

    ends = [people[a : len(people) - b] for a in range(4) for b in range(4 - a)]
    fewer = [*ends, *([c for c in people if c != other] for other in people)]
    kept = people if (is_whole := are_hands(people)) else max(fewer, key=zero_sums)
    is_sound = is_whole or 3 * zero_sums(kept) > 2 * len(rows)
    for column in block.columns.keys() - told:
        heading, own = block.heading(column), [row[column] for row in rows if column in row]
        is_counter = people[:1] == [column] and own[:3] == [1, 2, 3] and _counts(own)
        if column in people:
            if column not in kept if is_sound else is_counter or _is_odd(block, column, own):
                block.columns[column] = "hand" if is_counter and is_sound else None
        elif not heading and own and own == [sum(row.get(c, 0) for c in people) for row in rows]:
            block.columns[column] = "skip"  # the rows' sums
        elif heading and any(own) and not is_total(heading):
            # Somebody may be called "Masa", which is Romanian for "table", or "Carta".
            more = [*people, column]
            is_needed = zero_sums(more) == len(rows) or (not is_whole and are_hands(more))
            if is_needed or (not is_sound and min(own) < 0):
                block.columns[column] = None


def _is_odd(block: Block, column: int, numbers: Sequence[int]) -> bool:
    """Whether it is headed like "Punti A", always the same, or left out of the totals."""
    totals = [ln for ln in block.body if block.rows[ln.row] == "total" and ln.numbers]
    is_left_out = bool(totals and sum(numbers)) and not any(column in t.cells for t in totals)
    is_constant = len(numbers) > 3 and set(numbers) == {numbers[0] or None}
    return is_left_out or is_constant or mentions_figures(block.heading(column))


def _beside(block: Block, free: Sequence[int], report: Report) -> None:
    roles, layout = block.columns, report.setting("layout")
    kinds = {column: kind_of(block.heading(column)) for column in free}
    names = names_beside([block.header, *block.body] if block.header.cells else block.body)
    parts = [c for c in free if kinds[c] == "name part" and abs(c - (names or c)) <= 1]
    parts = [names] if names and names in free and names not in parts else parts
    # Beside a column that the user has named, only a known heading shows more of the name.
    is_told = "names" in roles.values()
    roles |= {column: "names" for column in parts if not is_told or kinds[column] == "name part"}
    for column in block.having("hand"):
        # A number for each person, such as their place, is not the number of a hand.
        cells = block.cells(column)
        if column in free and len(set(cells[:2])) == 2 and 2 * len(set(cells)) > len(cells):
            roles[column] = "skip"
    open_ = [column for column in block.having(None) if column in free]
    numeric = [c for c in open_ if _numbers(block, c) or re.search(r"\d", block.heading(c))]
    totals = [column for column in numeric if is_total(block.heading(column))]
    series = [] if layout == "long" else _series(block, [c for c in numeric if c not in totals])
    unknown = [c for c in numeric if not kinds[c] and c not in (*series, *totals)]
    points = [column for column in numeric if kinds[column] == "points"]
    roles |= {column: "skip" for column in open_ if kinds[column] or column in totals}
    skipped = [column for column in free if roles[column] == "skip" and _numbers(block, column)]
    # Without a names heading, the header may be a person whose score is a word.
    is_headed = {"names", "name part"} & {*kinds.values()}
    likely = points or sorted(unknown + totals)
    if series or (layout == "rows" and not points):
        roles |= dict.fromkeys(series or unknown, "score")
        roles |= {column: "total" for column in totals if kinds[column] == "total"}
    elif "score" in roles.values():
        roles |= dict.fromkeys(unknown, "skip")
    elif len(likely) == 1 and (points or totals or (is_headed and not skipped)):
        roles[likely[0]] = "score"
    elif likely := likely if len(likely) > 1 else sorted({*likely, *skipped}):
        names_ = ", ".join(excerpt(block.heading(c)) or block.at(column=c).letters for c in likely)
        text = _("Which column holds the score: %(names)s?") % {"names": names_}
        choices = [("layout", "rows"), *((block.key(column), "score") for column in likely)]
        report.ask("ambiguous_score", text, *choices[len(likely) < 2 :], at=block.at())
        roles |= dict.fromkeys(likely, "skip")


def _series(block: Block, columns: Sequence[int]) -> list[int]:
    """The columns that are headed by dates, or else by labels such as "Mano 1" or "G1" and "G2"."""
    if not block.header.cells:
        return [column for column in columns if column > min(block.having("names"), default=0)]
    numbered = {c: text for c in columns if re.search(r"\d", text := block.heading(c))}
    if dated := [c for c, text in numbered.items() if looks_like_date_or_time(text)]:
        return dated + [c for c, text in numbered.items() if series_of(text) and c not in dated]
    stems = {c: re.sub(r"[\W\d]", "", text.casefold()) for c, text in numbered.items()}
    repeated = {stem for stem, count in Counter(stems.values()).items() if count > 1}
    # Of "Tavolo 1, Punti 1, Tavolo 2, Punti 2", only the points are sure.
    sure = {s for s in repeated if len(repeated) == 1 or kind_of(s) in ("points", "hand")}
    return [c for c, s in stems.items() if s in sure or (not repeated and series_of(numbered[c]))]


def ask_about_columns(block: Block, report: Report) -> None:
    for column in block.having(None):
        key, name = block.key(column), excerpt(block.heading(column))
        role = "score" if _numbers(block, column) else "names"
        role = "person" if block.has_names_above else role
        choices = [(key, role), (key, "skip")]
        if not name:
            text = _("This column holds numbers, but has no name above them.")
            if block.has_names_above:
                choices[0] = (f"cell:{block.at(block.header.row, column)}", "")
                choices.append((f"row:{block.at(block.header.row)}", "skip"))
        elif role == "person":
            text = _("Is “%(name)s” a person?") % {"name": name}
        elif role == "score":
            text = _("Does “%(name)s” hold scores?") % {"name": name}
        else:
            text = _("Is “%(name)s” a part of people's names?") % {"name": name}
        report.ask("unknown_role" if name else "no_name", text, *choices, at=block.at(0, column))
