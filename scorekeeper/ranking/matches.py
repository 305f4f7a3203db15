"""Matches between two sides: who meets whom in a group or a knockout, and the places."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .places import in_places

BYE = 0  # in place of a side's id. None is a side that is not known yet.
THIRD_PLACE = "third"
GROUP_KEY = "g"  # how the key of a match in a group begins

Games = tuple[int, int]
# Given a match's key and its two sides: their games, or None while it is undecided.
Results = Callable[[str, int, int], Games | None]


class Match(NamedTuple):
    """`key` names its place in a stage. `round` counts from 1."""

    key: str
    round: int
    sides: tuple[int | None, int | None]
    games: Games | None

    @property
    def is_bye(self) -> bool:
        return BYE in self.sides

    @property
    def winner(self) -> int | None:
        if self.is_bye:
            return self.sides[self.sides[0] == BYE]
        if self.games is None or self.games[0] == self.games[1]:
            return None
        return self.sides[self.games[0] < self.games[1]]

    @property
    def loser(self) -> int | None:
        if self.is_bye:
            return BYE
        return None if self.winner is None else self.sides[self.sides[0] == self.winner]


class GroupRow(NamedTuple):
    who: int
    place: int  # those who are level share it
    played: int
    won: int
    games_won: int
    games_lost: int


def _match(key: str, round: int, one: int | None, other: int | None, results: Results) -> Match:
    return Match(key, round, (one, other), results(key, one, other) if one and other else None)


def group_matches(sides: Sequence[int], results: Results) -> list[Match]:
    """All meet once, and nobody plays twice in a round. A key is made of the two sides' ids."""
    circle, matches = [*sides, *[BYE] * (len(sides) % 2)], []
    for round in range(1, len(circle)):
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one and other:
                matches.append(_match(group_key(one, other), round, one, other, results))
        circle.insert(1, circle.pop())
    return matches


def group_key(one: int, other: int) -> str:
    return f"{GROUP_KEY}{min(one, other)}-{max(one, other)}"


def group_table(
    sides: Sequence[int], matches: Iterable[Match], tie_order: Sequence[int] = ()
) -> list[GroupRow]:
    """By matches won, then those won among the level sides, games' difference and games won.

    What remains goes to whoever stands first in `tie_order`.
    """
    decided = [match for match in matches if match.games]
    won = Counter(match.winner for match in decided)
    among_level = Counter(m.winner for m in decided if won[m.winner] == won[m.loser])
    played = Counter(who for match in decided for who in match.sides)
    scored: Counter[int | None] = Counter()
    conceded: Counter[int | None] = Counter()
    for match in decided:
        for who, games in zip(match.sides, match.games or (), strict=True):
            scored[who] += games
            conceded[who] += sum(match.games or ()) - games
    preferred = {who: len(tie_order) - index for index, who in enumerate(tie_order)}
    keys = {
        s: (won[s], among_level[s], scored[s] - conceded[s], scored[s], preferred.get(s, 0))
        for s in sides
    }
    return [
        GroupRow(who, place, played[who], won[who], scored[who], conceded[who])
        for who, place in in_places(keys).items()
    ]


def knockout_key(round: int, number: int) -> str:
    return f"k{round}-{number}"


def knockout_matches(
    pairs: Sequence[Sequence[int | None]], results: Results, *, third_place: bool = False
) -> list[Match]:
    """Round by round from the first `pairs`, with the byes. The final is last."""
    matches: list[Match] = []
    for round in range(1, len(pairs).bit_length() + 1):
        latest = [
            _match(knockout_key(round, number), round, one, other, results)
            for number, (one, other) in enumerate(pairs, start=1)
        ]
        matches += latest
        if third_place and len(latest) == 2 and not any(match.is_bye for match in latest):
            one, other = (match.loser for match in latest)
            matches.append(_match(THIRD_PLACE, round + 1, one, other, results))
        pairs = [(a.winner, b.winner) for a, b in zip(latest[::2], latest[1::2], strict=False)]
    return matches


def knockout_places(matches: Sequence[Match]) -> dict[int, int]:
    """1, 2, 3, 3, 5 and so on. Those who are still in share the first place."""
    last = matches[-1].round
    reached = {who: (last + 1, False) for match in matches for who in match.sides if who}
    for match in matches:
        if match.loser and match.winner and match.key == THIRD_PLACE:
            reached[match.winner] = (last - 1, True)
        elif match.loser:
            reached[match.loser] = (match.round, False)
    return in_places(reached)
