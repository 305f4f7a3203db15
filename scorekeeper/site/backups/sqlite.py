import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from filelock import Timeout

from scorekeeper.site.backups import files
from scorekeeper.site.locks import folder_lock

SUFFIX = ".sqlite3"
# Every process that uses the database shares this lock. Restoring needs it alone.
IN_USE = "in-use"
PAGE_BYTES = 4096


def back_up(target: Path, *, checked: bool = False) -> None:
    database = _database()
    if not database.exists():
        raise CommandError(f"There is nothing to back up: {database} does not exist.")
    with files.drafted(target) as draft:
        _copy(database, draft)
        if checked and not _is_whole(draft):
            raise CommandError(f"{database} is damaged.")


def size() -> int:
    database = _database()
    return sum(path.stat().st_size for path in (database, Path(f"{database}-wal")) if path.exists())


def restore(source: Path) -> Path | None:
    try:
        with folder_lock(IN_USE).write_lock(blocking=False), files.drafted(_database()) as draft:
            _copy_and_check(source, draft)
            return _set_aside()
    except Timeout:
        raise CommandError(files.IN_USE_MESSAGE) from None


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=30)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        # One step, so the copy is of one moment. With WAL, writers carry on meanwhile.
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorcode & 0xFF in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def _is_whole(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as copy:
        return copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _copy_and_check(source: Path, draft: Path) -> None:
    damaged = CommandError(f"{source} is damaged, or is not a SQLite backup.")
    # SQLite would fill up a last page that was cut short.
    if source.stat().st_size % PAGE_BYTES:
        raise damaged
    try:
        _copy(source, draft)
        if not _is_whole(draft):
            raise damaged
        with closing(sqlite3.connect(draft)) as copy:
            if copy.execute("PRAGMA foreign_key_check").fetchall():
                raise damaged
            migrations = []
            if copy.execute("PRAGMA table_info(django_migrations)").fetchall():
                migrations = copy.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            raise damaged from None
        raise
    files.check_origin(migrations, source)


def _set_aside() -> Path | None:
    database, kept = _database(), None
    if size() > PAGE_BYTES:  # one page holds no table
        kept = files.new_path("before-restore", SUFFIX)
        try:
            back_up(kept)
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
            # SQLite cannot copy a damaged database, so its files are kept as they are.
            for ending in ("", "-wal"):
                if Path(f"{database}{ending}").exists():
                    shutil.move(f"{database}{ending}", f"{kept}{ending}")
    # A log left by a killed server would be replayed into the restored file.
    for ending in ("-wal", "-shm"):
        Path(f"{database}{ending}").unlink(missing_ok=True)
    return kept
