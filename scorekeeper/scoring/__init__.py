"""The rules of Briscola Chiamata and its relatives, in plain Python.

These names are the public API (docs/reference/python-api.md). The modules are internal.
"""

from .cards import Card, Rank, Suit
from .codes import Fault, Reason, RuleError, Why
from .entries import Adjustment, Call, Deal, Entry, Passed, Result, Scores, Void
from .house import make_rules, rules_as_dict
from .rules import Rules
from .sheet import Row, Table, add_up, open_table, rank, score_row, score_sheet
from .variant import Variant
from .variants import VARIANTS, get_variant

__all__ = [
    "VARIANTS",
    "Adjustment",
    "Call",
    "Card",
    "Deal",
    "Entry",
    "Fault",
    "Passed",
    "Rank",
    "Reason",
    "Result",
    "Row",
    "RuleError",
    "Rules",
    "Scores",
    "Suit",
    "Table",
    "Variant",
    "Void",
    "Why",
    "add_up",
    "get_variant",
    "make_rules",
    "open_table",
    "rank",
    "rules_as_dict",
    "score_row",
    "score_sheet",
]
