"""Hourly allowances for each client address, counted in this process.

The `limits` package has no token bucket: after a burst it would make a client wait a whole hour.
"""

import threading
import time
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest

HOUR = 3600
CREATIONS, GUESSES = "SCOREKEEPER_CREATIONS_PER_HOUR", "SCOREKEEPER_GUESSES_PER_HOUR"
DEVICES = "SCOREKEEPER_DEVICES_PER_HOUR"
_lock = threading.Lock()


def spend(setting: str, request: HttpRequest) -> bool:
    """Take one from the client's token bucket, whose size is `setting`. False if it is empty."""
    per_hour: int = getattr(settings, setting)
    key = f"{setting}:{client_of(request.META.get('REMOTE_ADDR', ''))}"
    with _lock:
        now = time.monotonic()
        spent, then = caches["rate_limits"].get(key, (0, now))
        spent = max(0, spent - (now - then) * per_hour / HOUR)
        allowed: bool = spent + 1 <= per_hour
        caches["rate_limits"].set(key, (spent + allowed, now))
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
