"""Reads a plain score grid, a column for each player and a row for each hand, from CSV or xlsx."""

from .limits import MAX_FILE_BYTES
from .reader import read_grid
from .records import Grid, GridError, GridRow

__all__ = ["MAX_FILE_BYTES", "Grid", "GridError", "GridRow", "read_grid"]
