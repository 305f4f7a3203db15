"""Matches as they are listed, and the bracket in sections that fit a screen or a page."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorekeeper.common.name_lists import split_at_spaces
from scorekeeper.common.names import letters
from scorekeeper.ranking.matches import BYE, THIRD_PLACE, knockout_key

from ..state import MatchState, Person, RoundState, State
from ..state.matches import group_title

UNKNOWN, NO_BREAK = "…", "\N{NO-BREAK SPACE}"


class SideLine(NamedTuple):
    """`who` is None for a bye, or for a side that is not known yet."""

    who: int | None
    name: str
    games: int | None = None
    has_won: bool = False
    has_lost: bool = False


class Cell(NamedTuple):
    match: MatchState
    lines: list[SideLine]


class Column(NamedTuple):
    title: str
    cells: list[Cell]


class Section(NamedTuple):
    """Some matches of one round, and those that they lead to."""

    columns: list[Column]
    third_place: Cell | None

    @property
    def matches(self) -> list[MatchState]:
        cells = [cell for column in self.columns for cell in column.cells]
        return [cell.match for cell in (*cells, self.third_place) if cell]


def _awaited(state: State, match: MatchState, index: int) -> str:
    """Who will take this side of a knockout's match."""
    if match.match.sides[index] == BYE:
        return _("Bye")
    if label := match.waits_for[index]:
        letters = label.rstrip("0123456789")
        values = {"group": group_title(letters), "place": label.removeprefix(letters)}
        return _("%(group)s, place %(place)s") % values
    number = match.key.partition("-")[2]
    feeder = number and knockout_key(match.match.round - 1, 2 * int(number) - 1 + index)
    earlier = state.matches.get(feeder)
    if earlier and earlier.table:
        # Alone on a line, the number would look like a score.
        text = _("Winner at table %(number)d") % {"number": earlier.table}
        return NO_BREAK.join(text.rsplit(" ", 1))
    return UNKNOWN


def cell_of(state: State, match: MatchState) -> Cell:
    winner, score = match.match.winner if match.games else None, match.score or (None, None)
    lines = [
        SideLine(side.id, side.name, games, side.id == winner, winner not in (None, side.id))
        if side
        else SideLine(None, _awaited(state, match, index))
        for index, (side, games) in enumerate(zip(match.sides, score, strict=True))
    ]
    return Cell(match, lines)


def sections_of(state: State, played: RoundState, depth: int) -> list[Section]:
    """Each has at most `depth` rounds. The earliest come first."""
    cells = {match.key: cell_of(state, match) for match in played.bracket}
    third_place = cells.pop(THIRD_PLACE, None)
    rounds = [list(each) for _n, each in groupby(cells.values(), lambda c: c.match.match.round)]
    sections, width = [], 2 ** (depth - 1)
    for start in range(0, len(rounds), depth):
        is_last = start + depth >= len(rounds)
        # The final never stands without its semi-finals.
        band = rounds[max(0, min(start, len(rounds) - 2)) : start + depth]
        count = max(1, len(band[0]) // width)
        for index in range(count):
            parts = (each[index * len(each) // count :][: len(each) // count] for each in band)
            columns = [Column(str(part[0].match), part) for part in parts]
            sections.append(Section(columns, third_place if is_last else None))
    return sections


def match_in_words(match: MatchState) -> str:
    """Such as "Semi-finals: Rossi e Salani – Neri e Conti, 2–1"."""
    names = " – ".join(side.name if side else UNKNOWN for side in match.sides)
    if match.is_walkover:
        return f"{match}: {names}, {score_in_words(match)} ({_('walkover')})"
    return f"{match}: {names}, {score_in_words(match)}" if match.score else f"{match}: {names}"


def score_in_words(match: MatchState) -> str:
    return "–".join(map(str, match.score or ()))


def matches_of(state: State, who: int) -> list[Cell]:
    return [cell_of(state, match) for match in state.drawn_matches if who in match.ids]


class MatchLists(NamedTuple):
    called: list[Cell]
    ready: list[Cell]
    latest: list[Cell]  # the last few results, for a quick correction


def match_lists(state: State, most: int) -> MatchLists:
    """At `most` so many of those that are not at a table."""
    ready = state.ready
    called = sorted((match for match in ready if match.table), key=lambda match: match.table or 0)
    decided = [match for _pk, match in sorted(state.counted.items()) if match.games]
    waiting = [match for match in ready if not match.table][:most]
    lists = called, waiting, decided[::-1][:most]
    return MatchLists(*([cell_of(state, match) for match in each] for each in lists))


def _shortened(side: Person, *, with_initials: bool) -> list[str]:
    if not side.is_named_after_players:
        return [side.name]
    names = (split_at_spaces(player, fewest=1) for player in side.players)
    return [
        f"{letters(n[0])[0]}.{NO_BREAK}{n[-1]}" if with_initials and n[1:] else n[-1] for n in names
    ]


def side_labels(sides: Collection[Person], most: int) -> Mapping[str, str]:
    """By name. A longer one is cut down to its surnames, with initials if those are another's."""
    labels = {side.name: side.name for side in sides}
    for with_initials in (True, False):
        short = {side.name: _shortened(side, with_initials=with_initials) for side in sides}
        uses = Counter(map(frozenset, short.values()))
        for name, parts in short.items():
            if len(name) > most and uses[frozenset(parts)] == 1:
                labels[name] = " / ".join(parts)
    return labels
