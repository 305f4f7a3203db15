"""The ASGI types and helpers of the handlers that run in front of Django."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Scope = Mapping[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class RefusedError(Exception):
    """Raised before a response has begun. `site` turns the code into a message."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def header(scope: Scope, name: str) -> str:
    wanted = name.lower().encode()
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == wanted), "")
