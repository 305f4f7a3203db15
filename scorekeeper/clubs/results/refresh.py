"""Bringing a club's stored results up to date with its sessions and tournaments, on request."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.db import OperationalError, connection

from scorekeeper.common.errors import or_missing
from scorekeeper.common.models import locked
from scorekeeper.common.transactions import BatchedTransactions, waiting_at_most

from ..models import ORDER_PLAYED, Club
from .rerating import rate_some, unrated
from .summaries import catch_up, follow_tournaments, stale_evenings
from .tournaments import changed_tournaments

# On SQLite a transaction blocks every other write, so a long refresh uses many short ones.
EVENINGS_AT_ONCE = 4
READER_WAITS_SECONDS = 2.0
NEXT_TRY_SECONDS = 5

logger = logging.getLogger(__name__)
# Readers of one club take turns, so that only one of them computes the results. Writers do not take
# this lock: they can wait far longer for the database, and would hold up the readers.
_reader_locks: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()


@contextmanager
def locked_club(club: Club) -> Iterator[Club]:
    """Yields a fresh, locked copy of the club. All but its ratings is up to date."""
    if not connection.in_atomic_block:
        summarise_in_steps(club)
    with locked(club) as fresh:
        catch_up(fresh)
        follow_tournaments(fresh, changed_tournaments(fresh))
        yield fresh


def refreshed(club: Club) -> Club:
    """The club with its results and ratings up to date. Call it outside any transaction."""
    if not _is_behind(club):
        return club
    return _caught_up(club)


def for_reading(club: Club, *, rated: bool = True) -> Club:
    """As `refreshed`, but if the database cannot be written, returns the club with `is_behind`.

    A reader of the tab alone does not wait for the club to be `rated`.
    """
    if not _is_behind(club, rated=rated):
        return club
    # A failure is cached, so that only one reader waits for it and logs it.
    failure = f"behind:{club.watch_link}"
    with _reader_locks.setdefault(club.pk, threading.Lock()):
        if not cache.get(failure):
            try:
                with waiting_at_most(READER_WAITS_SECONDS):
                    return _caught_up(club, rated=rated)
            except OperationalError as error:
                logger.error("Storage failed: %s", error)
                cache.set(failure, True, NEXT_TRY_SECONDS)
    club = _current(club)
    club.is_behind = True
    return club


def _caught_up(club: Club, *, rated: bool = True) -> Club:
    summarise_in_steps(club)
    while rated and rate_some(club):
        pass
    return _current(club)


def _is_behind(club: Club, *, rated: bool = True) -> bool:
    return stale_evenings(club).exists() or (
        rated and (bool(changed_tournaments(club)) or unrated(club).exists())
    )


def _current(club: Club) -> Club:
    return or_missing(Club.objects.filter(pk=club.pk).first())


def summarise_in_steps(
    club: Club, step: Callable[[], AbstractContextManager[None]] | None = None
) -> None:
    """As `catch_up`, in many short transactions."""
    step = step or BatchedTransactions().step
    # The list is read once. Otherwise sessions that are in play could keep this running for ever.
    due = list(stale_evenings(club).order_by(*ORDER_PLAYED).values_list("pk", flat=True))
    for start in range(0, len(due), EVENINGS_AT_ONCE):
        with step(), locked(club) as fresh:
            catch_up(fresh, due[start : start + EVENINGS_AT_ONCE])
    for evening_id in changed_tournaments(club):
        with step(), locked(club) as fresh:
            follow_tournaments(fresh, [evening_id])
