"""Reads a spreadsheet of scores from CSV, xlsx, ods or xls. `reader.py` gives the steps."""

from .limits import MAX_FILE_BYTES
from .reader import read_grid
from .records import Grid, GridError, GridRow
from .report import Answers, Question, Report, Unanswered
from .tables import GridTable, tables_of
