"""Storing the evenings of a file, all or nothing, and noticing those imported before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Literal

from django.db import IntegrityError
from django.db.models import Q
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import day
from scorekeeper.common.idempotency import digest
from scorekeeper.common.jobs import all_or_nothing
from scorekeeper.common.names import fold
from scorekeeper.play.models import Session
from scorekeeper.play.services import NewSession
from scorekeeper.play.session_data import SessionData, score_session_data
from scorekeeper.scoring import add_up

from .models import Imported
from .results import columns_of
from .spreadsheets import date_of

Repeats = Literal["refuse", "skip", "again"]


class Candidate:
    """An evening that is about to be imported, scored for its preview."""

    def __init__(self, evening: SessionData) -> None:
        self.evening = evening
        self.rows, table = score_session_data(evening)
        self.name = evening.settings.title or table.variant.name
        self.variant = table.variant
        self.day: date | None = date_of(evening)
        totals = add_up(row.payouts for row in self.rows)
        self.totals = {name: totals.get(name, 0) for name in columns_of(evening, self.rows, table)}
        # As pairs too, since in a template a player called "items" would hide the method.
        self.scores = list(self.totals.items())

    @cached_property
    def content(self) -> list[object]:
        """Who got what in each hand: the part that survives saving a sheet in another form."""
        hands = [sorted((fold(n), p) for n, p in row.payouts.items() if p) for row in self.rows]
        return [*filter(None, hands)] or [sorted(map(fold, self.evening.players)), str(self.day)]


class AlreadyImported(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("already_imported", message)


@dataclass(frozen=True)
class Earlier:
    """Which evenings were imported before, and when. It never leads to their sessions."""

    times: Sequence[datetime | None]

    @property
    def count(self) -> int:
        return sum(moment is not None for moment in self.times)

    @property
    def some_are_new(self) -> bool:
        return None in self.times

    @property
    def message(self) -> str:
        if not self.count:
            return ""
        latest = timezone.localtime(max(filter(None, self.times)))
        when = {"date": day(latest), "time": formats.time_format(latest, "H:i T")}
        if not self.some_are_new:
            return _("These scores were already imported on %(date)s at %(time)s.") % when
        message = _("Evenings already imported: %(count)d of %(all)d, the latest on %(date)s.")
        return message % (when | {"count": self.count, "all": len(self.times)})


class Import:
    """The evenings of one file. With the same secret `key`, storing again changes nothing."""

    def __init__(self, evenings: Sequence[SessionData], key: str = "") -> None:
        self.candidates = [Candidate(evening) for evening in evenings]
        self._keys = [key and f"import {key} {number}" for number in range(len(evenings))]
        self._digests = [digest(candidate.content) for candidate in self.candidates]
        self._file_digest = digest([hand for each in self.candidates for hand in each.content])

    def earlier(self) -> Earlier:
        found = (
            Imported.objects.filter(
                Q(evening_digest__in=self._digests) | Q(file_digest=self._file_digest)
            )
            # What this very request stored when it was first sent is no earlier import.
            .exclude(session__creation_key__in=[digest(key) for key in self._keys if key])
            .order_by("imported_at")
        )
        times = {imported.evening_digest: imported.imported_at for imported in found}
        if times and times.keys().isdisjoint(self._digests):
            return Earlier([max(times.values())] * len(self._digests))
        return Earlier([times.get(each) for each in self._digests])

    def store(self, repeats: Repeats = "refuse") -> list[Session]:
        """`repeats` says what becomes of evenings imported before. Raises `Refused`."""
        if sessions := self._sent_before():
            return sessions
        with all_or_nothing() as job:
            made = {
                number: NewSession(self.candidates[number].evening).store_in(job)
                for number in self._wanted(repeats)
            }
            try:
                with job.last_step():
                    # Another request may have stored some of them meanwhile.
                    if self._wanted(repeats) != list(made):
                        raise AlreadyImported(self.earlier().message)
                    self._finish(made)
            except IntegrityError:
                if sessions := self._sent_before():
                    return sessions
                raise
        return list(made.values())

    def _sent_before(self) -> list[Session]:
        keys = [digest(key) for key in self._keys if key]
        return list(Session.objects.filter(creation_key__in=keys).order_by("pk"))

    def _wanted(self, repeats: Repeats) -> list[int]:
        earlier = self.earlier()
        if earlier.count and (
            repeats == "refuse" or (repeats == "skip" and not earlier.some_are_new)
        ):
            raise AlreadyImported(earlier.message)
        return [n for n, before in enumerate(earlier.times) if before is None or repeats == "again"]

    def _finish(self, made: Mapping[int, Session]) -> None:
        for number, session in made.items():
            if key := self._keys[number]:
                session.creation_key = digest(key)
        Session.objects.bulk_update(made.values(), ["creation_key"])
        Imported.objects.bulk_create(
            Imported(
                session=session,
                evening_digest=self._digests[number],
                file_digest=self._file_digest,
                imported_at=timezone.now(),
            )
            for number, session in made.items()
        )
