"""Carries today's links and lists over a restore, or a link that had leaked would work again.

A backup may also be newer than the database that it replaces. So for each thing, the later wins.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q

from scorekeeper.common.models import Bookmark, Device, Keyring
from scorekeeper.site.lists import KINDS
from scorekeeper.tournaments.models import Card, Tournament

Values = dict[str, Any]
Hidden = Bookmark.hidden_on.through


@dataclass
class TodaysLinks:
    """Rows as plain values. They name each other by `uid`, since a backup may use other ids."""

    replaced: dict[Any, list[Values]]  # by model
    cards: list[tuple[str, int, str]]
    keyrings: list[Values]
    devices: list[tuple[str, str]]
    bookmarks: list[Values]
    hidden: list[tuple[str, str]]

    def __bool__(self) -> bool:
        return bool(self.keyrings) or any(self.replaced.values())


def read() -> TodaysLinks:
    replaced = {}
    for model in (kind.model for kind in KINDS.values()):
        links = [field.name for field in model._meta.fields if field.name.endswith("_link")]
        rows = model.with_deleted.exclude(links_replaced_at=None)
        replaced[model] = list(rows.values("uid", "creation_key", "links_replaced_at", *links))
    own = ("uid", "keeper_link", "links_replaced_at", "is_saved", "changed_at")
    return TodaysLinks(
        replaced,
        list(Card.objects.values_list("tournament__uid", "number", "link")),
        [dict(row) for row in Keyring.objects.values(*own, "merged_into__uid")],
        list(Device.objects.values_list("keyring__uid", "token_digest")),
        [
            dict(row)
            for row in Bookmark.objects.values(
                "keyring__uid", "kind", "stored_id", "link", "opened_at"
            )
        ],
        list(Hidden.objects.values_list("device__token_digest", "bookmark__link")),
    )


@transaction.atomic
def keep(todays: TodaysLinks) -> None:
    cards = defaultdict(list)
    for uid, number, link in todays.cards:
        cards[uid].append((number, link))
    for model, rows in todays.replaced.items():
        ids = dict(model.with_deleted.values_list("uid", "pk"))
        for row in rows:
            is_older = Q(links_replaced_at=None) | Q(links_replaced_at__lt=row["links_replaced_at"])
            pk = ids.get(row["uid"], 0)
            if model.with_deleted.filter(is_older, pk=pk).update(**row) and model is Tournament:
                for number, link in cards[row["uid"]]:
                    Card.objects.filter(tournament=pk, number=number).update(link=link)
    _keep_lists(todays)


def _keep_lists(todays: TodaysLinks) -> None:
    lists = {keyring.uid: keyring for keyring in Keyring.objects.all()}
    merged_into = {}
    for row in map(dict, todays.keyrings):
        uid, target = row["uid"], row.pop("merged_into__uid")
        if uid not in lists or lists[uid].changed_at < row["changed_at"]:
            lists[uid] = Keyring(pk=lists[uid].pk if uid in lists else None, **row)
            lists[uid].save()
            lists[uid].bookmarks.all().delete()
            lists[uid].devices.all().delete()
            merged_into[uid] = target
    for uid, target in merged_into.items():
        if target:
            Keyring.objects.filter(pk=lists[uid].pk).update(merged_into=lists[target])

    Device.objects.bulk_create(
        (
            Device(keyring=lists[uid], token_digest=token)
            for uid, token in todays.devices
            if uid in merged_into
        ),
        ignore_conflicts=True,
    )
    Bookmark.objects.bulk_create(
        Bookmark(keyring=lists[uid], **row)
        for row in map(dict, todays.bookmarks)
        if (uid := row.pop("keyring__uid")) in merged_into
    )
    for token, link in todays.hidden:
        device = Device.objects.filter(token_digest=token).select_related("keyring").first()
        if device and device.keyring.uid in merged_into:
            device.keyring.bookmarks.get(link=link).hidden_on.add(device)
