"""What sessions, clubs and tournaments share: fields, and how one is locked or read."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction

from .errors import Missing
from .terms import MoneyTerms
from .transactions import read_snapshot

Stored = TypeVar("Stored", bound="Linked")


def new_link() -> str:
    """128 random bits. Hex, because chat apps drop or restyle a link's dashes and underscores."""
    return secrets.token_hex(16)


class Linked(models.Model):
    """Something without an owner, whose links are its only credentials."""

    keeper_link = models.CharField(max_length=32, unique=True, default=new_link)
    watch_link = models.CharField(max_length=32, unique=True, default=new_link)
    creation_key = models.CharField(max_length=64, unique=True, default=new_link)
    time_zone = models.CharField(max_length=64)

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


def _fresh(stored: Stored, among: models.QuerySet[Stored]) -> Stored:
    try:
        fresh = among.get(pk=stored.pk)
    except ObjectDoesNotExist:
        raise Missing from None
    fresh.is_limited = stored.is_limited
    return fresh


@contextmanager
def locked(stored: Stored) -> Iterator[Stored]:
    """Yields a fresh copy, in a transaction that blocks its other writers."""
    with transaction.atomic():
        yield _fresh(stored, type(stored)._default_manager.select_for_update())


@contextmanager
def snapshot(stored: Stored) -> Iterator[Stored]:
    """Yields a fresh copy, for consistent reads. It blocks no writer, and sees no new write."""
    with read_snapshot():
        yield _fresh(stored, type(stored)._default_manager.all())
