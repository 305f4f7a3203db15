"""Stores a spreadsheet's dates in a club.

Each date is stored whole or not at all. An import that stops half-way is finished by running it
again: the dates that it stored then compare as the same.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.common import jobs
from scorekeeper.common.transactions import BatchedTransactions
from scorekeeper.exchange.grid_sessions import GridChoices, session_of
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession
from scorekeeper.play.services.withdrawing import withdraw
from scorekeeper.play.session_data import SessionData
from scorekeeper.scoring import Variant

from .. import limits
from ..matching import Directory
from ..models import Club, Member
from ..results.refresh import locked_club, summarise_in_steps
from ..services.evenings import attach, detach
from ..services.results import check_result, store_result
from .comparing import Action, ClubTable, Kind, SpreadsheetDate
from .people import Matches, enrol
from .spreadsheet import SpreadsheetTable


@dataclass
class Job:
    """One import into a club. `actions` has the user's choice for each conflicting date."""

    club: Club
    dates: Sequence[SpreadsheetDate]
    actions: Mapping[date, Action]
    matches: Matches
    variant: Variant
    choices: GridChoices

    @property
    def due(self) -> list[SpreadsheetDate]:
        return [
            each
            for each in self.dates
            if each.kind == Kind.NEW
            or (each.is_a_question and self.actions[each.date] != Action.KEEP)
        ]

    def check(self) -> None:
        """Raises `Refused` or `GridError` now, for what would stop the import half-way."""
        more = sum(len(each.tables) - len(self._replaced(each)) for each in self.due)
        limits.check_room(self.club.evenings.count() + more, limits.EVENINGS)
        for each in self.due:
            for table in each.tables:
                if table.is_result:
                    check_result(each.date, list(table.totals.values()), self.variant.key)
                else:
                    self._session_data(table, each.date, {})

    def run(self) -> Iterator[SpreadsheetDate]:
        """Yields each date once it is stored, or was stored meanwhile by a second tap."""
        needed = {name for each in self.due for table in each.tables for name in table.people}
        members = enrol(self.club, self.matches, needed)
        batches = BatchedTransactions()
        for each in self.due:
            with jobs.all_or_nothing(batches) as job:
                sessions = [self._session(job, table, each.date, members) for table in each.tables]
                with job.step(), locked_club(self.club) as club:
                    if each.is_as_compared(club):
                        self._store_date(club, each, members, sessions)
                        job.keep()
            summarise_in_steps(self.club, batches.step)
            yield each

    def _replaced(self, each: SpreadsheetDate) -> list[ClubTable]:
        return each.conflicts if self.actions.get(each.date) == Action.REPLACE else []

    def _session(
        self, job: jobs.Job, table: SpreadsheetTable, when: date, members: Mapping[str, Member]
    ) -> Session | None:
        if table.is_result:
            return None
        names = {name: members[name].name for name in table.people}
        return NewSession(self._session_data(table, when, names)).store_in(job)

    def _store_date(
        self,
        club: Club,
        each: SpreadsheetDate,
        members: Mapping[str, Member],
        sessions: Sequence[Session | None],
    ) -> None:
        replaced = self._replaced(each)
        limits.check_room(club.evenings.count() + len(each.tables) - len(replaced), limits.EVENINGS)
        # A night that the keeper has moved stays where they put it.
        moved = [t.evening.played_on for t in replaced if t.evening.imported_as == each.date]
        night = next(iter(moved), each.date)
        directory = Directory(club)
        for table, session in zip(each.tables, sessions, strict=True):
            # Replacing an earlier date may have deleted a guest, who then has to be added again.
            gone = {name: name for name in table.people if members[name].pk not in directory.by_id}
            seated = {name: members[name] for name in table.people} | directory.match(gone)
            if session:
                players = zip(session.players.all(), table.people, strict=True)
                by_key = {player.key: seated[name] for player, name in players}
                attach(club, session, by_key, night=night, imported_as=each.date)
            else:
                totals = {seated[name]: total for name, total in table.totals.items()}
                store_result(club, night, totals, self.variant.key, imported_as=each.date)
        for old in replaced:
            evening = club.evenings.select_related("session").get(pk=old.evening.pk)
            detach(club, evening)
            if evening.session and old.is_imported and not evening.version:
                withdraw(evening.session)

    def _session_data(
        self, table: SpreadsheetTable, when: date, names: Mapping[str, str]
    ) -> SessionData:
        """The table as a session, with its people renamed by `names`."""
        rows = [
            replace(row, payouts={names.get(name, name): n for name, n in row.payouts.items()})
            for row in table.scores.rows
        ]
        people = [names.get(name, name) for name in table.people]
        return session_of(self.variant, people, rows, when, self.choices)
