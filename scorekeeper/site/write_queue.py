"""A queue for SQLite's write lock, which has none of its own.

Those who wait for it sleep up to 100 ms between tries. So a request that writes again and again
would take the lock back each time, while a hand went on waiting.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from scorekeeper.site.middleware import Middleware

TAKES_THE_LOCK = "BEGIN IMMEDIATE"
# After that a writer tries out of turn, or on a stuck database their time limits would add up.
QUEUE_SECONDS = 1.0

_front = threading.Lock()


def in_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    """Only the writer at the front tries for the lock, and it leaves once it has it."""
    is_at_front = sql == TAKES_THE_LOCK and _front.acquire(timeout=QUEUE_SECONDS)
    try:
        return execute(sql, *arguments)
    finally:
        if is_at_front:
            _front.release()


class WriteQueueMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with connection.execute_wrapper(in_turn):
            return self.get_response(request)
