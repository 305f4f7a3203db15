"""The content of the room's screen, split into pages that a script shows in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from scorekeeper.common.names import sort_key
from scorekeeper.common.short_names import names_within

from ..models import Tournament
from ..state import Phase, RoundState, State, TableState
from .matches import match_lists, sections_of, side_labels
from .standings import rows_of

Item = TypeVar("Item")
LINES_A_PAGE, TABLES_A_ROW = 12, 3
NARROW_NAME = 13  # letters, in one of three columns
WIDE_NAME, LISTED_NAME, RANKED_NAME = 22, 24, 14
MOST_IN_A_LOW_CARD = 7
ROUNDS_A_PAGE, CALLS_A_PAGE = 3, 6
LOW_GROUP, HIGH_GROUP = 4, 8  # the sides in a card of half the screen's height, and of all of it
SIDE_NAME, CALLED_NAME = 20, 16


def _pages(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _listed(names: Sequence[tuple[str, int | None]], everybody: Sequence[str]) -> dict[str, Any]:
    """Names in alphabetical order, each with its table if it has one."""
    is_wide = any(len(name) > NARROW_NAME for name, _table in names)
    ordered = sorted(names, key=lambda pair: sort_key(pair[0]))
    pages = _pages(ordered, LINES_A_PAGE * (2 if is_wide else 3))
    return {"names": pages, "is_wide": is_wide, "floor_names": names_within(everybody, LISTED_NAME)}


def _in_order(state: State, table: TableState) -> TableState:
    """Level finalists stand as they do in the standings."""
    order = {row.who: index for index, row in enumerate(state.standings)}
    return replace(table, lines=sorted(table.lines, key=lambda x: order.get(x.who, len(order))))


def _tables(state: State, shown: RoundState, everybody: Sequence[str]) -> dict[str, Any]:
    tables = shown.tables
    if state.phase is Phase.DRAWN and len(tables) > 2 * TABLES_A_ROW:
        # In a large room, people look for their own name rather than read every table.
        return _listed([(x.name, table.number) for table in tables for x in table.lines], everybody)
    if state.final and tables[0].tallies:
        tables = [_in_order(state, tables[0])]
    is_low = max(len(table.ranking) for table in tables) <= MOST_IN_A_LOW_CARD
    is_two_rows = is_low and len(tables) > TABLES_A_ROW
    pages = _pages(tables, TABLES_A_ROW * (1 + is_two_rows))
    is_square = is_two_rows and len(tables) == 4
    is_narrow = len(pages[0]) > 2 and not is_square
    return {
        "tables": pages,
        "is_two_rows": is_two_rows,
        "is_square": is_square,
        "floor_names": names_within(everybody, NARROW_NAME if is_narrow else WIDE_NAME),
    }


def _matches(state: State, shown: RoundState, labels: Mapping[str, str]) -> dict[str, Any]:
    called = match_lists(state, 0).called
    has_results = any(match.games for match in shown.matches)
    if has_results:
        # The latest calls come first, since the others have found their table.
        called.sort(key=lambda cell: -cell.match.row.id if cell.match.row else 0)
    has_two_lines = any(len(labels[x.name]) > CALLED_NAME for c in called for x in c.lines)
    calls = _pages(called, CALLS_A_PAGE - 2 * has_two_lines)
    room: dict[str, Any] = {"calls": calls, "standings": []}
    if len(called) > 2 * CALLS_A_PAGE and not has_results:
        return room | _listed(
            [(labels[x.name], c.match.table) for c in called for x in c.lines], []
        )
    if shown.groups:
        is_low = max(len(group.rows) for group in shown.groups) <= LOW_GROUP
        cards = [
            (group, [(row, state.people[row.who]) for row in rows])
            for group in shown.groups
            for rows in _pages(group.rows, HIGH_GROUP)
        ]
        return room | {"groups": _pages(cards, 4 if is_low else 2), "is_two_rows": is_low}
    sections = sections_of(state, shown, ROUNDS_A_PAGE)
    in_play = [s for s in sections if any(m.ids and not m.match.winner for m in s.matches)]
    return room | {"sections": in_play or sections[-1:]}


def screen_content(tournament: Tournament, state: State) -> dict[str, Any]:
    rows, shown = rows_of(tournament, state), state.latest
    room: dict[str, Any] = {"standings": _pages([r for r in rows if r.place], LINES_A_PAGE)}
    everybody = [] if tournament.has_sides else [person.name for person in state.people.values()]
    room |= {"side_names": names_within(everybody, RANKED_NAME), "floor_names": {}}
    labels = side_labels(state.people.values(), SIDE_NAME) if tournament.has_sides else {}
    if state.phase is Phase.ENDED:
        room["podium"] = [row for row in rows if row.place and row.place <= 3][:5]
    elif shown is None:
        entered = (state.people[who].name for who in state.present_for(1))
        room |= _listed([(labels.get(name, name), None) for name in entered], everybody)
    elif shown.tables:
        room |= _tables(state, shown, everybody)
    else:
        room |= _matches(state, shown, labels)
    if tournament.has_sides:
        room["floor_names"] = room["side_names"] = labels
    return room
