"""Every write to a person's list of links. The screens call it "your list"."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from .idempotency import digest
from .models import Bookmark, Device, Keyring


class Opened(NamedTuple):
    kind: str
    stored_id: int
    link: str


@contextmanager
def _locked(keyring_id: int) -> Iterator[Keyring]:
    """Yields the list, or the one that it has been merged into, and saves it afterwards."""
    with transaction.atomic():
        keyring = Keyring.objects.select_for_update().get(pk=keyring_id)
        while keyring.merged_into_id:
            keyring = Keyring.objects.select_for_update().get(pk=keyring.merged_into_id)
        yield keyring
        keyring.changed_at = timezone.now()
        keyring.save()


def register(token: str, keyring: Keyring | None = None) -> Device:
    """A new device, on this list or on an empty one."""
    with _locked((keyring or Keyring.objects.create()).pk) as own:
        return own.devices.create(token_digest=digest(token))


def add_bookmarks(keyring_id: int, opened: Iterable[Opened], on: Device | None = None) -> None:
    """The last one counts as the latest opened. They show again `on` a device that forgot them."""
    now, by_link = timezone.now(), {each.link: each for each in opened}
    with _locked(keyring_id) as keyring:
        Bookmark.objects.bulk_create(
            [
                Bookmark(
                    keyring=keyring, opened_at=now - timedelta(microseconds=age), **each._asdict()
                )
                for age, each in enumerate(reversed(by_link.values()))
            ],
            update_conflicts=True,
            unique_fields=["keyring", "link"],
            update_fields=["opened_at"],
        )
        if on:
            Bookmark.hidden_on.through.objects.filter(
                device=on, bookmark__link__in=by_link
            ).delete()


def join(device: Device, other_id: int) -> None:
    """Makes one list of the device's and another, for the devices and the links of both."""
    with transaction.atomic():
        # In one order, so that two joins cannot wait for each other.
        both = Keyring.objects.filter(pk__in=[device.keyring_id, other_id]).order_by("pk")
        list(both.select_for_update())
        with _locked(other_id) as kept, _locked(device.keyring_id) as own:
            if own != kept:
                own.bookmarks.filter(link__in=kept.bookmarks.values("link")).delete()
                own.bookmarks.update(keyring=kept)
                own.devices.update(keyring=kept)
                own.merged.update(merged_into=kept, changed_at=timezone.now())
                own.merged_into = kept
                kept.is_saved |= own.is_saved
        Bookmark.hidden_on.through.objects.filter(device=device).delete()
    device.keyring = kept


def mark_saved(device: Device) -> None:
    with _locked(device.keyring_id) as keyring:
        keyring.is_saved = True


def replace_link(device: Device) -> None:
    """Also shuts out every other device, since any of them may have come by the leaked link."""
    with _locked(device.keyring_id) as keyring:
        for merged in keyring.merged.all():
            merged.replace_link(keeper=True)
            merged.changed_at = timezone.now()
            merged.save()
        keyring.replace_link(keeper=True)
        keyring.is_saved = False
        keyring.devices.exclude(pk=device.pk).delete()


def forget(device: Device, bookmarks: QuerySet[Bookmark], *, everywhere: bool = False) -> None:
    """Hides them on this device. What no device shows any more leaves the list."""
    hidden = Bookmark.hidden_on.through
    with _locked(device.keyring_id) as keyring:
        ids = list(bookmarks.values_list("pk", flat=True))
        rows = [hidden(bookmark_id=pk, device_id=device.pk) for pk in ids]
        hidden.objects.bulk_create(rows, ignore_conflicts=True)
        counted = Bookmark.objects.filter(pk__in=ids).annotate(devices=Count("hidden_on"))
        counted.filter(devices__gte=1 if everywhere else keyring.devices.count()).delete()


def leave(device: Device) -> None:
    """The list itself stays, for its other devices and for whoever has its link."""
    with _locked(device.keyring_id):
        Device.objects.filter(pk=device.pk).delete()
