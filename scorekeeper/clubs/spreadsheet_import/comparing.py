"""Pairs a spreadsheet's tables with the club's evenings, surest pairs first.

A club may import several spreadsheets. This one's earlier evenings are those that share their
`imported_from` with a sure pair. Scores can be equal by chance, so any other move is a question.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cache

from django.db.models import Q

from scorekeeper.play.models import Hand

from ..models import Club, ClubEvening, Member
from .differences import Action, Difference, Kind, is_on_tab, was_edited
from .spreadsheet import Matches, SheetTable

Who = int | str  # a member's id, or the name of a dummy or of somebody not yet in the club
Scores = frozenset[tuple[Who, int]]
Pairs = dict[ClubEvening, SheetTable]
Candidates = Callable[[SheetTable], Iterable[ClubEvening]]
Likeness = Callable[[SheetTable, ClubEvening], int]
MOST_COMPARED = 200  # evenings, with each table whose date and scores have both changed


def _scores(payouts: Mapping[str, int], who: Mapping[str, Who], zeros: bool = False) -> Scores:
    return frozenset((who.get(name, name), n) for name, n in payouts.items() if n or zeros)


def _held(evening: ClubEvening, zeros: bool = False) -> Scores:
    return frozenset((s.member_id, s.points) for s in evening.seats.all() if s.points or zeros)


def _hands(evening: ClubEvening) -> list[Scores]:
    who = {seat.player: seat.member_id for seat in evening.seats.all()}
    hands = Hand.objects.filter(session=evening.session_id).order_by("position")
    return [scores for (paid,) in hands.values_list("payouts") if (scores := _scores(paid, who))]


def _is_slip(one: date, other: date) -> bool:
    """Whether somebody could have written one date for the other."""
    same = (one.year == other.year) + (one.month == other.month) + (one.day == other.day)
    is_swapped = (one.year, one.day, one.month) == (other.year, other.month, other.day)
    return same > 1 or is_swapped or abs((one - other).days) <= 10


class Comparison:
    """The club must be up to date."""

    def __init__(self, club: Club, tables: list[SheetTable], matches: Matches) -> None:
        self._held, self._hands = cache(_held), cache(_hands)
        self._who = {name: m.pk for name, m in matches.items() if isinstance(m, Member)}
        self._is_lone = len(tables) == 1
        dates = {table.date for table in tables}
        found = club.evenings.filter(Q(imported_as__isnull=False) | Q(played_on__in=dates))
        evenings = list(found.select_related("session").prefetch_related("seats").order_by("pk"))
        self.newest = evenings[-1].pk if evenings else 0
        self.differences: list[Difference] = []
        self.sources: set[str] = set()
        self._tables, self._free = dict.fromkeys(tables), dict.fromkeys(evenings)
        on_date: defaultdict[date | None, list[ClubEvening]] = defaultdict(list)
        for each in evenings:
            on_date[each.imported_as if each.imported_as in dates else each.played_on].append(each)

        def that_night(table: SheetTable) -> list[ClubEvening]:
            return [evening for evening in on_date[table.date] if evening in self._free]

        self._take(Kind.SAME, self._pairs(that_night, self._equals))
        # Several slips together, such as a wrong year, are no chance.
        equal = self._equal_pairs(self._imported())
        slips = {e: table for e, table in equal.items() if _is_slip(table.date, e.played_on)}
        if len(slips) >= max(3, len(self._tables) / 2):
            self._take(Kind.MOVED, slips)
        self.sources |= {e.imported_from for e in self._pairs(that_night, self._is_correction)}
        # A file that lacks many of the spreadsheet's dates may be only a part of it.
        lacking = sum(evening.imported_as not in dates for evening in self._own())
        common = len(self.differences) + len(self._own()) - lacking
        is_excerpt = len(dates) < 2 or lacking > min(common, max(2, common // 4))
        if not is_excerpt:
            self._take(Kind.MOVED, self._equal_pairs(self._own()))
        self._take(Kind.CHANGED, self._pairs(that_night, self._is_correction))
        own = [] if is_excerpt else self._own()[:MOST_COMPARED]
        self._take(Kind.MOVED, self._pairs(lambda _table: own, self._scores_in_common))
        latest = self._imported()[-MOST_COMPARED:]
        self._take(Kind.MAYBE_MOVED, self._pairs(lambda _table: latest, self._is_alike))
        self._find_gone({each.year for each in dates}, is_excerpt)
        for table in self._tables:
            others = that_night(table)
            shared = [evening for evening in others if self._people_in_common(table, evening)]
            taken = Difference(Kind.TAKEN, table, shared or others, shares_people=bool(shared))
            self.differences.append(taken if others else Difference(Kind.NEW, table))
        self.differences.sort(key=lambda each: each.table.date if each.table else date.max)

    def _pairs(self, candidates: Candidates, likeness: Likeness) -> Pairs:
        pairs: Pairs = {}
        for table in self._tables:
            free = (each for each in candidates(table) if each not in pairs)
            if alike := {each: n for each in free if (n := likeness(table, each))}:
                pairs[max(alike, key=alike.__getitem__)] = table
        return pairs

    def _equal_pairs(self, evenings: list[ClubEvening]) -> Pairs:
        by_scores = defaultdict(list)
        for evening in evenings:
            by_scores[self._held(evening)].append(evening)
        return self._pairs(lambda table: by_scores[_scores(table.totals, self._who)], self._equals)

    def _take(self, kind: Kind, pairs: Pairs) -> None:
        for evening, table in pairs.items():
            del self._free[evening], self._tables[table]
            self.differences.append(Difference(kind, table, [evening]))
            if evening.imported_as and kind != Kind.MAYBE_MOVED:
                self.sources.add(evening.imported_from)

    def _imported(self) -> list[ClubEvening]:
        return [evening for evening in self._free if evening.imported_as]

    def _own(self) -> list[ClubEvening]:
        return [evening for evening in self._imported() if evening.imported_from in self.sources]

    def _find_gone(self, years: set[int], is_excerpt: bool) -> None:
        gone = [each for each in self._own() if each.imported_from or each.played_on.year in years]
        is_sure = not is_excerpt and all(evening.imported_from for evening in gone)
        plain = [evening for evening in gone if not (is_on_tab(evening) or was_edited(evening))]
        for held in filter(None, [plain, *([each] for each in set(gone) - set(plain))]):
            action = Action.REPLACE if is_sure else Action.KEEP
            self.differences.append(Difference(Kind.GONE, None, held, action))
        for evening in gone:
            del self._free[evening]

    def _equals(self, table: SheetTable, evening: ClubEvening) -> bool:
        # Between two results, somebody on 0 differs from somebody absent.
        zeros = evening.is_result and bool(evening.imported_as)
        if _scores(table.totals, self._who, zeros) != self._held(evening, zeros):
            return False
        # Hands are compared only for imported sessions. One played here can have other rows.
        if not table.hands or not evening.imported_as:
            return True
        hands = [scores for row in table.hands if (scores := _scores(row.payouts, self._who))]
        # An import that stopped may have moved the evening, and not yet given it a new session.
        is_dated = was_edited(evening) or evening.sheet_date == evening.imported_as
        return is_dated and hands == self._hands(evening)

    def _people_in_common(self, table: SheetTable, evening: ClubEvening) -> int:
        return len({*map(self._who.get, table.totals)} & dict(self._held(evening, True)).keys())

    def _is_correction(self, table: SheetTable, evening: ClubEvening) -> int:
        count = self._people_in_common(table, evening) if evening.imported_as else 0
        return count if 2 * count > min(len(table.totals), len(self._held(evening, True))) else 0

    def _scores_in_common(self, table: SheetTable, evening: ClubEvening) -> int:
        count = len(_scores(table.totals, self._who, True) & self._held(evening, True))
        return count if 2 * count >= len(table.totals) else 0

    def _is_alike(self, table: SheetTable, evening: ClubEvening) -> int:
        if not _is_slip(table.date, evening.played_on):
            return self._is_lone and self._equals(table, evening)
        count = self._scores_in_common(table, evening)
        return count if 2 * count > len(table.totals) else 0
