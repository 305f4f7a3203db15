"""The cookies by which a browser finds its list of links.

- `device_*` holds the token of a `Device`.
- A cookie named after a kind of link, such as `clubs` or `clubs_1a2b3c4d`, holds links that are not
  on the list yet. A request without cookies only sets one of these, so a crawler stores nothing.

Each cookie gets a name of its own. The answer to a request that came without its cookies, as some
do, can then overwrite nothing.
"""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from . import keyrings
from .http import set_lasting_cookie
from .idempotency import digest
from .keyrings import Opened
from .models import LINK, Bookmark, Device, Keyring, new_link
from .transactions import waiting_at_most

TOKEN_COOKIE = "device"
# A page does not wait long for the list: its link can stay in a cookie until the next one.
WAIT_SECONDS = 0.5


class TooManyDevices(Exception):
    pass


class Browser:
    """The sender of one request. site/lists.py gives the response its cookies."""

    def __init__(
        self, request: HttpRequest, may_register: Callable[[], bool], may_store: Callable[[], bool]
    ) -> None:
        self._request, self._may_register, self._may_store = request, may_register, may_store
        self._to_set: dict[str, str] = {}
        self._to_delete: set[str] = set()

    def cookies(self, kind: str) -> dict[str, str]:
        return {n: v for n, v in self._request.COOKIES.items() if n.partition("_")[0] == kind}

    @cached_property
    def _devices(self) -> dict[str, Device]:
        """By the name of the cookie, the oldest first. Looking them up renews the first."""
        if not (tokens := self.cookies(TOKEN_COOKIE)):
            return {}
        names = {digest(token): name for name, token in tokens.items()}
        found = Device.objects.filter(token_digest__in=names).select_related("keyring")
        devices = {names[device.token_digest]: device for device in found.order_by("pk")}
        self._to_set |= {name: tokens[name] for name in list(devices)[:1]}
        return devices

    @property
    def device(self) -> Device | None:
        return next(iter(self._devices.values()), None)

    @property
    def was_shut_out(self) -> bool:
        return self.device is None and bool(self.cookies(TOKEN_COOKIE))

    def bookmarks(self, *kinds: str) -> QuerySet[Bookmark]:
        """Those that this device shows."""
        if (device := self.device) is None:
            return Bookmark.objects.none()
        return device.keyring.bookmarks.filter(kind__in=kinds).exclude(hidden_on=device)

    def register(self, keyring: Keyring | None = None) -> Device:
        """This browser's device. One that is new starts on `keyring`, or on an empty list."""
        if self.device:
            return self.device
        if not self._may_register():
            raise TooManyDevices
        name, token = f"{TOKEN_COOKIE}_{secrets.token_hex(4)}", new_link()
        with transaction.atomic():
            self._devices[name] = keyrings.register(token, keyring)
        self._to_set[name] = token
        return self._devices[name]

    def remember(self, opened: Opened) -> None:
        latest = self.bookmarks(opened.kind).order_by("-opened_at").values_list("link", flat=True)
        if latest.first() != opened.link and not (self._request.COOKIES and self.store([opened])):
            self._to_set[f"{opened.kind}_{digest(opened.link)[:8]}"] = opened.link

    def store(self, opened: Sequence[Opened]) -> bool:
        """Puts links on the list. False if it cannot be written now."""
        if not self._may_store():
            return False
        with self._if_possible():
            device = self.register()
            keyrings.add_bookmarks(device.keyring_id, opened, on=device)
            return True
        return False

    def store_waiting(self, kind: str, id_of: Callable[[str], int | None]) -> None:
        """Moves links from cookies to the list. `id_of` gives None for one that opens nothing."""
        if not (cookies := self.cookies(kind)):
            return
        links = [link for value in cookies.values() for link in reversed(LINK.findall(value))]
        opened = [Opened(kind, pk, link) for link in links if (pk := id_of(link)) is not None]
        if not opened or self.store(opened):
            self._to_delete |= cookies.keys()

    def unite(self) -> None:
        """Joins the lists of a browser whose parallel requests have each registered it."""
        if len(self.cookies(TOKEN_COOKIE)) < 2:
            return
        for name, extra in list(self._devices.items())[1:]:
            with self._if_possible(), transaction.atomic():
                keyrings.join(extra, self.register().keyring_id)
                keyrings.leave(extra)
                self._to_delete.add(name)

    def leave(self, *other_cookies: str) -> None:
        """Takes this browser off its list, and deletes these cookies too."""
        for device in self._devices.values():
            keyrings.leave(device)
        self._to_set.clear()
        self._to_delete |= {*self.cookies(TOKEN_COOKIE), *other_cookies}

    def write_cookies(self, response: HttpResponseBase) -> None:
        for name in self._to_delete:
            response.delete_cookie(name, samesite="Lax")
        for name, value in self._to_set.items():
            set_lasting_cookie(self._request, response, name, value)

    @staticmethod
    @contextmanager
    def _if_possible() -> Iterator[None]:
        with suppress(DatabaseError, TooManyDevices), waiting_at_most(WAIT_SECONDS):
            yield


def browser_of(request: HttpRequest) -> Browser:
    browser: Browser = request.browser  # type: ignore[attr-defined]
    return browser
