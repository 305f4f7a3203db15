"""The backups that `serve` takes: one on each day that it runs, and one as it stops."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error
from filelock import Timeout

from scorekeeper.site import housekeeping
from scorekeeper.site.backups import engine, files
from scorekeeper.site.locks import folder_lock

logger = logging.getLogger(__name__)

# Left free, so that a copy never takes the room that tonight's hands need.
SPARE_BYTES = 64 * 1024 * 1024
NAME, AT_STOP = "daily-????-??-??", "-stop"


def current_day() -> date:
    return datetime.now(UTC).date()


@contextmanager
def while_serving() -> Iterator[None]:
    if not settings.SCOREKEEPER_DAILY_BACKUPS:
        yield
        return
    with housekeeping.repeating(lambda: take(current_day()), housekeeping.HOUR):
        yield
    take(current_day(), at_stop=True)


def copies() -> list[Path]:
    """The oldest first."""
    patterns = [f"daily/{NAME}{ending}{engine().SUFFIX}" for ending in ("", AT_STOP)]
    found = (path for pattern in patterns for path in settings.BACKUP_DIR.glob(pattern))
    return sorted(found, key=lambda path: path.stem)


def take(today: date, *, at_stop: bool = False) -> None:
    """Copies the database unless that was done today, and only then deletes the oldest copies.

    Each stop replaces the copy from an earlier stop of that day.
    """
    name = f"daily-{today}{AT_STOP if at_stop else ''}{engine().SUFFIX}"
    try:
        # Several servers can share a data folder.
        with suppress(Timeout), folder_lock("daily-backup").write_lock(blocking=False):
            target = files.folder() / "daily" / name
            if at_stop or not target.exists():
                _copy_to(target)
                _delete_oldest(but=_day_of(target))
    except (CommandError, Error, OSError, sqlite3.Error) as error:
        logger.error("The daily backup failed: %s", error)


def set_aside(day: date) -> list[Path]:
    """Moves that day's copies out of the rotation, so that the next start takes a new one.

    After a restore they are of another database, and may be the only ones of that.
    """
    moved = []
    for path in copies():
        if _day_of(path) == f"daily-{day}":
            moved.append(path.rename(files.new_path(f"before-restore-{path.stem}", path.suffix)))
    return moved


def _copy_to(target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    for left_by_a_killed_server in target.parent.glob(f"{files.DRAFT}{NAME}*"):
        left_by_a_killed_server.unlink()
    if shutil.disk_usage(target.parent).free < engine().size() + SPARE_BYTES:
        raise CommandError("The disk is nearly full.")
    # Checked, or a week of damaged copies would push out every good one.
    engine().back_up(target, checked=True)


def _day_of(path: Path) -> str:
    return path.stem.removesuffix(AT_STOP)


def _delete_oldest(*, but: str) -> None:
    newest_first = sorted({_day_of(path) for path in copies()} - {but}, reverse=True)
    expired = newest_first[settings.SCOREKEEPER_DAILY_BACKUPS - 1 :]
    for path in copies():
        if _day_of(path) in expired:
            path.unlink()
