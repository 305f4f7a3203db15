"""A person's list as the site sees it: every kind on it, its private link, and its cookies."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import Error
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from scorekeeper.clubs.access import ClubVisit
from scorekeeper.common.browsers import Browser
from scorekeeper.common.http import opens_page
from scorekeeper.common.links import Visit
from scorekeeper.common.models import Keyring
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.services import presets
from scorekeeper.site import rate_limits, storage_allowance
from scorekeeper.site.middleware import Middleware
from scorekeeper.tournaments.access import CardVisit, TournamentVisit

# What the list's pages and the trash show.
KINDS: dict[str, type[Visit[Any]]] = {
    kind.listed_as: kind for kind in (ClubVisit, TournamentVisit, SessionVisit)
}
BOOKMARKED_KINDS = KINDS | {CardVisit.listed_as: CardVisit}


class KeyringVisit(Visit[Keyring]):
    """The private link. Whoever has it can join a device to the list."""

    model, route, link_fields = Keyring, "join_list", ("keeper_link",)

    @property
    def keyring(self) -> Keyring:
        return self.stored.merged_into or self.stored


def _id_of(kind: type[Visit[Any]], link: str) -> int | None:
    visit = kind.find(link) or (kind.find_deleted(link) if kind.goes_to_trash else None)
    return visit.stored.pk if visit else None


def _take_over_cookies(browser: Browser) -> None:
    browser.unite()
    browser.store_waiting(presets.LISTED_AS, lambda owner: 0)
    for name, kind in BOOKMARKED_KINDS.items():
        browser.store_waiting(name, partial(_id_of, kind))


class ListMiddleware(Middleware):
    """Gives a request its `Browser`. Before a page, it puts the cookies' links on the list."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        browser = Browser(
            request,
            may_register=partial(rate_limits.spend, rate_limits.DEVICES, request),
            may_store=partial(storage_allowance.may_add, request),
        )
        request.browser = browser  # type: ignore[attr-defined]
        if request.COOKIES and opens_page(request):
            # If the database is down, the view reports that, and the cookies stay.
            with suppress(Error):
                _take_over_cookies(browser)
        response = self.get_response(request)
        browser.write_cookies(response)
        return response
