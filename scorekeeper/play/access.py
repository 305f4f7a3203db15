"""Who may do what: a session's links are its only credentials."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils import timezone

from .errors import Refused
from .models import Session, quick
from .replies import refusal_page
from .roster import Roster

LINK = re.compile(r"[0-9a-f]{32}")

View = Callable[..., HttpResponse]


@dataclass
class Visit:
    """A session, as reached by one of its links."""

    session: Session
    link: str

    @property
    def is_keeper(self) -> bool:
        return self.link == self.session.keeper_link

    @property
    def url(self) -> str:
        return session_url(self.link)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.session)


def session_url(link: str) -> str:
    return f"/s/{link}/"


def find_visit(link: str) -> Visit | None:
    if not LINK.fullmatch(link):
        return None
    session = quick.session_by_link(link)
    return Visit(session, link) if session else None


def turn_away(
    request: HttpRequest, methods: Sequence[str], *, is_keeper: bool, keeper_only: bool
) -> HttpResponse | None:
    """Refuse a method that the view lacks, or a watcher who does more than read."""
    allowed = [*methods, "HEAD"] if "GET" in methods else methods
    if request.method not in allowed:
        return HttpResponseNotAllowed(allowed)
    if (keeper_only or request.method not in ("GET", "HEAD")) and not is_keeper:
        raise PermissionDenied
    return None


def session_view(*methods: str, keeper: bool = False) -> Callable[[View], View]:
    """Give a view the `Visit` for the URL's link. Only a keeper may use any method but GET."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, link: str, **arguments: Any) -> HttpResponse:
            visit = find_visit(link)
            if visit is None:
                raise Http404
            if answer := turn_away(request, methods, is_keeper=visit.is_keeper, keeper_only=keeper):
                return answer
            with timezone.override(visit.session.zone):
                try:
                    return view(request, visit, **arguments)
                except Refused as refusal:
                    return refusal_page(request, refusal, visit.url)

        return checked

    return decorate


def creates(view: View) -> View:
    """Mark a view that stores something new without a link, for the site's rate limit."""
    view.creates = True  # type: ignore[attr-defined]
    return view
