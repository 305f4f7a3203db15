"""Finds the role of each column, in the layouts that have people's names down the side."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from . import words
from .dates import looks_like_date_or_time, names_a_day
from .layouts import NameColumn
from .lines import Line
from .records import GridError, Layout, Role, excerpt
from .roles import columns_in, date_column
from .values import is_number


def classify_side(
    side: NameColumn, body: Sequence[Line], layout: Layout | None, user_roles: Mapping[int, Role]
) -> tuple[dict[int, Role], list[int]]:
    """Returns each column's role, and the columns that may or may not hold scores."""
    headings = side.header.cells
    roles = dict(user_roles)
    if "names" not in roles.values():
        for column in _name_columns(side):
            roles.setdefault(column, "names")
    scored = [line for line in body if any(map(is_number, line.cells.values()))]
    numeric, dates = [], []
    for column in columns_in(side.header, body):
        heading = headings.get(column, "")
        cells = [line.cells[column] for line in scored if column in line.cells]
        if words.is_date_heading(heading):
            # A date may stand on a line of its own, or beside somebody who was absent.
            cells = [line.cells[column] for line in body if column in line.cells]
        if column in roles or not cells:
            continue
        if (role := _label(heading, cells)) == "date":
            dates.append(column)
        elif role and role not in roles.values():
            roles[column] = role
        elif any(map(is_number, cells)) or words.is_series_label(heading):
            numeric.append(column)

    told = "score" in roles.values()
    scores, doubtful = _scores(numeric, headings, layout, side.column)
    if told and (doubtful or len(scores) == 1):
        scores, doubtful = [], []
    # If each score column has its own date, a date column holds something else, such as birthdays.
    is_dated = bool(scores) and all(names_a_day(headings.get(c, "")) for c in scores)
    if dates and not is_dated and "date" not in roles.values():
        roles[date_column(dates, side.header, body) or dates[0]] = "date"
    return roles | dict.fromkeys(scores, "score"), doubtful


def _name_columns(side: NameColumn) -> list[int]:
    """The column of names, or both columns if first names and surnames are side by side."""
    parts = [c for c, text in side.header.cells.items() if words.is_name_part(text)]
    pair = [c for c in parts if abs(c - side.column) <= 1]
    return pair if side.column in pair else [side.column]


def _label(heading: str, cells: Sequence[str]) -> Role | None:
    if words.is_table_heading(heading):
        return "table"
    dated = 2 * sum(map(looks_like_date_or_time, cells)) > len(cells)
    if words.is_date_heading(heading) or (dated and not words.is_heading(heading)):
        return "date"
    if words.is_hand_count(heading):
        return None
    # A number for each person, such as their place, is not the number of a hand.
    if words.is_counter_heading(heading) and len(set(cells[:2])) < len(cells[:2]):
        return "hand"
    repeats = 2 * len(set(cells)) <= len(cells)
    return "hand" if words.is_counter_heading(heading) and repeats else None


def _scores(
    numeric: Sequence[int], headings: Mapping[int, str], layout: Layout | None, names: int
) -> tuple[list[int], list[int]]:
    def headed(column: int) -> str:
        return headings.get(column, "")

    totals = [c for c in numeric if words.is_total_label(headed(c))]
    points = [c for c in numeric if words.is_points_heading(headed(c))]
    # Left of the names, a column without a heading is a place or a count.
    series = [c for c in numeric if re.search(r"\d", headed(c)) or (c > names and not headings)]
    # Among columns headed by dates, one such as "Totale 2024" does not hold a result.
    series = [c for c in series if looks_like_date_or_time(headed(c))] or series
    odd = _outliers({c: headed(c) for c in series}, has_points=bool(points))
    series = [c for c in series if c not in odd]
    unknown = [
        column
        for column in numeric
        if (headed(column) or column > names)
        and not words.is_heading(headed(column))
        and not words.is_summary_label(headed(column))
        and column not in (*series, *odd)
    ]
    if layout != "long" and (series or (layout == "rows" and unknown)):
        lines = series + unknown if layout == "rows" else series
        return lines + [column for column in totals if column not in lines], []
    candidates = points or sorted({*unknown, *series, *totals})
    return (candidates, []) if len(candidates) == 1 else ([], candidates or list(numeric))


def _outliers(series: Mapping[int, str], *, has_points: bool) -> set[int]:
    """Columns whose heading has a number but breaks the series: "Migliori 8" among "G1", "G2"."""
    stems = {c: re.sub(r"[\W\d]", "", text.casefold()) for c, text in series.items()}
    counts = Counter(stems.values())
    if not has_points and max(counts.values(), default=0) < 2:
        return set()
    return {
        column
        for column, stem in stems.items()
        if len(stem) > 2
        and counts[stem] == 1
        and not words.is_series_label(series[column])
        and not looks_like_date_or_time(series[column])
    }


def which_is_the_score(header: Line, doubtful: Sequence[int]) -> GridError:
    cause = _("Which column holds the score?")
    if headings := [excerpt(header.cells[c]) for c in doubtful[:10] if c in header.cells]:
        cause = _("Which column holds the score: %(names)s?") % {"names": ", ".join(headings)}
    return GridError("ambiguous_score", cause)
