"""Proposes what to do with each waiting hand. `mine` wait on this phone; `theirs` are stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto

from scorekeeper.scoring import Call, Deal, Passed, Void
from scorekeeper.scoring.seating import line_up

from ...models import Hand, Session
from ..new_hand import NewHand
from .conflicts import SAME_WITHIN, is_like


class Action(StrEnum):
    SAME = auto()  # it is that stored hand, which stays
    REPLACE = auto()  # it is that stored hand, and this phone has it right
    BEFORE = auto()  # it is another hand, played before that one
    LAST = auto()  # it is another hand, played after all of them
    OMIT = auto()  # it does not count


@dataclass(frozen=True)
class Decision:
    action: Action
    uid: str = ""  # of the stored hand that the action refers to

    def __str__(self) -> str:
        return f"{self.action}:{self.uid}"


def _align(mine: Sequence[NewHand], theirs: Sequence[Hand]) -> dict[int, int]:
    """Pairs like hands, as indexes from `mine` to `theirs`: a longest common subsequence.

    Of two equally long ones, that with the closer times wins.
    """
    Alignment = tuple[int, timedelta, dict[int, int]]  # length, minus the time apart, pairs
    previous_row: list[Alignment] = [(0, timedelta(), {})] * (len(theirs) + 1)
    for i, new in enumerate(mine):
        row = previous_row[:1]
        for j, stored in enumerate(theirs):
            options = [row[j], previous_row[j + 1]]
            apart = abs(new.played_at - (stored.played_at or new.played_at))
            if apart <= SAME_WITHIN and is_like(new, stored):
                length, closeness, pairs = previous_row[j]
                options.append((length + 1, closeness - apart, pairs | {i: j}))
            row.append(max(options, key=lambda option: option[:2]))
        previous_row = row
    return previous_row[-1][2]


def _others_sat_out(session: Session, new: NewHand, stored: Hand) -> bool:
    entry = new.entry
    if not isinstance(entry, Call | Deal | Passed | Void):
        return False
    rules, dealer = session.rules_at(new.rule_set), entry.dealer or new.due
    return set(line_up(session.game, rules, new.seats, dealer, entry.out).out) != set(stored.out)


def propose(session: Session, mine: Sequence[NewHand], theirs: Sequence[Hand]) -> list[Decision]:
    """A hand that has a pair is the same hand. The others are put in order of time."""
    pairs, decisions = _align(mine, theirs), []
    below = 0  # the index in `theirs` of the first hand that may come after the next of mine
    for i, new in enumerate(mine):
        if (j := pairs.get(i)) is not None:
            # If the other phone missed hands before this one, it had the wrong people sitting out.
            is_better = i > j and _others_sat_out(session, new, theirs[j])
            decisions.append(Decision(Action.REPLACE if is_better else Action.SAME, theirs[j].uid))
            below = j + 1
            continue
        next_pair = min((j for later, j in pairs.items() if later > i), default=len(theirs))
        while below < next_pair and (theirs[below].played_at or new.played_at) <= new.played_at:
            below += 1
        if below == len(theirs):
            decisions.append(Decision(Action.LAST))
        else:
            decisions.append(Decision(Action.BEFORE, theirs[below].uid))
    return decisions
