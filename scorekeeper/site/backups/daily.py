"""The copy of a SQLite database that `serve` takes on each day that it runs."""

import logging
import shutil
import sqlite3
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import Timeout

from scorekeeper.site import hourly
from scorekeeper.site.backups import files, sqlite
from scorekeeper.site.locks import folder_lock

logger = logging.getLogger(__name__)

# Left free, so that a copy never takes the room that tonight's hands need.
SPARE_BYTES = 64 * 1024 * 1024
NAMES = f"daily-????-??-??{sqlite.SUFFIX}"


def in_the_background() -> AbstractContextManager[None]:
    if connection.vendor != "sqlite" or not settings.SCOREKEEPER_DAILY_BACKUPS:
        return nullcontext()
    return hourly.in_the_background(lambda: take(datetime.now(UTC).date()), "daily-backup")


def take(today: date) -> None:
    """Copy the database unless that was done today, and only then delete the oldest copies."""
    target = settings.DATA_DIR / "backups" / "daily" / f"daily-{today}{sqlite.SUFFIX}"
    try:
        # Several servers can share a data folder.
        with suppress(Timeout), folder_lock("daily-backup").write_lock(blocking=False):
            if not target.exists():
                _copy_to(target)
                _delete_oldest(but=target)
    except (CommandError, OSError, sqlite3.Error) as error:
        logger.error("The daily backup failed, and will be tried again in an hour: %s", error)


def _copy_to(target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    for left_by_a_killed_server in target.parent.glob(f"{files.DRAFT}{NAMES}*"):
        left_by_a_killed_server.unlink()
    if shutil.disk_usage(target.parent).free < sqlite.size() + SPARE_BYTES:
        raise CommandError("The disk is nearly full.")
    # Checked, or a week of damaged copies would push out every good one.
    sqlite.back_up(target, checked=True)


def _delete_oldest(*, but: Path) -> None:
    newest_first = sorted(set(but.parent.glob(NAMES)) - {but}, reverse=True)
    for path in newest_first[settings.SCOREKEEPER_DAILY_BACKUPS - 1 :]:
        path.unlink()
