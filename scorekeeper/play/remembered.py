"""What a phone remembers without an account: lists of links, each in a cookie."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from .access import LINK

SESSIONS_COOKIE = "sessions"
MOST_LINKS = 40
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def remembered_links(request: HttpRequest, cookie: str) -> list[str]:
    return LINK.findall(request.COOKIES.get(cookie, ""))[:MOST_LINKS]


def keep_links(
    request: HttpRequest, response: HttpResponse, cookie: str, links: Sequence[str]
) -> None:
    response.set_cookie(
        cookie,
        ".".join(links[:MOST_LINKS]),
        max_age=COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def remember_link(request: HttpRequest, response: HttpResponse, cookie: str, link: str) -> None:
    """Put a link first in a list."""
    links = remembered_links(request, cookie)
    if links[:1] != [link]:
        keep_links(request, response, cookie, [link, *(old for old in links if old != link)])
