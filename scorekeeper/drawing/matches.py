"""Drawing sides into groups, or into the first round of a knockout."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from .lots import Lots

Side = TypeVar("Side", bound=Hashable)
USUAL_GROUP = 4


def group_count(sides: int, wanted: int | None = None) -> int:
    """About four sides to each, unless a number is `wanted`."""
    return wanted or max(1, (sides + USUAL_GROUP // 2) // USUAL_GROUP)


def draw_groups(
    sides: Sequence[Side], count: int, lots: Lots, drawn: Sequence[Sequence[Side]] = ()
) -> list[list[Side]]:
    """Groups whose sizes differ by at most one. Of those `drawn` before, as few as can be move."""
    present = set(sides)
    kept = drawn if len(drawn) == count else [()] * count
    groups = [[side for side in group if side in present] for group in kept]
    placed = {side for group in groups for side in group}
    for side in lots.shuffled(side for side in sides if side not in placed):
        min(groups, key=len).append(side)
    while len(smallest := min(groups, key=len)) + 1 < len(largest := max(groups, key=len)):
        smallest.append(largest.pop())
    return groups


def _first_round_size(sides: int) -> int:
    return max(1, 2 ** (sides - 1).bit_length() // 2)


def _seeding_order(count: int) -> list[int]:
    """0, 3, 1, 2 for four: the best two can meet only in the final."""
    order = [0]
    while len(order) < count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def _opponent(side: Side, others: Sequence[Side], group_of: Mapping[Side, int]) -> Side:
    """The worst placed side of another group that leaves the rest a way to avoid their own."""
    sizes = Counter(group_of[other] for other in others)
    crowded, size = sizes.most_common(1)[0]
    strangers = [other for other in others if group_of[other] != group_of[side]]
    if 2 * size > len(others):
        strangers = [other for other in strangers if group_of[other] == crowded] or strangers
    return (strangers or others)[-1]


def seed_knockout(seeds: Sequence[Side], group_of: Mapping[Side, int]) -> list[list[Side | None]]:
    """The pairs of the first round, from the top of the bracket down. None is a bye.

    The first `seeds` get the byes. Two sides of one group meet only if that cannot be avoided.
    """
    size = _first_round_size(len(seeds))
    byes = 2 * size - len(seeds)
    pairs: list[list[Side | None]] = [[side, None] for side in seeds[:byes]]
    waiting = list(seeds[byes:])
    while waiting:
        best = waiting.pop(0)
        waiting.remove(opponent := _opponent(best, waiting, group_of))
        pairs.append([best, opponent])
    return [pairs[seed] for seed in _seeding_order(size)]


def draw_knockout(
    sides: Sequence[Side], lots: Lots, drawn: Sequence[Sequence[Side | None]] = ()
) -> list[list[Side | None]]:
    """As `seed_knockout`, by lot. The pairs `drawn` before stay, if they are the right number."""
    if len(drawn) != _first_round_size(len(sides)):
        return seed_knockout(lots.shuffled(sides), {side: n for n, side in enumerate(sides)})
    present = set(sides)
    pairs: list[list[Side | None]] = [[side for side in pair if side in present] for pair in drawn]
    placed = {side for pair in pairs for side in pair}
    for side in lots.shuffled(side for side in sides if side not in placed):
        min(lots.shuffled(pairs), key=len).append(side)
    while [] in pairs:
        pairs[pairs.index([])] = [max(pairs, key=len).pop()]
    return [[*pair, None][:2] for pair in pairs]
