"""The parts of a `State`. People are named by their entrant's id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorekeeper.ranking import Cut, Ranked, Tally, cut

from ..models import Length, Stage
from .matches import GroupState, MatchRow, MatchState
from .people import Person


class Phase(StrEnum):
    BETWEEN = auto()  # nothing is drawn
    DRAWN = auto()
    PLAYING = auto()
    ENDED = auto()


class Line(NamedTuple):
    """Somebody at a table. A stand-in's `who` is negative. No `tally` means no hand yet."""

    who: int
    key: str  # on the sheet
    name: str
    is_seated: bool
    tally: Tally | None
    place: int | None

    @property
    def is_stand_in(self) -> bool:
        return self.who < 0


@dataclass(frozen=True)
class TableState:
    """`lines` are in order of play, followed by those who have left."""

    id: int
    number: int
    lines: Sequence[Line]
    session: int | None
    hands: int
    goal: int  # in a round that counts hands
    last_row_at: datetime | None
    is_on_paper: bool
    late_hands: int

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.number}

    @property
    def seated(self) -> list[Line]:
        return [line for line in self.lines if line.is_seated]

    @property
    def ranking(self) -> list[Line]:
        lines = [line for line in self.lines if line.is_seated or line.tally]
        return sorted(lines, key=lambda line: (line.place is None, line.place))

    @property
    def paper_surplus(self) -> int:
        """The sum of the totals from paper. Anything but zero is probably a mistake."""
        return sum(tally.points for tally in self.tallies.values()) if self.is_on_paper else 0

    @property
    def tallies(self) -> dict[int, Tally]:
        return {line.who: line.tally for line in self.lines if line.tally}


@dataclass(frozen=True)
class RoundState:
    """A stage has `tables`, or `groups`, or a `bracket`."""

    number: int
    stage: Stage
    ending: str
    length: int
    started_at: datetime | None
    closed_at: datetime | None
    tables: Sequence[TableState]
    groups: Sequence[GroupState] = ()
    bracket: Sequence[MatchState] = ()  # with its byes
    has_settled_ties: bool = False

    def __str__(self) -> str:
        return self.stage.title_at(self.number)

    def title_of(self, table: TableState) -> str:
        return self.stage.title_at(self.number, table)

    @cached_property
    def matches(self) -> list[MatchState]:
        """In the order in which they are played."""
        every = [*self.bracket, *(match for group in self.groups for match in group.matches)]
        return sorted((m for m in every if not m.match.is_bye), key=lambda m: m.match.round)

    @property
    def undecided(self) -> list[MatchState]:
        return [match for match in self.matches if match.games is None]

    @property
    def is_in_play(self) -> bool:
        return self.started_at is not None and self.closed_at is None

    @property
    def ends_at(self) -> datetime | None:
        if self.started_at is None or self.ending != Length.MINUTES:
            return None
        return self.started_at + timedelta(minutes=self.length)

    @property
    def entrants(self) -> list[int]:
        seated = [line.who for t in self.tables for line in t.lines if not line.is_stand_in]
        in_groups = [row.who for group in self.groups for row in group.rows]
        in_bracket = [who for each in self.bracket for who in each.match.sides if who]
        return list(dict.fromkeys([*seated, *in_groups, *in_bracket]))

    def place_of(self, who: int) -> tuple[TableState, Line] | None:
        found = ((table, line) for table in self.tables for line in table.lines if line.who == who)
        return next(found, None)


class Swap(NamedTuple):
    """Those who should take a seat in the final, or give one up: `sure`, and `seats` of `level`."""

    sure: list[Person]
    level: list[Person]
    seats: int

    @property
    def candidates(self) -> list[Person]:
        return [*self.sure, *self.level]


@dataclass(frozen=True)
class State:
    """`qualifying` are the standings without the final, and `standings` those with it."""

    version: int
    stages: Sequence[Stage]
    final_size: int
    has_ended: bool
    people: Mapping[int, Person]
    rounds: Sequence[RoundState]
    match_rows: Sequence[MatchRow]
    qualifying: Sequence[Ranked]
    standings: Sequence[Ranked]

    @property
    def latest(self) -> RoundState | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def started(self) -> list[RoundState]:
        return [each for each in self.rounds if each.started_at]

    @property
    def final(self) -> RoundState | None:
        return self.latest if self.latest and self.latest.stage is Stage.FINAL else None

    @property
    def absent(self) -> set[int]:
        return {who for who, person in self.people.items() if person.never_came}

    @property
    def drawn_matches(self) -> list[MatchState]:
        """Those of every stage, also of one that has not started."""
        return [match for played in self.rounds for match in played.matches]

    @cached_property
    def matches(self) -> dict[str, MatchState]:
        """Those of every started stage, by key."""
        return {match.key: match for played in self.started for match in played.matches}

    @property
    def undecided(self) -> list[MatchState]:
        return [match for played in self.started for match in played.undecided]

    @property
    def ready(self) -> list[MatchState]:
        """Those that can be played now."""
        return [] if self.has_ended else [match for match in self.undecided if match.is_ready]

    @cached_property
    def counted(self) -> dict[int, MatchState]:
        """By the id of its stored row, each match whose row counts."""
        return {m.row.id: m for m in self.matches.values() if m.row and not m.is_forfeit}

    @property
    def waiting_results(self) -> list[MatchRow]:
        """Those of a stage whose start was undone. They count again when it starts."""
        if self.phase is not Phase.DRAWN or self.latest is None:
            return []
        keys = {match.key for match in self.latest.matches}
        return [r for r in self.match_rows if r.key in keys and r.has_begun and not r.is_restarted]

    @property
    def left_out(self) -> list[Person]:
        """Sides that entered too late for the draw of the first stage."""
        if len(self.rounds) != 1 or self.has_ended or not self.rounds[0].stage.has_matches:
            return []
        drawn = set(self.rounds[0].entrants)
        return [self.people[who] for who in self.present_for(1) if who not in drawn]

    @property
    def ties(self) -> list[list[int]]:
        """Those in finished groups that the organiser has still to settle."""
        return [level for played in self.started for g in played.groups for level in g.ties]

    @property
    def phase(self) -> Phase:
        if self.has_ended:
            return Phase.ENDED
        if self.latest is None or self.latest.closed_at:
            return Phase.BETWEEN
        return Phase.PLAYING if self.latest.started_at else Phase.DRAWN

    @property
    def next_number(self) -> int:
        """The number of the first round that has not started."""
        return len(self.started) + 1

    @property
    def next_stage(self) -> Stage | None:
        to_come = () if self.has_ended else self.stages[len(self.started) :]
        return next(iter(to_come), None)

    @property
    def has_next(self) -> bool:
        return self.next_stage is not None

    def present_for(self, number: int) -> list[int]:
        people = self.people.values()
        return [p.id for p in people if not p.has_withdrawn and p.excused_from != number]

    @property
    def cut(self) -> Cut:
        """Who would play the final, by the current standings."""
        return cut(self.qualifying, set(self.present_for(len(self.stages))), self.final_size)

    @property
    def changed_qualifiers(self) -> tuple[Swap, Swap] | None:
        """Who would now come into the seated final, and who would leave it, if anybody."""
        if self.final is None:
            return None
        seated = self.final.entrants
        eligible = {*seated, *self.present_for(self.final.number)}
        through, level, seats = cut(self.qualifying, eligible, len(seated))
        if set(through) <= set(seated) <= {*through, *level}:
            return None
        level_in = [self.people[who] for who in level if who in seated]
        level_out = [self.people[who] for who in level if who not in seated]
        free = seats - len(level_in)
        coming = [self.people[who] for who in through if who not in seated]
        going = [self.people[who] for who in seated if who not in (*through, *level)]
        return (
            Swap(coming, level_out if free > 0 else [], max(free, 0)),
            Swap(going, level_in if free < 0 else [], max(-free, 0)),
        )
