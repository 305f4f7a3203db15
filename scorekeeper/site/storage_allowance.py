"""Limits how much one client adds to the database, by counting the rows that its requests insert.

Past its allowance a client starts nothing new, and what is in play goes on. Past twice that, it
adds nothing at all. A request is judged as it arrives, so an import is never cut off half-way.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from scorekeeper.clubs.models import Club
from scorekeeper.common.models import Unfinished
from scorekeeper.play.models import Session
from scorekeeper.site.failures import AllowanceSpent
from scorekeeper.site.middleware import Middleware
from scorekeeper.site.rate_limits import HOUR, Bucket, client_of
from scorekeeper.tournaments.models import Tournament

WEEK = 7 * 24 * HOUR
# Providers hand out up to a /48, whose 65,536 networks must not each have an allowance.
IPV6_PREFIX = 48
# Added to each value's text, for its share of the row's header and of the indexes.
BYTES_PER_VALUE = 8
STARTS = tuple(
    f'INSERT INTO "{model._meta.db_table}"' for model in (Session, Club, Tournament, Unfinished)
)


class Meter:
    """An execute wrapper for one request."""

    def __init__(self, share_spent: float) -> None:
        self._share_spent = share_spent
        self.stored_bytes = 0

    def __call__(self, execute: Callable[..., Any], sql: str, values: Any, *others: Any) -> Any:
        if sql.startswith("INSERT"):
            if self._share_spent >= (1 if sql.startswith(STARTS) else 2):
                raise AllowanceSpent
            self.stored_bytes += sum(map(_size, values or ()))
        return execute(sql, values, *others)


def _size(value: Any) -> int:
    # psycopg wraps JSON in an object whose own text is cut short.
    text = str(getattr(value, "obj", value))
    return len(text.encode(errors="replace")) + BYTES_PER_VALUE


class StorageAllowanceMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        client = client_of(request.META.get("REMOTE_ADDR", ""), IPV6_PREFIX)
        bucket = Bucket(f"storage:{client}", settings.SCOREKEEPER_BYTES_PER_WEEK, WEEK)
        with connection.execute_wrapper(meter := Meter(bucket.share_spent)):
            response = self.get_response(request)
        if meter.stored_bytes:
            bucket.spend(meter.stored_bytes, on_credit=True)
        return response
