"""The links that a phone remembers. Each kind of link has a cookie."""

import re
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

LINK = re.compile(r"[0-9a-f]{32}")
MOST_LINKS = 40
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def remembered_links(request: HttpRequest, cookie: str) -> list[str]:
    return LINK.findall(request.COOKIES.get(cookie, ""))[:MOST_LINKS]


def keep_links(
    request: HttpRequest, response: HttpResponse, cookie: str, links: Sequence[str]
) -> None:
    keep(request, response, cookie, ".".join(list(dict.fromkeys(links))[:MOST_LINKS]))


def keep(request: HttpRequest, response: HttpResponse, cookie: str, value: str) -> None:
    response.set_cookie(
        cookie,
        value,
        max_age=COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
