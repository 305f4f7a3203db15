"""Makes a club equal to a spreadsheet, as far as its keeper has chosen.

The first transaction moves and removes evenings. Each date is then stored whole. An import that
stops half-way is finished by running it again: what it stored then compares as the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from scorekeeper.common import jobs
from scorekeeper.common.models import new_link
from scorekeeper.common.transactions import BatchedTransactions
from scorekeeper.exchange.grid import Answers
from scorekeeper.exchange.grid_sessions import GridChoices, session_of
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession, delete_session
from scorekeeper.play.services.withdrawing import withdraw
from scorekeeper.play.session_data import SessionData
from scorekeeper.scoring import VARIANTS

from .. import limits
from ..matching import Directory
from ..models import Club, ClubEvening, Member
from ..results.moving import move_tables
from ..results.refresh import locked_club, summarise_in_steps
from ..services.evenings import attach, detach
from ..services.import_answers import remember_answers
from ..services.members import add_spellings
from ..services.results import check_result, store_result
from .comparing import Comparison
from .differences import MOVES, Action, Difference, Kind
from .spreadsheet import Matches, SheetTable, Spreadsheet, check_seats, member_for


class Job:
    """One import into a club. Set the `action` of each of its `differences` before running it."""

    def __init__(self, sheet: Spreadsheet, matches: Matches, choices: GridChoices) -> None:
        self.club, self._matches, self._variants = sheet.club, matches, sheet.variants
        self._choices = replace(choices, time_zone=self.club.time_zone)
        self._variant = VARIANTS[choices.variant] if choices.variant else sheet.variants[0]
        self.tables = sheet.tables(self._variant, choices.day or timezone.localdate())
        self.dates = sorted({table.date for table in self.tables})
        self._compared = Comparison(self.club, self.tables, matches)
        self.differences = self._compared.differences
        self._source = max(self._compared.sources, default="") or new_link()[:16]

    @property
    def due(self) -> dict[date, list[tuple[SheetTable, Difference]]]:
        due = defaultdict(list)
        for each in self.differences:
            if each.table and each.action != Action.KEEP:
                due[each.table.date].append((each.table, each))
        return due

    @cached_property
    def counts(self) -> Counter[str]:
        """How many tables are of each `Kind`."""
        return Counter(d.kind for d in self.differences for _one in ([d] if d.table else d.held))

    def check(self) -> None:
        """Raises `Refused` or `GridError` now, for what would stop the import half-way."""
        for table in self.tables:
            check_seats(table, self._matches)
        tables = dict(pair for pairs in self.due.values() for pair in pairs)
        more = len(tables) - len(_replaced(self.differences))
        limits.check_room(self.club.evenings.count() + more, limits.EVENINGS)
        if new := {n for t in tables for n in t.totals if not isinstance(self._matches[n], Member)}:
            limits.check_people(self.club.members.count() + len(new))
        for table, each in tables.items():
            if not self._session_data(table, each):
                check_result(table.date, list(table.totals.values()), self._variant.key)

    def run(self, answers: Answers) -> Iterator[date]:
        """Yields each date once it is stored, or was stored meanwhile by a second tap."""
        with locked_club(self.club) as club:
            remember_answers(club, answers)
            self._remember_names(club)
            self._rearrange(club)
        batches = BatchedTransactions()
        for when, due in self.due.items():
            with jobs.all_or_nothing(batches) as job:
                data = (self._session_data(table, each) for table, each in due)
                sessions = [NewSession(each).store_in(job) if each else None for each in data]
                with job.step(), locked_club(self.club) as club:
                    replaced = _replaced(each for _table, each in due)
                    on_date = Q(imported_as=when) | Q(imported_as=None, played_on=when)
                    newer = club.evenings.filter(on_date, pk__gt=self._compared.newest)
                    if len(old := _unchanged(club, replaced)) == len(replaced) and not newer:
                        for (table, each), session in zip(due, sessions, strict=True):
                            # A night that the keeper has moved stays where they put it.
                            night = each.held[0].played_on if each.kind == Kind.CHANGED else when
                            self._store(club, table, session, night)
                        for evening in old:
                            _take_out(club, evening, is_replaced=True)
                        job.keep()
            summarise_in_steps(self.club, batches.step)
            yield when

    def _remember_names(self, club: Club) -> None:
        directory = Directory(club)
        for name, match in self._matches.items():
            if isinstance(match, Member) and directory.suggest({name: name}).get(name) != match:
                add_spellings(club.members.get(pk=directory.members([match.pk])[0].pk), [name])

    def _rearrange(self, club: Club) -> None:
        own, others, moves = list[int](), list[int](), {}
        for each in self.differences:
            # What the keeper keeps beside the spreadsheet is no longer a part of it.
            if each.kind not in (Kind.TAKEN, Kind.MAYBE_MOVED):
                chosen = others if each.action == Action.ADD or not each.table else own
                chosen += [evening.pk for evening in each.held if evening.imported_as]
            if each.table and each.action == Action.REPLACE and each.kind in MOVES:
                moves[each.held[0]] = each.table.date
        club.evenings.filter(pk__in=own).update(imported_from=self._source)
        club.evenings.filter(pk__in=others).update(imported_from="")
        for gone in _unchanged(club, _replaced(d for d in self.differences if not d.table)):
            _take_out(club, gone, is_replaced=False)
        moves = {e: moves[e] for e in _unchanged(club, moves) if e.imported_as != moves[e]}
        move_tables(club, moves)
        for evening, when in moves.items():
            club.evenings.filter(pk=evening.pk).update(imported_as=when)

    def _store(self, club: Club, table: SheetTable, session: Session | None, night: date) -> None:
        directory = Directory(club)
        members = [member_for(name, self._matches[name], directory) for name in table.totals]
        if session:
            by_key = {p.key: m for p, m in zip(session.players.all(), members, strict=True)}
            evening = attach(club, session, by_key, night=night, imported_as=table.date)
        else:
            totals = dict(zip(members, table.totals.values(), strict=True))
            evening = store_result(club, night, totals, self._variant.key, imported_as=table.date)
        club.evenings.filter(pk=evening.pk).update(imported_from=self._source)

    def _session_data(self, table: SheetTable, each: Difference) -> SessionData | None:
        """The table as a session, with its people called as in the club. None for a result."""
        if not table.hands:
            return None
        names = {n: match.name for n, match in self._matches.items() if isinstance(match, Member)}
        payouts = ({names.get(n, n): paid for n, paid in h.payouts.items()} for h in table.hands)
        rows = [replace(hand, payouts=new) for hand, new in zip(table.hands, payouts, strict=True)]
        people = [names.get(name, name) for name in table.totals]
        variant, choices = self._variant, self._choices
        for old in _replaced([each]):
            # A corrected evening keeps its game and its money, unless the keeper chose others.
            if old.session and old.game in self._variants and variant == self._variants[0]:
                variant = old.game
            if old.session and choices.terms == self.club.terms:
                choices = replace(choices, terms=old.session.terms)
            if old.is_on_tab and any(seat.own_cents for seat in old.seats.all()):
                choices = replace(choices, settled=False)
        return session_of(variant, people, rows, table.date, choices)


def _replaced(differences: Iterable[Difference]) -> set[ClubEvening]:
    return {e for each in differences if each.action == Action.REPLACE for e in each.held}


def _unchanged(club: Club, evenings: Iterable[ClubEvening]) -> list[ClubEvening]:
    """Fresh copies of those that are still as they were compared."""
    versions = {evening.pk: evening.version for evening in evenings}
    fresh = club.evenings.filter(pk__in=versions).select_related("session")
    return [evening for evening in fresh if evening.version == versions[evening.pk]]


def _take_out(club: Club, evening: ClubEvening, *, is_replaced: bool) -> None:
    """A session that somebody has played or changed here only leaves the club."""
    session = evening.session if evening.imported_as and not evening.version else None
    if session and not is_replaced:
        return delete_session(session)
    detach(club, evening)
    if session:
        withdraw(session)
