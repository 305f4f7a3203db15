"""Who has won a hand, and what hands add to a person's tally."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .records import Tally

Who = TypeVar("Who")


@dataclass(frozen=True)
class PlayedHand(Generic[Who]):
    """`payouts` has everybody who played. `calling` is the caller, if any, then the partners.

    A call that was neither `won` nor `lost` is a draw.
    """

    payouts: Mapping[Who, int]
    calling: Sequence[Who] = ()
    won: bool = False
    lost: bool = False

    @property
    def defenders(self) -> tuple[Who, ...]:
        return tuple(who for who in self.payouts if who not in self.calling)

    @property
    def winners_and_losers(self) -> tuple[tuple[Who, ...], tuple[Who, ...]]:
        """Without a caller, those above the mean payout have beaten those below it."""
        if self.won:
            return tuple(self.calling), self.defenders
        if self.lost:
            return self.defenders, tuple(self.calling)
        if self.calling:
            return (), ()
        total, size = sum(self.payouts.values()), len(self.payouts)
        return (
            tuple(who for who, paid in self.payouts.items() if paid * size > total),
            tuple(who for who, paid in self.payouts.items() if paid * size < total),
        )


def tally_hands(hands: Iterable[PlayedHand[Who]], points: Mapping[Who, int]) -> dict[Who, Tally]:
    """For those who played. Their `points` are given, since they include adjustments."""
    counts: defaultdict[Who, Counter[str]] = defaultdict(Counter)
    for hand in hands:
        for who in hand.payouts:
            counts[who]["hands"] += 1
        for place, who in enumerate(hand.calling):
            counts[who]["as_partner" if place else "calls"] += 1
        for who in hand.winners_and_losers[0]:
            counts[who]["hands_won"] += 1
    return {who: Tally(points.get(who, 0), **count) for who, count in counts.items()}
