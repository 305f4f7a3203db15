"""Hourly allowances for each client address, kept in this process in bounded memory."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Generic, TypeVar

from django.conf import settings
from django.http import HttpRequest

HOUR = 3600
Value = TypeVar("Value")


class Recent(Generic[Value]):
    """A mapping that forgets the key set longest ago once it is full."""

    def __init__(self, capacity: int = 20_000) -> None:
        self._capacity = capacity
        self._values: OrderedDict[str, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str, default: Value) -> Value:
        return self._values.get(key, default)

    def set(self, key: str, value: Value) -> None:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._capacity:
                self._values.popitem(last=False)


class Allowance:
    """A token bucket: an hour's worth may be spent at once, and comes back evenly."""

    def __init__(self, setting: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._setting = setting
        self._clock = clock
        self._spent: Recent[tuple[float, float]] = Recent()
        self._lock = threading.Lock()

    def spend(self, request: HttpRequest) -> bool:
        """Take one from the client's allowance. False if none is left."""
        per_hour: int = getattr(settings, self._setting)
        client = client_of(request.META.get("REMOTE_ADDR", ""))
        with self._lock:
            now = self._clock()
            spent, then = self._spent.get(client, (0, now))
            spent = max(0, spent - (now - then) * per_hour / HOUR)
            allowed = spent + 1 <= per_hour
            self._spent.set(client, (spent + allowed, now))
        return allowed


def client_of(address: str) -> str:
    """An IPv6 subscriber owns a whole /64, so that counts as one client."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)


creations = Allowance("SCOREKEEPER_CREATIONS_PER_HOUR")
guesses = Allowance("SCOREKEEPER_GUESSES_PER_HOUR")
