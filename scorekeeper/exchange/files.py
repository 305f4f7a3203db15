"""Tells the kinds of file apart, and reads one."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.common.errors import Refused
from scorekeeper.play.session_data import SessionData

from .grid import MAX_FILE_BYTES, Answers, Grid, GridError, read_grid
from .json_text import load_json, looks_like_json
from .json_validation import located
from .session_file import from_document

UNREADABLE = (GridError, Refused)


@dataclass(frozen=True)
class ClubDocument:
    """A whole club, which the clubs app reads."""

    document: dict[str, Any]


@dataclass(frozen=True)
class TournamentDocument:
    """A whole tournament, which the tournaments app reads."""

    document: dict[str, Any]


Content = SessionData | Grid | ClubDocument | TournamentDocument


def read_file(
    data: bytes,
    *,
    name: str = "",
    answers: Answers | None = None,
    max_json_bytes: int = MAX_FILE_BYTES,
) -> Content:
    """Raises one of `UNREADABLE`. The name only picks the complaint about a broken JSON file."""
    if not looks_like_json(data):
        try:
            return read_grid(data, answers)
        except GridError:
            if not name.lower().endswith(".json"):
                raise
    document = load_json(data, max_json_bytes)
    if isinstance(document, dict) and "club_format" in document:
        return ClubDocument(document)
    if isinstance(document, dict) and "tournament_format" in document:
        return TournamentDocument(document)
    return from_document(document)


def in_words(failure: GridError | Refused) -> str:
    """The cause, after the hand and field or the row and column."""
    return located(failure) if isinstance(failure, Refused) else failure.message
