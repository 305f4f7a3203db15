"""Limits how much one client adds to the database, by counting the rows that its requests insert.

Past its allowance a client starts nothing new, and what is in play goes on. Past twice that, it
can only read and delete. A request is judged as it arrives, so none is cut off half-way.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from scorekeeper.site.errors import refusal
from scorekeeper.site.middleware import Middleware, is_creation
from scorekeeper.site.rate_limits import HOUR, Bucket, client_of

WEEK = 7 * 24 * HOUR
# Providers hand out up to a /48, whose 65,536 networks must not each have an allowance.
IPV6_PREFIX = 48
# Added to each value's text, for its share of the row's header and of the indexes.
BYTES_PER_VALUE = 8
ROUTES_THAT_ADD_NOTHING = {"delete", "forget", "forget_all", "language", "open"}


def _bucket(request: HttpRequest) -> Bucket:
    client = client_of(request.META.get("REMOTE_ADDR", ""), IPV6_PREFIX)
    return Bucket(f"storage:{client}", settings.SCOREKEEPER_BYTES_PER_WEEK, WEEK)


def may_add(request: HttpRequest) -> bool:
    return _bucket(request).share_spent < 2


def _size(value: Any) -> int:
    # PostgreSQL gets many rows as one list for each column.
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    # psycopg wraps JSON in an object whose own text is cut short.
    text = str(getattr(value, "obj", value))
    return len(text.encode(errors="replace")) + BYTES_PER_VALUE


def _adds(request: HttpRequest) -> bool:
    route = request.resolver_match and request.resolver_match.url_name
    is_purge = route == "trash" and request.POST.get("action") == "purge"
    return not (request.method in ("GET", "HEAD") or route in ROUTES_THAT_ADD_NOTHING or is_purge)


class StorageAllowanceMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        def count(execute: Callable[..., Any], sql: str, values: Any, *others: Any) -> Any:
            if sql.startswith("INSERT"):
                _bucket(request).spend(_size(values), on_credit=True)
            return execute(sql, values, *others)

        with connection.execute_wrapper(count):
            return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        is_spent = is_creation(request, view) and _bucket(request).share_spent >= 1
        if is_spent or (_adds(request) and not may_add(request)):
            return refusal(request, "too_much_stored")
        return None
