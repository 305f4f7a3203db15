"""The parts of a `State`. People are named by their entrant's id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorekeeper.play.models import Ending
from scorekeeper.ranking import Cut, Number, Ranked, Tally, cut


class Phase(StrEnum):
    BETWEEN = auto()  # nothing is drawn
    DRAWN = auto()
    PLAYING = auto()
    ENDED = auto()


class Person(NamedTuple):
    id: int
    name: str
    has_paid: bool
    has_withdrawn: bool
    excused_from: int | None
    penalty: Number


class Line(NamedTuple):
    """Somebody at a table. A stand-in's `who` is negative. No `tally` means no hand yet."""

    who: int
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
    hands: int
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
    number: int
    is_final: bool
    ending: str
    length: int
    started_at: datetime | None
    closed_at: datetime | None
    tables: Sequence[TableState]

    def __str__(self) -> str:
        return _("The final") if self.is_final else _("Round %(number)d") % {"number": self.number}

    @property
    def is_in_play(self) -> bool:
        return self.started_at is not None and self.closed_at is None

    @property
    def ends_at(self) -> datetime | None:
        if self.started_at is None or self.ending != Ending.CLOCK:
            return None
        return self.started_at + timedelta(minutes=self.length)

    @property
    def entrants(self) -> list[int]:
        return [line.who for table in self.tables for line in table.lines if not line.is_stand_in]

    def place_of(self, who: int) -> tuple[TableState, Line] | None:
        found = ((table, line) for table in self.tables for line in table.lines if line.who == who)
        return next(found, None)


@dataclass(frozen=True)
class State:
    """`qualifying` are the standings without the final, and `standings` those with it."""

    version: int
    planned_rounds: int
    final_size: int
    has_ended: bool
    people: Mapping[int, Person]
    rounds: Sequence[RoundState]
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
        return self.latest if self.latest and self.latest.is_final else None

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
    def has_next(self) -> bool:
        return not self.has_ended and self.next_number <= self.planned_rounds + bool(
            self.final_size
        )

    @property
    def next_is_final(self) -> bool:
        return self.has_next and self.next_number > self.planned_rounds

    def present_for(self, number: int) -> list[int]:
        people = self.people.values()
        return [p.id for p in people if not p.has_withdrawn and p.excused_from != number]

    @property
    def cut(self) -> Cut:
        """Who would play the final, by the current standings."""
        return cut(self.qualifying, set(self.present_for(self.planned_rounds + 1)), self.final_size)

    @property
    def changed_qualifiers(self) -> tuple[list[str], list[str]] | None:
        """Who would now come into the seated final, and who would leave it, if anybody."""
        if self.final is None:
            return None
        seated = set(self.final.entrants)
        eligible = seated.union(self.present_for(self.final.number))
        through, level, _seats = cut(self.qualifying, eligible, len(seated))
        if set(through) <= seated <= {*through, *level}:
            return None
        coming = [who for who in through if who not in seated]
        going = [who for who in self.final.entrants if who not in (*through, *level)]
        # Whoever is level at the cut would have to be chosen among.
        coming = coming or [who for who in level if who not in seated]
        going = going or [who for who in level if who in seated]
        return [self.people[who].name for who in coming], [self.people[who].name for who in going]
