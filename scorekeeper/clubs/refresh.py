"""Bringing a club's stored results up to date with its sessions, when somebody asks for them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce

from scorekeeper.play.errors import Missing
from scorekeeper.play.models import Session
from scorekeeper.play.names import fold
from scorekeeper.play.settlement import settlement_of

from . import tallies
from .figures import summarise
from .matching import Directory, players_of
from .models import NEVER_SUMMARISED, ORDER_PLAYED, Club, ClubEvening, Seat, Status
from .rerating import contests_as_json, rerate_from

DELETED = NEVER_SUMMARISED - 1  # as a session's version, it equals no evening's
MOST_NIGHTS_PATCHED = 200  # beyond this, adding everything up again is as quick


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """An up-to-date copy, in a transaction that keeps out other writers and other refreshes."""
    with transaction.atomic():
        try:
            fresh = Club.objects.select_for_update().get(pk=club.pk)
        except Club.DoesNotExist:
            raise Missing from None
        catch_up(fresh)
        yield fresh


def refreshed(club: Club) -> Club:
    """The club with its results up to date. While no session has changed, this is one query."""
    if not _stale(club).exists():
        return club
    with locked(club) as fresh:
        return fresh


def sums_of(club: Club, starts_on: date = date.min, ends_on: date = date.max) -> tallies.Sums:
    """The sums for a span of dates. They are stored on first use."""
    stored = club.tallies.filter(starts_on=starts_on, ends_on=ends_on)
    if not (found := list(stored)):
        with locked(club) as club:
            if not (found := list(stored.all())):
                found = [tallies.build(club, starts_on, ends_on)]
                found[0].save()
    sums: tallies.Sums = found[0].sums
    return sums


def reseated(club: Club, evenings: QuerySet[ClubEvening]) -> None:
    """Note that seats of these evenings now belong to other members. The club must be locked."""
    evenings.update(version=NEVER_SUMMARISED)
    club.tallies.all().delete()


def _stale(club: Club) -> QuerySet[ClubEvening]:
    current = Coalesce("session__version", Value(DELETED))
    return club.evenings.alias(current=current).exclude(version=F("current"))


def catch_up(club: Club) -> None:
    """Summarise again each evening whose session has changed. The club must be locked."""
    stale = list(_stale(club).order_by(*ORDER_PLAYED))
    if not stale:
        return
    days = {evening.played_on for evening in stale}
    if len(days) > MOST_NIGHTS_PATCHED:
        club.tallies.all().delete()
    patched = list(club.tallies.filter(starts_on__lte=max(days), ends_on__gte=min(days)))
    tallies.count_nights(club, patched, days, -1)

    directory = Directory(club)
    unseated: set[int] = set()
    first_to_rate, gone = None, []
    for evening in stale:
        rated = evening.contests
        seats = list(evening.seats.all())
        evening.seats.all().delete()
        # The lock keeps a hand from landing between our reading of the version and of the hands.
        session = Session.objects.select_for_update().filter(pk=evening.session_id or 0).first()
        if session is None:
            gone.append(evening)
            evening.contests, seated = [], set()
        else:
            seated = _summarise(evening, session, seats, directory)
        evening.save(update_fields=["version", "currency", "is_due", "contests"])
        unseated |= {seat.member_id for seat in seats} - seated
        if first_to_rate is None and evening.contests != rated:
            first_to_rate = evening

    tallies.count_nights(club, patched, days, 1)
    for tally in patched:
        tally.save(update_fields=["sums"])
    if first_to_rate is not None:
        rerate_from(club, first_to_rate)
    for evening in gone:
        evening.delete()
    drop_idle_guests(club, unseated)


def drop_idle_guests(club: Club, member_ids: Iterable[int]) -> None:
    """Forget guests of whom nothing is left, such as a misspelt name that was then corrected."""
    for member_id in member_ids:
        club.members.filter(
            pk=member_id,
            status=Status.GUEST,
            seats=None,
            payments_sent=None,
            payments_received=None,
        ).delete()


def _summarise(
    evening: ClubEvening, session: Session, earlier: list[Seat], directory: Directory
) -> set[int]:
    """Store the evening's seats, and return their members."""
    settlement = settlement_of(session)
    names = players_of(session, settlement)
    members = {
        seat.player: seat.member_id
        for seat in earlier
        if fold(seat.matched_as) == fold(names.get(seat.player, ""))
    }
    unknown = {key: name for key, name in names.items() if key not in members}
    members |= {key: m.pk for key, m in directory.match(unknown, members.values()).items()}

    figures, contests = summarise(session, members)
    Seat.objects.bulk_create(
        Seat(
            evening=evening,
            member_id=members[key],
            player=key,
            matched_as=name,
            owed_cents=settlement.accounts[key].remaining_cents if settlement else 0,
            **vars(figures[members[key]]),
        )
        for key, name in names.items()
    )
    evening.version = session.version
    evening.contests = contests_as_json(contests)
    evening.currency = session.currency if settlement else ""
    finished = session.ended_at is not None or session.on_tab
    evening.is_due = bool(settlement) and finished and not evening.paid_elsewhere
    return set(members.values())
