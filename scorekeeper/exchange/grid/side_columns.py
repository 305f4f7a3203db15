"""With people down the side: which columns hold scores, dates, hand numbers and tables."""

import re
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from . import words
from .dates import looks_like_date_or_time
from .layouts import Side
from .lines import Line
from .records import GridError, Layout, Role, excerpt
from .roles import columns_in
from .values import is_number


def classify_side(
    side: Side, body: Sequence[Line], layout: Layout | None, said: Mapping[int, Role]
) -> tuple[dict[int, Role], list[int]]:
    """Each column's role, and the columns of which it is not clear that they are scores."""
    headings = side.header.cells
    roles = dict(said)
    if "names" not in roles.values():
        roles.setdefault(side.column, "names")
    scored = [line for line in body if any(map(is_number, line.cells.values()))]
    numeric = []
    for column in columns_in(side.header, body):
        heading = headings.get(column, "")
        cells = [line.cells[column] for line in scored if column in line.cells]
        if column in roles or not cells:
            continue
        if (role := _label(heading, cells)) and role not in roles.values():
            roles[column] = role
        elif any(map(is_number, cells)) or words.is_series_label(heading):
            numeric.append(column)

    told = "score" in roles.values()
    scores, doubtful = _scores(numeric, headings, layout, side.column)
    if told and (doubtful or len(scores) == 1):
        scores, doubtful = [], []
    return roles | dict.fromkeys(scores, "score"), doubtful


def _label(heading: str, cells: Sequence[str]) -> Role | None:
    if words.is_table_heading(heading):
        return "table"
    dated = 2 * sum(map(looks_like_date_or_time, cells)) > len(cells)
    if words.is_date_heading(heading) or (dated and not words.is_heading(heading)):
        return "date"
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
    # Beside columns of dates, "Totale 2024" is no evening.
    series = [c for c in series if looks_like_date_or_time(headed(c))] or series
    unknown = [
        column
        for column in numeric
        if (headed(column) or column > names)
        and not words.is_heading(headed(column))
        and not words.is_summary_label(headed(column))
        and column not in series
    ]
    if layout != "long" and (series or (layout == "rows" and unknown)):
        lines = series + unknown if layout == "rows" else series
        return lines + [column for column in totals if column not in lines], []
    candidates = points or sorted({*unknown, *series, *totals})
    return (candidates, []) if len(candidates) == 1 else ([], candidates or list(numeric))


def which_is_the_score(header: Line, doubtful: Sequence[int]) -> GridError:
    cause = _("Which column holds the score?")
    if headings := [excerpt(header.cells[c]) for c in doubtful[:10] if c in header.cells]:
        cause = _("Which column holds the score: %(names)s?") % {"names": ", ".join(headings)}
    return GridError("ambiguous_score", cause)
