"""Random choices that a seed can repeat."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Lots:
    """Built on `random()` alone, the one method that Python keeps the same between versions."""

    def __init__(self, seed: int | str) -> None:
        self.number = Random(seed).random

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.number() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _item: self.number())
