"""How many tables there are, and how large."""

from dataclasses import dataclass


class NoTables(ValueError):
    """This many `people` cannot be seated. `more` is how many to add, `fewer` to remove."""

    def __init__(self, people: int, more: int, fewer: int | None) -> None:
        super().__init__(f"{people} people cannot be seated")
        self.people, self.more, self.fewer = people, more, fewer


@dataclass(frozen=True)
class TableSize:
    """`in_hand` people play each hand, and a table seats at `most` this many."""

    in_hand: int
    most: int

    def fits(self, people: int) -> bool:
        return 0 < people <= people // self.in_hand * self.most

    def tables_for(self, people: int) -> list[int]:
        """As many tables as can play, the larger ones first. Raises `NoTables`."""
        if not self.fits(people):
            fewer = next((less for less in range(1, people) if self.fits(people - less)), None)
            raise NoTables(people, self.in_hand - people % self.in_hand, fewer)
        count = people // self.in_hand
        return [people // count + (table < people % count) for table in range(count)]
