"""Making a request safe to send twice, and safe to send from a page that is out of date."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.http import HttpRequest, QueryDict

from .http import whole_number
from .models import Stored, new_link

# These differ between two sendings of what is, to the person, the same form.
NOT_CONTENT = ("csrfmiddlewaretoken", "seen", "more", "phone", "age_ms", "taken_back")


@dataclass(frozen=True)
class Guard:
    """What protects a write.

    A write with a `key` happens once, however often it is sent; `fingerprint` tells a resend from
    another request under the same key. `seen` is the version on the writer's screen. `phone` is a
    random name, by which a phone's own earlier writes are told from those of others.
    """

    key: str = ""
    fingerprint: str = ""
    seen: int | None = None
    phone: str = ""


UNGUARDED = Guard()


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def guard_in(data: QueryDict) -> Guard:
    """The content is part of the key: after Back, a form has its old key, but may say more."""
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


def created_with(model: type[Stored], key: str) -> Stored | None:
    return model._default_manager.filter(creation_key=digest(key)).first() if key else None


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
