"""Limits on what one session holds. docs/reference/limits.md lists them for hosts."""

TITLE_LENGTH = 60
NOTE_LENGTH = 200
PLAYERS = 30
ROWS = 5_000
COSTS = 200
PAYMENTS = 500
RULE_SETS = 200
CHANGES = 50_000
PRESETS = 30
