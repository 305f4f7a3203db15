"""Allowances for each client address, counted in this process.

The `limits` package has no token bucket: after a burst it would make a client wait a whole hour.
"""

import threading
import time
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest

HOUR = 3600
CREATIONS, GUESSES = "SCOREKEEPER_CREATIONS_PER_HOUR", "SCOREKEEPER_GUESSES_PER_HOUR"
DEVICES = "SCOREKEEPER_DEVICES_PER_HOUR"
_lock = threading.Lock()


@dataclass
class Bucket:
    """A token bucket. What is spent from it comes back evenly, `size` in every `seconds`."""

    key: str
    size: int
    seconds: float

    def spend(self, amount: float, *, on_credit: bool = False) -> bool:
        """False, and nothing is spent, if that much is not left."""
        with _lock:
            now = time.monotonic()
            spent = self._spent_at(now)
            if allowed := on_credit or spent + amount <= self.size:
                caches["rate_limits"].set(self.key, (spent + amount, now))
        return allowed

    @property
    def share_spent(self) -> float:
        return self._spent_at(time.monotonic()) / self.size

    def _spent_at(self, now: float) -> float:
        spent, then = caches["rate_limits"].get(self.key, (0, now))
        return float(max(0, spent - (now - then) * self.size / self.seconds))


def spend(setting: str, request: HttpRequest) -> bool:
    """Takes one from the client's hourly allowance, whose size is `setting`."""
    client = client_of(request.META.get("REMOTE_ADDR", ""))
    return Bucket(f"{setting}:{client}", getattr(settings, setting), HOUR).spend(1)


def client_of(address: str, ipv6_prefix: int = 64) -> str:
    """An IPv6 subscriber owns at least a /64, so that counts as one client."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), ipv6_prefix), strict=False))
    return str(parsed)
