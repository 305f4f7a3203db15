"""Who may do what: a club's links are its only credentials."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper.play.access import LINK, View, session_url, turn_away
from scorekeeper.play.errors import Refused
from scorekeeper.play.remembered import keep_links, remembered_links
from scorekeeper.play.replies import refusal_page

from .models import Club, ClubEvening
from .refresh import refreshed
from .services.evenings import link_digest
from .tab import has_money

COOKIE = "clubs"


@dataclass
class ClubVisit:
    """A club, as reached by one of its links."""

    club: Club
    link: str

    @property
    def is_keeper(self) -> bool:
        return self.link == self.club.keeper_link

    @property
    def url(self) -> str:
        return club_url(self.link)

    @cached_property
    def has_money(self) -> bool:
        return has_money(self.club)

    def may_keep(self, evening: ClubEvening) -> bool:
        session = evening.session
        return (
            self.is_keeper and session is not None and evening.link_digest == link_digest(session)
        )

    def sheet_url(self, evening: ClubEvening) -> str:
        assert evening.session is not None
        session = evening.session
        return session_url(session.keeper_link if self.may_keep(evening) else session.watch_link)


def club_url(link: str) -> str:
    return f"/c/{link}/"


def find_club(link: str) -> ClubVisit | None:
    if not LINK.fullmatch(link):
        return None
    found = list(Club.objects.filter(Q(keeper_link=link) | Q(watch_link=link)))
    return ClubVisit(found[0], link) if found else None


def remembered_visits(request: HttpRequest) -> list[ClubVisit]:
    """This phone's clubs, the latest first, each by the best link that the phone holds."""
    links = remembered_links(request, COOKIE)
    if not links:
        return []
    clubs = Club.objects.filter(Q(keeper_link__in=links) | Q(watch_link__in=links)).defer("ratings")
    visits = [
        ClubVisit(club, club.keeper_link if club.keeper_link in links else club.watch_link)
        for club in clubs
    ]
    return sorted(visits, key=lambda visit: links.index(visit.link))


def remember(request: HttpRequest, response: HttpResponse, visit: ClubVisit) -> None:
    """Put the club first in this phone's list. Opening a watch link never costs a keeper's."""
    club, links = visit.club, remembered_links(request, COOKIE)
    best = club.keeper_link if club.keeper_link in links else visit.link
    wanted = [best, *(link for link in links if link not in (club.keeper_link, club.watch_link))]
    if wanted != links:
        keep_links(request, response, COOKIE, wanted)


def club_view(*methods: str, keeper: bool = False) -> Callable[[View], View]:
    """Give a view the up-to-date club of the URL's link. Only a keeper may post."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, link: str, **arguments: Any) -> HttpResponse:
            visit = find_club(link)
            if visit is None:
                raise Http404
            if answer := turn_away(request, methods, is_keeper=visit.is_keeper, keeper_only=keeper):
                return answer
            with timezone.override(visit.club.zone):
                try:
                    visit.club = refreshed(visit.club)
                    response = view(request, visit, **arguments)
                except Refused as refusal:
                    return refusal_page(request, refusal, visit.url)
            if request.method == "GET":
                remember(request, response, visit)
            return response

        return checked

    return decorate
