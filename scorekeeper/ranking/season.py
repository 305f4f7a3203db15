"""Adding nights up to a board."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from .formulas import Formula
from .nights import NightScore, points_family, score_night
from .places import in_places
from .records import Night, Number, Tally


@dataclass(frozen=True)
class Standing:
    """`nights` has the score for each night, or None. `place` is None below the minimum of hands.

    `earlier_place` is the place before the last night that was played.
    """

    who: int
    score: Number
    tally: Tally
    nights: Sequence[NightScore | None]
    place: int | None = None
    earlier_place: int | None = None

    @property
    def movement(self) -> int:
        """Places gained."""
        return self.earlier_place - self.place if self.place and self.earlier_place else 0


@dataclass(frozen=True)
class Standings:
    """`nights` holds everybody's scores, also of those who are not in `rows`."""

    rows: list[Standing]
    nights: list[Mapping[int, NightScore]]
    family: str


def counted_nights(formula: Formula, played: int) -> int:
    """How many of each person's best nights count. At least one does."""
    return min(played, max(1, (formula.planned_nights or played) - formula.drop_worst))


def standings(
    formula: Formula,
    nights: Sequence[Night],
    people: Iterable[int],
    *,
    min_hands: int = 0,
    usual_family: str = "",
) -> Standings:
    """The leaderboard of `people` after these nights, oldest first. Tied people keep their order.

    Anybody else takes up a place at their table, but is not on the leaderboard.
    """
    family = points_family(nights, usual_family)
    scored = _score_nights(formula, nights, family)
    played = [number for number, night in enumerate(nights) if night.tables]
    last = played[-1] if played else 0
    before, since = _tallies(nights[:last], family), _tallies(nights[last:], family)

    rows, earlier = [], []
    for who in people:
        scores = [night.get(who) for night in scored]
        if not any(scores):
            continue
        totals = [score.total if score else 0 for score in scores]
        tally = Tally.total(before[who])
        if any(scores[:last]):
            dropped = _dropped(formula, totals, scores, played[:-1])
            score = sum(totals[:last]) - sum(totals[number] for number in dropped)
            earlier.append(Standing(who, score, tally, ()))
        dropped = _dropped(formula, totals, scores, played)
        for number in dropped:
            if night := scores[number]:
                night.is_dropped = True
        score = sum(totals) - sum(totals[number] for number in dropped)
        rows.append(Standing(who, score, Tally.total([tally, *since[who]]), scores))

    now, then = (_places(formula, board, min_hands) for board in (rows, earlier))
    rows.sort(key=lambda row: (row.who in now, _sort_key(formula, row)), reverse=True)
    rows = [replace(row, place=now.get(row.who), earlier_place=then.get(row.who)) for row in rows]
    return Standings(rows, scored, family)


def _score_nights(
    formula: Formula, nights: Sequence[Night], family: str
) -> list[Mapping[int, NightScore]]:
    """Scores each night. A person's earliest jokers count, but not one on a night they missed."""
    spent: Counter[int] = Counter()
    scored = []
    for night in nights:
        jokers = {who for who in night.jokers if spent[who] < formula.jokers}
        scores = score_night(formula, night, family, jokers)
        spent.update(who for who in jokers if who in scores and scores[who].has_joker)
        scored.append(scores)
    return scored


def _tallies(nights: Sequence[Night], family: str) -> defaultdict[int, list[Tally]]:
    tallies: defaultdict[int, list[Tally]] = defaultdict(list)
    for night in nights:
        for table in night.tables:
            for who, tally in table.tallies.items():
                tallies[who].append(tally if table.family == family else tally._replace(points=0))
    return tallies


def _dropped(
    formula: Formula,
    totals: Sequence[Number],
    scores: Sequence[NightScore | None],
    played: Collection[int],
) -> list[int]:
    """The nights to drop. A missed one scores 0. In a tie it goes first, and then the oldest."""
    if not (count := len(played) - counted_nights(formula, len(played))):
        return []
    return sorted(played, key=lambda number: (totals[number], scores[number] is not None))[:count]


def _sort_key(formula: Formula, row: Standing) -> tuple[Number, ...]:
    return (row.score, *(getattr(row.tally, tie) for tie in formula.board_ties))


def _places(formula: Formula, rows: Iterable[Standing], min_hands: int) -> dict[int, int]:
    ranked = (row for row in rows if row.tally.hands >= min_hands)
    return in_places({row.who: _sort_key(formula, row) for row in ranked})
