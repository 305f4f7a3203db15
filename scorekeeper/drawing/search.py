"""Swapping people between tables until few pairs meet again: a tabu search."""

from collections.abc import Sequence

from .lots import Lots

# The search stops after evaluating this many swaps. It is not a time limit, because a seed must
# always give the same tables.
MOST_SWAPS_WEIGHED = 1_500_000
MOST_STEPS = 8_000
LONGEST_BAN = 5


class Search:
    """People are numbers. `met[a][b]` counts two people's meetings, and `turns[a]` is the cost
    of another turn at a larger table. `sizes` has the larger tables first."""

    def __init__(
        self, met: Sequence[Sequence[int]], turns: Sequence[int], sizes: Sequence[int], lots: Lots
    ) -> None:
        self.turns, self.lots = turns, lots
        self.people = range(len(turns))
        # One repeated meeting costs more than any unfairness in the turns.
        self.weight = sum(turns) + 1
        self.met = [[count * self.weight for count in row] for row in met]
        self.is_large = [size > sizes[-1] for size in sizes]
        self.table_of = [0] * len(turns)
        seats = (table for table, size in enumerate(sizes) for _seat in range(size))
        by_turns = sorted(lots.shuffled(self.people), key=turns.__getitem__)
        for person, table in zip(by_turns, seats, strict=True):
            self.table_of[person] = table
        # What each person would cost at each table, among those who sit there now.
        self.costs = [[turn * large for turn in turns] for large in self.is_large]
        for person, table in enumerate(self.table_of):
            self._add(person, table, 1)

    def _add(self, person: int, table: int, sign: int) -> None:
        pairs = zip(self.costs[table], self.met[person], strict=True)
        self.costs[table] = [cost + sign * met for cost, met in pairs]

    def _worth_moving(self) -> list[int]:
        """People who meet somebody again. If there are none, those at a larger table too often."""
        own = [self.costs[table][person] for person, table in enumerate(self.table_of)]
        if meeting := [person for person in self.people if own[person] >= self.weight]:
            return meeting
        at_small = (p for p in self.people if not self.is_large[self.table_of[p]])
        fewest = min(self.turns[person] for person in at_small)
        return [person for person in self.people if own[person] > fewest]

    def _changes(self, person: int) -> list[tuple[int, int]]:
        """What a swap with each person at another table would add to the cost."""
        costs, home, met = self.costs, self.table_of[person], self.met[person]
        here, now = costs[home], costs[home][person]
        return [
            (costs[table][person] - now + here[other] - costs[table][other] - 2 * met[other], other)
            for other, table in enumerate(self.table_of)
            if table != home
        ]

    def _swap(self, person: int, other: int) -> None:
        home, away = self.table_of[person], self.table_of[other]
        for who, old, new in ((person, home, away), (other, away, home)):
            self._add(who, old, -1)
            self._add(who, new, 1)
            self.table_of[who] = new

    def best(self) -> list[int]:
        """Each person's table."""
        cost = lowest = 0
        best, banned_until = list(self.table_of), [0] * len(self.people)
        steps = min(MOST_STEPS, MOST_SWAPS_WEIGHED // len(self.people))
        for step in range(steps if len(self.costs) > 1 else 0):
            if not (movers := self._worth_moving()):
                break
            person = self.lots.pick(movers)
            allowed = [
                (change, other)
                for change, other in self._changes(person)
                if max(banned_until[person], banned_until[other]) <= step or cost + change < lowest
            ]
            if not allowed:
                continue
            least = min(allowed)[0]
            # A swap that raises the cost is seldom taken, but often enough to leave a local
            # minimum.
            if least > 0 and self.lots.number() > 0.05:
                continue
            other = self.lots.pick([other for change, other in allowed if change == least])
            self._swap(person, other)
            for who in (person, other):
                banned_until[who] = step + 1 + int(self.lots.number() * LONGEST_BAN)
            cost += least
            if cost < lowest:
                lowest, best = cost, list(self.table_of)
        return best
