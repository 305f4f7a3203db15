"""What backups of both databases have in common."""

import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader

DRAFT = ".draft-"
IN_USE_MESSAGE = "The database is in use. Stop the server, then restore."


def check_folder() -> None:
    if not (parent := settings.BACKUP_DIR.parent).is_dir() and parent != settings.DATA_DIR:
        raise CommandError(f"There is no {parent} for the backups. Is its disk mounted?")


def folder() -> Path:
    check_folder()
    path: Path = settings.BACKUP_DIR
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_path(label: str, suffix: str, place: Path | None = None) -> Path:
    """An unused name with the time in it, by default in the backup folder."""
    place = place or folder()
    stem = f"{label}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(place / name for name in names if not (place / name).exists())


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """Yields a private temporary file, which replaces `target` once it is written and synced."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f"{DRAFT}{target.name[:40]}-")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def for_a_stream() -> Iterator[Path]:
    """A temporary name. Not in the system's temporary folder, which may be small or in memory."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=DRAFT) as scratch:
        yield Path(scratch) / "backup"


def refuse_newer_release(migrations: Collection[tuple[str, str]], subject: str) -> None:
    if set(migrations) - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{subject} comes from a newer release. Upgrade Scorekeeper first.")


def check_origin(migrations: Collection[tuple[str, str]], source: Path) -> None:
    if not any(app == "play" for app, _ in migrations):
        raise CommandError(f"{source} is not a Scorekeeper backup.")
    refuse_newer_release(migrations, str(source))
