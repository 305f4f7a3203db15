"""Drawing a round. People are named by ids, and a table lists them from its first dealer on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from .lots import Lots
from .search import Search
from .sizes import TableSize

Tables = Sequence[Sequence[int]]


def _meetings(rounds: Iterable[Tables]) -> Counter[tuple[int, int]]:
    return Counter(
        pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)
    )


def draw(
    people: Sequence[int], size: TableSize, seed: int | str, earlier: Sequence[Tables] = ()
) -> list[list[int]]:
    """Draws tables with few repeated pairs. After that, people take turns at the larger tables.

    The same arguments give the same tables. Raises `NoTables`.
    """
    sizes, lots = size.tables_for(len(people)), Lots(seed)
    number_of = {who: number for number, who in enumerate(people)}
    met = [[0] * len(people) for _who in people]
    for (one, other), count in _meetings(earlier).items():
        if one in number_of and other in number_of:
            met[number_of[one]][number_of[other]] = met[number_of[other]][number_of[one]] = count
    turns: Counter[int] = Counter()
    for past in earlier:
        smallest = min(map(len, past), default=0)
        turns.update(who for table in past if len(table) > smallest for who in table)
    # Squared, so that a third turn for one person costs more than a second for two.
    table_of = Search(met, [turns[who] ** 2 for who in people], sizes, lots).best()
    tables: list[list[int]] = [[] for _size in sizes]
    for who in lots.shuffled(people):
        tables[table_of[number_of[who]]].append(who)
    return tables


def amend(
    tables: Tables,
    people: Sequence[int],
    size: TableSize,
    seed: int | str,
    earlier: Sequence[Tables] = (),
) -> list[list[int]]:
    """Adjusts drawn tables to the `people` who are here now, moving as few as possible.

    If the number of tables changes, it draws again. Raises `NoTables`.
    """
    sizes = size.tables_for(len(people))
    if len(sizes) != len(tables):
        return draw(people, size, seed, earlier)
    met, present = _meetings(earlier), set(people)
    seated = {who for table in tables for who in table}
    amended = [[who for who in table if who in present] for table in tables]

    def repeats(who: int, table: Sequence[int]) -> int:
        return sum(met[min(who, other), max(who, other)] for other in table)

    for newcomer in (who for who in people if who not in seated):
        crowding = [(len(table), repeats(newcomer, table)) for table in amended]
        amended[crowding.index(min(crowding))].append(newcomer)
    while len(smallest := min(amended, key=len)) + 1 < (most := max(map(len, amended))):
        movers = [(who, table) for table in amended if len(table) == most for who in table]
        who, table = min(movers, key=lambda mover: repeats(mover[0], smallest))
        table.remove(who)
        smallest.append(who)
    return amended
