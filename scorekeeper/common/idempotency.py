"""Makes a request safe to send twice, and safe to send from a page that is out of date."""

import hashlib
import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.http import HttpRequest, QueryDict

from .errors import KeyReused, Stale
from .http import whole_number
from .models import Linked, Receipt, ResultReceipt, Stored, new_link

AnyReceipt = TypeVar("AnyReceipt", bound=Receipt | None)

RECEIPTS_KEPT = 1_000
# These differ between two sendings of what is, to the person, the same form.
NOT_CONTENT = ("csrfmiddlewaretoken", "seen", "more", "phone", "age_ms", "taken_back", "insists")


@dataclass(frozen=True)
class Guard:
    """What a request sends to protect its write. Each part is optional."""

    key: str = ""  # the idempotency key: a write happens once for each
    fingerprint: str = ""  # tells a resend from another request with the same key
    seen: int | None = None  # the version, on the writer's screen, of the thing being changed
    phone: str = ""  # a random id, which tells a phone's own earlier writes from those of others
    # For a step that has waited on a phone: when it was made, and its id for what it adds.
    made_at: datetime | None = None
    uid: str = ""


UNGUARDED = Guard()


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def guard_in(data: QueryDict) -> Guard:
    """The key covers the form's content: after Back, a form has its old key and new values."""
    content = [item for item in sorted(data.lists()) if item[0] not in NOT_CONTENT]
    return Guard(
        key=digest(content) if data.get("key") else "",
        seen=whole_number(data.get("seen")),
        phone=digest(data["phone"])[:16] if data.get("phone") else "",
    )


def guard_of(request: HttpRequest) -> Guard:
    return guard_in(request.POST)


def form_key(request: HttpRequest) -> str:
    """An idempotency key for a posted form, or "" if it has none."""
    return guard_of(request).key


def check_version(seen: int | None, current: int) -> None:
    """Refuse a write from a screen that is out of date."""
    if seen not in (None, current):
        raise Stale


def find_receipt(stored: Linked, guard: Guard) -> Any:
    """The receipt of this request, if it is a resend."""
    receipt = stored.receipts.filter(key=digest(guard.key)).first() if guard.key else None
    if receipt and receipt.fingerprint != guard.fingerprint:
        raise KeyReused
    return receipt


def write_once(
    lock: AbstractContextManager[Stored], guard: Guard, write: Callable[[Stored], AnyReceipt]
) -> tuple[Stored, AnyReceipt]:
    """Take the lock and call `write`, unless this is a resend. Also returns the receipt.

    `write` stores the receipt and returns it: `keep_receipt` does that, or a session's `record`.
    """
    with lock as stored:
        return stored, find_receipt(stored, guard) or write(stored)


def keep_receipt(stored: Linked, guard: Guard, result: int | None = None) -> ResultReceipt:
    receipt: ResultReceipt = stored.receipts.model(fingerprint=guard.fingerprint, result=result)
    if guard.key:
        old = stored.receipts.order_by("-pk").values("pk")[RECEIPTS_KEPT - 1 :]
        stored.receipts.filter(pk__in=old).delete()
        receipt.key = digest(guard.key)
        stored.receipts.add(receipt, bulk=False)
    return receipt


def created_with(model: type[Stored], key: str) -> Stored | None:
    return model.objects.filter(creation_key=digest(key)).first() if key else None


def create_once(model: type[Stored], key: str, create: Callable[[str], Stored]) -> Stored:
    """Call `create` with a creation key, all or nothing, unless this secret `key` has been used."""
    if earlier := created_with(model, key):
        return earlier
    try:
        with transaction.atomic():
            return create(digest(key) if key else new_link())
    except IntegrityError:
        # A double tap: the other request got there between our look and our insert.
        if earlier := created_with(model, key):
            return earlier
        raise
