"""A session's links."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.http import View
from scorekeeper.common.link_cookies import MOST_LINKS
from scorekeeper.common.links import Visit

from .models import Session
from .roster import Roster
from .services import replace_link
from .services.rematches import rematch_link_for
from .services.rights import HostDecides

MOST_REMATCHES_FOLLOWED = 100


def needs(right: Literal["is_keeper", "can_seat"]) -> Callable[[View], View]:
    """Lets a view be used with this right. An unmarked keeper's view needs `is_owner`."""

    def mark(view: View) -> View:
        view.needs = right  # type: ignore[attr-defined]
        return view

    return mark


@dataclass
class SessionVisit(Visit[Session]):
    model, route, cookie = Session, "play:session", "sessions"
    link_fields = ("keeper_link", "scorer_link", "watch_link")
    remembers_only_on_main_page = True

    def __post_init__(self) -> None:
        self.stored.is_limited = self.link == self.stored.scorer_link

    @property
    def is_keeper(self) -> bool:
        """Whether this link can enter hands. The link behind a tournament's card can too."""
        return self.stored.is_limited or super().is_keeper

    @property
    def can_correct(self) -> bool:
        return self.is_keeper and not (self.stored.is_limited and self.stored.is_closed)

    @property
    def can_seat(self) -> bool:
        return self.is_keeper and not self.stored.is_limited

    @property
    def is_owner(self) -> bool:
        """Whether this link can also change the rules, the money, the links and the end."""
        return self.is_keeper and not self.stored.host

    def check_keeper(self, view: View) -> None:
        super().check_keeper(view)
        if not getattr(self, getattr(view, "needs", "is_owner")):
            raise HostDecides

    def remember(self, request: HttpRequest, response: HttpResponse) -> None:
        """A tournament's session is remembered only while this phone can enter hands in it."""
        if not self.stored.host or (self.is_keeper and not self.stored.is_closed):
            super().remember(request, response)

    def replace_link(self, *, keeper: bool) -> str:
        return replace_link(self.session, keeper=keeper).session.keeper_link

    def worth_keeping(self, links: list[str]) -> list[str]:
        """When the cookie is full, drops the oldest tournament session before any other."""
        first, *others = dict.fromkeys(links)
        if len(others) >= MOST_LINKS:
            for visit in [visit for visit in self.find_all(others) if visit.stored.host][-1:]:
                others.remove(visit.link)
        return [first, *others]

    def sharing(self, request: HttpRequest) -> dict[str, Any]:
        return super().sharing(request) | ({} if self.is_owner else {"keeper_url": False})

    @property
    def session(self) -> Session:
        return self.stored

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.stored)

    @cached_property
    def rematch(self) -> "SessionVisit | None":
        """The latest session in the chain of rematches that this link may open."""
        latest = self
        for _ in range(MOST_REMATCHES_FOLLOWED):
            session = latest.session
            if not (session.rematch and (link := rematch_link_for(session, latest.link))):
                break
            latest = SessionVisit(session.rematch, link)
        return None if latest is self else latest


class RecapVisit(Visit[Session]):
    """The recap's link. It opens nothing else, because chat messages get forwarded."""

    model, route, link_fields = Session, "play:recap", ("recap_link",)


session_view, session_url = SessionVisit.view, SessionVisit.url_of
