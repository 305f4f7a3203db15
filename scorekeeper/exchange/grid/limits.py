"""Bounds on a grid, which keep the memory and time that any file can cost small."""

from django.utils.translation import gettext as _

from scorekeeper.play import limits as session_limits

from .records import NOWHERE, GridError, Place

MAX_FILE_BYTES = 5 * 2**20
MAX_HANDS = session_limits.ROWS
MAX_SEATED = 9
MAX_PEOPLE = 1_000
MAX_SCORE = 1_000_000
MAX_WORKSHEETS = 100
MAX_ROWS = 100_000  # blank ones included
MAX_FILLED_ROWS = 10_000
MAX_COLUMNS = 100
MAX_FILLED_CELLS = 200_000
MAX_CELL_LENGTH = 2_000
MAX_SECONDS = 20  # to unpack a workbook


def exceeded(code: str, place: Place = NOWHERE) -> GridError:
    cause, limit = {
        "file_too_large": (_("The file is larger than %(limit)d MB."), MAX_FILE_BYTES / 2**20),
        "too_many_sheets": (_("A file can have at most %(limit)d sheets."), MAX_WORKSHEETS),
        "too_many_columns": (_("A sheet can have at most %(limit)d columns."), MAX_COLUMNS),
        "too_many_hands": (_("A sheet can have at most %(limit)d hands."), MAX_HANDS),
        "too_many_people": (_("A sheet can have at most %(limit)d players."), MAX_PEOPLE),
        "cell_too_long": (_("A cell can hold at most %(limit)d characters."), MAX_CELL_LENGTH),
        "too_many_cells": (_("The file has too many rows or cells. Copy the scores out of it."), 0),
    }[code]
    return GridError(code, cause % {"limit": limit}, place)
