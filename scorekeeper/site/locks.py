"""Locks between the processes that share a data folder. A lock ends with its process."""

from django.conf import settings
from filelock import ReadWriteLock

WAIT_SECONDS = 600


def folder_lock(name: str) -> ReadWriteLock:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    (settings.DATA_DIR / "locks").mkdir(exist_ok=True)
    return ReadWriteLock(settings.DATA_DIR / "locks" / name, WAIT_SECONDS, is_singleton=False)
