"""Measures each header, cookie, parameter and form field before anything works on it.

Python and Django parse some of them in time that grows with the square of their length, and a
regular expression keeps every other thread waiting. Files and JSON have their own readers.
"""

import codecs
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import parse_header_parameters

from scorekeeper.live.protocol import RefusedError, Scope
from scorekeeper.site.errors import refusal
from scorekeeper.site.middleware import Middleware

HEADER_BYTES = 8 * 1024
BYTES_IN = {b"cookie": 16 * 1024, b"content-type": 1024}
TEXT_LENGTH = 5_000
LIST_LENGTH = 100_000
# Pasted lists and messages, the order of a roster, and a hand that has waited on a phone.
LISTS = ("names", "entrants", "guests", "others", "pasted", "club", "order", "waiting")
CARRIED_FILE = "content"  # measured as a file once it is decoded
# Python takes these for a charset too, and decodes them in quadratic time.
NOT_CHARSETS = ("punycode", "idna")


def check_headers(scope: Scope) -> None:
    """Not in the middleware, because Django parses some headers before any of that runs."""
    given: defaultdict[bytes, list[bytes]] = defaultdict(list)
    for name, value in scope["headers"]:
        given[name].append(value)
    headers = {name: b",".join(values) for name, values in given.items()}  # as WSGI has them
    if any(len(value) > BYTES_IN.get(name, HEADER_BYTES) for name, value in headers.items()):
        raise RefusedError("headers_too_long")
    if max(map(len, headers.get(b"cookie", b"").split(b";"))) > TEXT_LENGTH:
        raise RefusedError("headers_too_long")
    if _codec_of(headers.get(b"content-type", b"").decode("latin-1")) in NOT_CHARSETS:
        raise RefusedError("bad_request")


def _codec_of(content_type: str) -> str:
    try:
        return codecs.lookup(parse_header_parameters(content_type)[1]["charset"]).name
    except (LookupError, ValueError):
        return ""


class FieldLengthMiddleware(Middleware):
    """It must come before the CSRF check, which would be the first to read the form."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        # The API's body is JSON, whatever type its sender gives.
        has_form = not request.path.startswith("/api/")
        if _has_long_field(request.GET) or (has_form and _has_long_field(request.POST)):
            return refusal(request, "field_too_long")
        return None


def _has_long_field(fields: QueryDict) -> bool:
    return any(
        len(name) > TEXT_LENGTH or len(value) > _most_in(name)
        for name, values in fields.lists()
        if name != CARRIED_FILE
        for value in values
    )


def _most_in(name: str) -> int:
    # A question about a list sends it back under these names. See `ConfirmationWidget`.
    is_list = name.removesuffix("_asked").removesuffix("_meant") in LISTS
    return LIST_LENGTH if is_list else TEXT_LENGTH
