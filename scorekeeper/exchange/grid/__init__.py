"""Reads a spreadsheet of scores, in any of three layouts, from CSV, xlsx, ods or xls."""

from .limits import MAX_FILE_BYTES
from .reader import read_grid
from .records import Answers, Grid, GridError, GridRow
from .tables import GridTable, tables_of
