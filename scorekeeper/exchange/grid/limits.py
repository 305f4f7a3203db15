"""Bounds on a grid, which keep the memory and time that any file can cost small."""

from scorekeeper.play import limits as session_limits

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_HANDS = session_limits.ROWS
MAX_PLAYERS = session_limits.PLAYERS
MAX_SEATED = 9
MAX_PEOPLE = 1_000
MAX_SCORE = 1_000_000
MAX_WORKSHEETS = 100
MAX_ROWS = 100_000  # blank ones included
MAX_FILLED_ROWS = 10_000
MAX_COLUMNS = 100
MAX_FILLED_CELLS = 200_000
MAX_CELL_LENGTH = 2_000
MAX_SECONDS = 20  # to unpack an ods or xls file
