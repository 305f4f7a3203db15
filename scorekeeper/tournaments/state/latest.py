"""The latest `State` of each busy tournament, which all requests in this process share.

Not in Django's cache, where pickling a large one costs more than the rest of a request.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from scorekeeper.common.errors import Missing
from scorekeeper.common.models import snapshot

from ..models import Tournament
from .reading import Reading, read, read_state
from .values import State

BUSY_TOURNAMENTS = 32
TRIES = 3


@dataclass
class Latest:
    reading: Reading | None = None
    # So that one thread reads a change, and not each that is asked about it.
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=BUSY_TOURNAMENTS)
def _latest(watch_link: str) -> Latest:
    return Latest()


def _caught_up(tournament: Tournament, latest: Latest) -> State | None:
    if latest.reading and latest.reading.state.version == tournament.version:
        return latest.reading.state
    with latest.lock:
        stored = Tournament.objects.filter(pk=tournament.pk)
        version = Tournament.versions_of([tournament.pk]).get(tournament.pk)
        reading = latest.reading
        if reading is None or reading.state.version != version:
            # After a backup is restored, versions that were seen come again with other hands.
            is_usable = reading and reading.state.version < (version or 0)
            reading = read(tournament, reading if is_usable else None)
        # Else the organiser changed something after the tournament was fetched, or during this.
        if not stored.filter(revision=reading.revision).exists():
            return None
        latest.reading = reading
        return reading.state if reading.revision == tournament.revision else None


def state_of(tournament: Tournament) -> State:
    """Takes no lock on the database. `tournament` is brought up to date if it is behind."""
    for _try in range(TRIES):
        if state := _caught_up(tournament, _latest(tournament.watch_link)):
            return state
        try:
            tournament.refresh_from_db()
        except Tournament.DoesNotExist:
            raise Missing from None
    with snapshot(tournament) as fresh:
        return read_state(fresh)
