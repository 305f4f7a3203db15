"""Tells the kinds of file apart, and reads one."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.common.errors import Refused
from scorekeeper.play.session_data import SessionData

from .grid import MAX_FILE_BYTES, Grid, GridError, Report, read_grid
from .json_text import load_json, looks_like_json
from .json_validation import located
from .session_file import from_document

UNREADABLE = (GridError, Refused)


@dataclass(frozen=True)
class OtherDocument:
    """The parsed JSON of a whole club or tournament, which the app of that `kind` reads."""

    kind: str
    document: dict[str, Any]


Content = SessionData | Grid | OtherDocument


def read_file(
    data: bytes,
    *,
    name: str = "",
    report: Report | None = None,
    needs_year: bool = False,
    max_json_bytes: int = MAX_FILE_BYTES,
) -> Content:
    """Raises one of `UNREADABLE`. `name` only decides which error a broken JSON file gets."""
    if not looks_like_json(data):
        try:
            return read_grid(data, report, needs_year=needs_year)
        except GridError:
            if not name.lower().endswith(".json"):
                raise
    document = load_json(data, max_json_bytes)
    for kind in ("club", "tournament"):
        if isinstance(document, dict) and f"{kind}_format" in document:
            return OtherDocument(kind, document)
    return from_document(document)


def in_words(failure: GridError | Refused) -> str:
    """The error message, preceded by the place in the file that it is about."""
    return located(failure) if isinstance(failure, Refused) else failure.message
