"""The groups and the knockout as they stand: who is due to meet whom, and with what result."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from scorekeeper import ranking
from scorekeeper.play.models import Outcome
from scorekeeper.ranking import GroupRow
from scorekeeper.ranking.matches import BYE, GROUP_KEY, THIRD_PLACE, Games, knockout_key

from ..models import Match, Round, Tournament
from .people import Person


class MatchRow(NamedTuple):
    """A stored `Match`. `sheet_games` are those on its sheet, as far as they decide it."""

    id: int
    key: str
    home: int
    away: int
    games_to_win: int
    games: Games | None
    source: str
    is_restarted: bool
    table: int | None
    is_called: bool
    session: int | None
    hands: int
    is_open: bool
    sheet_games: Games
    late_hands: int

    @property
    def sheet_result(self) -> Games | None:
        return self.sheet_games if self.games_to_win in self.sheet_games else None

    @property
    def has_begun(self) -> bool:
        return bool(self.hands or (self.games and self.source != Match.Source.FORFEIT))

    @property
    def differs_from_sheet(self) -> bool:
        return self.source == Match.Source.SHEET and self.games != self.sheet_result

    def seen_by(self, first: int | None, games: Games) -> Games:
        """`games`, with those of the side `first` in front."""
        return games if first == self.home else (games[1], games[0])


@dataclass(frozen=True)
class MatchState:
    """`to_go` counts a knockout's rounds after this one. `waits_for` is for an unknown side."""

    match: ranking.Match
    sides: tuple[Person | None, Person | None]
    row: MatchRow | None
    games_to_win: int
    group: str = ""
    to_go: int = 0
    waits_for: tuple[str, str] = ("", "")

    def __str__(self) -> str:
        if self.group:
            return group_title(self.group)
        if self.key == THIRD_PLACE:
            return _("Match for third place")
        names = (
            _("The final"),
            _("Semi-finals"),
            _("Quarter-finals"),
            _("Last 16"),
            _("Last 32"),
            _("Last 64"),
        )
        if self.to_go < len(names):
            return names[self.to_go]
        return _("Last %(count)d") % {"count": 2 ** (self.to_go + 1)}

    @property
    def key(self) -> str:
        return self.match.key

    @property
    def games(self) -> Games | None:
        return self.match.games

    @property
    def ids(self) -> set[int]:
        return {side.id for side in self.sides if side}

    @property
    def is_ready(self) -> bool:
        return all(self.sides) and self.games is None

    @property
    def has_begun(self) -> bool:
        return bool(self.row and self.row.has_begun)

    @property
    def table(self) -> int | None:
        """Where it is being played now."""
        return self.row.table if self.row and self.row.is_called and self.is_ready else None

    @property
    def is_forfeit(self) -> bool:
        """Whether a side's absence has decided it, and no stored result."""
        is_absent = any(side and side.never_came for side in self.sides)
        has_result = self.row and (self.row.games or self.row.sheet_result)
        return self.games is not None and (is_absent or not has_result)

    @property
    def is_walkover(self) -> bool:
        sources = Match.Source.WALKOVER, Match.Source.FORFEIT
        return self.is_forfeit or bool(self.row and self.row.source in sources)

    @property
    def score(self) -> Games | None:
        """The result, or else the games so far."""
        if self.games is None and self.row and self.row.hands:
            return self.row.seen_by(self.match.sides[0], self.row.sheet_games)
        return self.games


@dataclass(frozen=True)
class GroupState:
    label: str
    rows: Sequence[GroupRow]
    matches: Sequence[MatchState]

    def __str__(self) -> str:
        return group_title(self.label)

    @cached_property
    def is_complete(self) -> bool:
        return all(match.games for match in self.matches)

    @property
    def ties(self) -> list[list[int]]:
        """The sides that are level on everything, once all is played."""
        places = ([row.who for row in rows] for _p, rows in groupby(self.rows, lambda r: r.place))
        return [level for level in places if len(level) > 1 and self.is_complete]


def group_title(label: str) -> str:
    return _("Group %(label)s") % {"label": label}


def group_label(index: int) -> str:
    """A to Z, then AA."""
    return (group_label(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def qualifying_order(group: GroupState, people: Mapping[int, Person]) -> dict[str, GroupRow]:
    """By labels such as "A1". A side that is excused from the knockout comes last."""
    rows = sorted(group.rows, key=lambda row: people[row.who].excused_from is not None)
    return {f"{group.label}{place}": row for place, row in enumerate(rows, start=1)}


def places_in(groups: Iterable[GroupState], people: Mapping[int, Person]) -> dict[str, int | None]:
    """Who holds each label, or None until that group is over. A tie goes by the draw."""
    return {
        label: row.who if group.is_complete else None
        for group in groups
        for label, row in qualifying_order(group, people).items()
    }


def read_rows(tournament: Tournament, late: Mapping[int, int]) -> list[MatchRow]:
    fields = [*MatchRow._fields[:11], "session__row_count", "session__ended_at"]
    rows: list[Any] = list(tournament.matches.values_list(*fields, named=True))
    played = [row.session for row in rows if row.session__row_count]
    outcomes = Outcome.objects.filter(hand__session__in=played).order_by("hand__position")
    winners: defaultdict[int, list[str]] = defaultdict(list)
    for session, side in outcomes.values_list("hand__session", "winners"):
        winners[session] += side[:1]
    return [
        MatchRow._make(
            (
                *row[:5],
                row.games and tuple(row.games),
                *row[6:11],
                row.session__row_count or 0,
                bool(row.session and not row.session__ended_at),
                _games_won(winners[row.session], row.games_to_win),
                late.get(row.session, 0),
            )
        )
        for row in rows
    ]


def _games_won(winners: Iterable[str], games_to_win: int) -> Games:
    """`winners` has a player's key for each game. The sides sit alternately, from "p0" on."""
    games = [0, 0]
    for key in winners:
        if games_to_win not in games:
            games[int(key[1:]) % 2] += 1
    return games[0], games[1]


class StageReader:
    """Works out one stage from its draw. Before its start, no result counts."""

    def __init__(
        self,
        tournament: Tournament,
        stored: Round,
        people: Mapping[int, Person],
        rows: Iterable[MatchRow],
    ) -> None:
        self.tournament, self.stored, self.people = tournament, stored, people
        counting = (row for row in rows if stored.started_at and not row.is_restarted)
        self.rows = {(row.key, frozenset((row.home, row.away))): row for row in counting}

    def _result(self, key: str, one: int, other: int) -> Games | None:
        row, sides = self.rows.get((key, frozenset((one, other)))), (one, other)
        is_absent = any(self.people[who].never_came for who in sides)
        if row and not is_absent and (games := row.games or row.sheet_result):
            return row.seen_by(one, games)
        first, second = (self.people[who].absence for who in sides)
        if not (self.stored.started_at and (first or second)):
            return None
        most = row.games_to_win if row and row.games else self.tournament.games_to_win
        # If both have gone, nobody wins in a group. A knockout has to move one of them on.
        if first == second and key.startswith(GROUP_KEY):
            return 0, 0
        return (0, most) if first > second else (most, 0)

    def _state(self, match: ranking.Match, **place: Any) -> MatchState:
        row = self.rows.get((match.key, frozenset(who or BYE for who in match.sides)))
        one, other = (self.people.get(who or BYE) for who in match.sides)
        length = row.games_to_win if row and row.has_begun else self.tournament.games_to_win
        return MatchState(match, (one, other), row, length, **place)

    def groups(self) -> list[GroupState]:
        groups = []
        for index, sides in enumerate(self.stored.draw):
            label, matches = group_label(index), ranking.group_matches(sides, self._result)
            rows = ranking.group_table(sides, matches, self.stored.tie_order)
            groups.append(GroupState(label, rows, [self._state(m, group=label) for m in matches]))
        return groups

    def knockout(self, places: Mapping[str, int | None]) -> list[MatchState]:
        draw = self.stored.draw
        pairs = [[places.get(side, side) if side else BYE for side in pair] for pair in draw]
        third_place = self.tournament.third_place
        matches = ranking.knockout_matches(pairs, self._result, third_place=third_place)
        labels = {knockout_key(1, number): pair for number, pair in enumerate(draw, start=1)}
        return [
            self._state(
                match,
                to_go=matches[-1].round - match.round,
                waits_for=tuple(side or "" for side in labels.get(match.key, ("", ""))),
            )
            for match in matches
        ]
