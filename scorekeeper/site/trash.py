"""Deleting for good: on request, after `KEPT_IN_TRASH`, and samples that nobody touched."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from scorekeeper.clubs.models import Club, ClubEvening, TabCost
from scorekeeper.clubs.results.refresh import summarise_in_steps
from scorekeeper.clubs.services.chains import drop_from_chain
from scorekeeper.clubs.services.evenings import is_kept
from scorekeeper.common import keyrings
from scorekeeper.common.errors import Missing
from scorekeeper.common.keyrings import Opened
from scorekeeper.common.models import KEPT_IN_TRASH, Bookmark, Linked, locked
from scorekeeper.common.rooms import room_of
from scorekeeper.common.transactions import BatchedTransactions
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.models import Session
from scorekeeper.play.services.sample import HANDS
from scorekeeper.site.lists import KINDS
from scorekeeper.tournaments.access import CardVisit
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services import setup

SAMPLES_KEPT = timedelta(days=7)


def _hand_over_sheets(club: Club) -> None:
    """Puts its sessions on its keepers' lists. Some, such as imported ones, are on no other."""
    sheets = [
        Opened(SessionVisit.listed_as, evening.session.pk, evening.session.keeper_link)
        for evening in club.evenings.select_related("session").defer("contests", "ratings_before")
        if evening.session and is_kept(evening)
    ]
    keepers = Bookmark.objects.filter(link=club.keeper_link).order_by("keyring")
    for keyring_id in keepers.values_list("keyring", flat=True):
        keyrings.add_bookmarks(keyring_id, sheets)


def purge(stored: Linked) -> None:
    """Does nothing if it has been restored meanwhile."""
    with suppress(Missing):
        if isinstance(stored, Tournament):
            # Its clubs keep their copy of the result, which must have every correction.
            for club in Club.with_deleted.filter(evenings__tournament=stored):
                summarise_in_steps(club)
        with transaction.atomic():
            if isinstance(stored, Session):
                drop_from_chain(stored)  # first, since a club is locked before its sessions
            _purge_locked(stored)


def _bookmarks_of(stored: Linked) -> QuerySet[Bookmark]:
    kinds = [name for name, kind in KINDS.items() if isinstance(stored, kind.model)]
    if not isinstance(stored, Tournament):
        return Bookmark.objects.filter(kind__in=kinds, stored_id=stored.pk)
    sheets = Session.with_deleted.filter(host=str(room_of(stored))).values("pk")
    return Bookmark.objects.filter(
        Q(kind__in=[*kinds, CardVisit.listed_as], stored_id=stored.pk)
        | Q(kind=SessionVisit.listed_as, stored_id__in=sheets)
    )


def _purge_locked(stored: Linked) -> None:
    with locked(stored) as stored:
        if stored.deleted_at is None:
            raise Missing  # from the trash
        if isinstance(stored, Club):
            _hand_over_sheets(stored)
        _bookmarks_of(stored).delete()
        if isinstance(stored, Tournament):
            setup.purge(stored)
        else:
            stored.delete()


def untouched_samples() -> QuerySet[Session]:
    """Old samples that are still as the home page made them, unlike their rematches."""
    return Session.objects.filter(
        is_sample=True,
        started_at__lt=timezone.now() - SAMPLES_KEPT,
        version=0,
        row_count=len(HANDS),
        earlier=None,
        rematch=None,
        club_evening=None,
    )


def purge_expired() -> None:
    expired, batches = {"deleted_at__lt": timezone.now() - KEPT_IN_TRASH}, BatchedTransactions()
    for kind in KINDS.values():
        for stored in kind.in_trash().filter(**expired):
            with batches.step():
                purge(stored)
    for sample in untouched_samples():
        with batches.step():
            # Checked again under the lock, since a hand may just have arrived.
            if untouched_samples().select_for_update(of=["self"]).filter(pk=sample.pk).first():
                _bookmarks_of(sample).delete()
                sample.delete()
    for removed in (ClubEvening.with_deleted.filter(is_result=True), TabCost.with_deleted.all()):
        if removed.filter(**expired).exists():
            removed.filter(**expired).delete()
