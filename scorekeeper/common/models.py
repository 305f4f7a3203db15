"""What sessions, clubs and tournaments share: fields, and how one is locked or read."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from datetime import datetime, timedelta
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction
from django.utils import timezone

from .errors import Missing
from .terms import MoneyTerms
from .transactions import read_snapshot

Stored = TypeVar("Stored", bound="Linked")
Row = TypeVar("Row", bound=models.Model)

LINK = re.compile(r"[0-9a-f]{32}")
KEPT_IN_TRASH = timedelta(days=30)


def new_link() -> str:
    """128 random bits. Hex, because chat apps drop or restyle a link's dashes and underscores."""
    return secrets.token_hex(16)


class NotDeleted(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(deleted_at=None)


class Deletable(models.Model):
    """Deleting only marks it, and `objects` then leaves it out. See site/trash.py."""

    # No index: SQLite would take it for a selective one, and use it in every query.
    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[models.Manager[Self]] = NotDeleted()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @property
    def purged_at(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + KEPT_IN_TRASH


class Linked(Deletable):
    """Something without an owner, whose links are its only credentials."""

    keeper_link = models.CharField(max_length=32, unique=True, default=new_link)
    watch_link = models.CharField(max_length=32, unique=True, default=new_link)
    creation_key = models.CharField(max_length=64, unique=True, default=new_link)
    time_zone = models.CharField(max_length=64)
    # With these, restoring a backup recognises it and keeps the newer links.
    uid = models.CharField(max_length=64, default=new_link)
    links_replaced_at = models.DateTimeField(null=True)

    receipts: Any  # the related manager of its `Receipt` model
    # Every link that a watcher can see. They are replaced together.
    watchers_links: tuple[str, ...] = ("watch_link",)
    # Set on the copy that a link with fewer rights has opened, for the services to enforce.
    is_limited = False

    class Meta:
        abstract = True

    def replace_link(self, *, keeper: bool) -> None:
        """Does not save.

        Also replaces the creation key, or a resent form would get the new link.
        """
        for name in ("creation_key", *(["keeper_link"] if keeper else self.watchers_links)):
            setattr(self, name, new_link())
        self.links_replaced_at = timezone.now()

    def mark_deleted(self, is_deleted: bool) -> None:
        """Does not save. It gives up its creation key, so that a resent form makes a new one."""
        self.deleted_at = (self.deleted_at or timezone.now()) if is_deleted else None
        if is_deleted:
            self.creation_key = new_link()


class WithTerms(models.Model):
    stake_cents = models.PositiveIntegerField(null=True)
    currency = models.CharField(max_length=3, default="EUR")
    coin_cents = models.PositiveSmallIntegerField(default=1)
    cap_cents = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def terms(self) -> MoneyTerms:
        return MoneyTerms(self.stake_cents, self.currency, self.coin_cents, self.cap_cents)

    @terms.setter
    def terms(self, terms: MoneyTerms) -> None:
        self.stake_cents, self.currency, self.coin_cents, self.cap_cents = astuple(terms)


class Receipt(models.Model):
    """Proof that the request with this key was carried out. See `idempotency.write_once`."""

    key = models.CharField(max_length=64, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True


class ResultReceipt(Receipt):
    """A club's or a tournament's. A session's receipt is the line in its history."""

    result = models.PositiveBigIntegerField(null=True)  # what a resend needs for the same answer

    class Meta:
        abstract = True


class Unfinished(models.Model):
    """What a job of several transactions has made so far. See jobs.py."""

    made = models.JSONField(default=list)  # a model's label and an id, for each
    touched_at = models.DateTimeField()
    is_given_up = models.BooleanField(default=False)


class Keyring(Linked):
    """One person's list of links, shared by their devices. Its one link joins a device to it."""

    watch_link = None  # type: ignore[assignment]
    time_zone = models.CharField(max_length=64, default="UTC")
    is_saved = models.BooleanField(default=False)  # whether its link is kept somewhere else too
    # The list that took over its bookmarks and devices. Its link then leads there.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="merged")
    changed_at = models.DateTimeField(default=timezone.now)


class Device(models.Model):
    """A browser or an installed app, known by the token in its cookie."""

    keyring = models.ForeignKey(Keyring, models.CASCADE, related_name="devices")
    token_digest = models.CharField(max_length=64, unique=True)


class Bookmark(models.Model):
    """A link as it was opened. Once that link is replaced, the bookmark leads nowhere."""

    keyring = models.ForeignKey(Keyring, models.CASCADE, related_name="bookmarks", db_index=False)
    kind = models.CharField(max_length=12)  # a `Visit.listed_as`, or "presets"
    stored_id = models.PositiveBigIntegerField()
    link = models.CharField(max_length=32)
    opened_at = models.DateTimeField()
    hidden_on = models.ManyToManyField(Device, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_bookmark_per_link", fields=["keyring", "link"])
        ]
        indexes = [
            models.Index(name="bookmarks_by_thing", fields=["keyring", "kind", "stored_id"]),
        ]


def _fresh(stored: Stored, among: models.QuerySet[Stored]) -> Stored:
    try:
        fresh = among.get(pk=stored.pk)
    except ObjectDoesNotExist:
        raise Missing from None
    if fresh.deleted_at and not stored.deleted_at:
        raise Missing
    fresh.is_limited = stored.is_limited
    return fresh


@contextmanager
def locked(stored: Stored) -> Iterator[Stored]:
    """Yields a fresh copy, in a transaction that blocks its other writers."""
    with transaction.atomic():
        yield _fresh(stored, type(stored).with_deleted.select_for_update())


@contextmanager
def snapshot(stored: Stored) -> Iterator[Stored]:
    """Yields a fresh copy, for consistent reads. It blocks no writer, and sees no new write."""
    with read_snapshot():
        yield _fresh(stored, type(stored).with_deleted.all())
