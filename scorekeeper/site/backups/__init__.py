"""Backing up and restoring, with one module for each database."""

from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from django.db import connection


class Engine(Protocol):
    SUFFIX: str

    def back_up(self, target: Path, *, checked: bool = False) -> None:
        """With `checked`, it refuses a damaged database."""

    def restore(self, source: Path) -> Path | None:
        """Replaces the database, and returns where the old one is kept."""

    def size(self) -> int:
        """An upper bound for the size of a backup, in bytes."""


def engine() -> Engine:
    """Imported only now, since psycopg needs a library that a machine with SQLite may lack."""
    return cast(Engine, import_module(f"{__name__}.{connection.vendor}"))
