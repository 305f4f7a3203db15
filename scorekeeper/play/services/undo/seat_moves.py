"""What happened between two seatings, and undoing just that at a later one."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Moves:
    replaced: dict[str, str]  # each newcomer, and whose seat they took
    arrived: list[str]
    left: list[str]
    moved: dict[str, str]  # each person who changed places, and who had that place before


def moves_between(before: Sequence[str], after: Sequence[str]) -> Moves:
    same_seat = zip(before, after, strict=True) if len(before) == len(after) else ()
    replaced = {new: old for old, new in same_seat if new not in before and old not in after}
    stayed = zip(
        (player for player in before if player in after),
        (player for player in after if player in before),
        strict=True,
    )
    return Moves(
        replaced,
        [player for player in after if player not in before and player not in replaced],
        [player for player in before if player not in after and player not in replaced.values()],
        {new: old for old, new in stayed if new != old},
    )


def unmoved(now: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[str] | None:
    """`now` without the moves from `before` to `after`. None if those people have moved again."""
    moves = moves_between(before, after)
    if [p for p in now if p in moves.moved] != [p for p in after if p in moves.moved]:
        return None
    if any(new not in now or old in now for new, old in moves.replaced.items()):
        return None
    back = moves.moved | moves.replaced
    seats = [back.get(player, player) for player in now if player not in moves.arrived]
    for player in moves.left:
        if player not in seats:
            neighbours = [p for p in before[: before.index(player)] if p in seats]
            seats.insert(seats.index(neighbours[-1]) + 1 if neighbours else 0, player)
    return seats
