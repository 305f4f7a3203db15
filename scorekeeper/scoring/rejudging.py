"""Scoring a row under other rules than those under which it was written."""

from contextlib import suppress
from dataclasses import replace

from .codes import Fault, RuleError
from .entries import Call, Entry
from .outcomes import DISAGREEMENTS, TIE_RESULTS
from .payouts import band_top
from .rules import Rules
from .sheet import Row, Table, score_row

NEW_RESULTS = {fault: result for result, fault in DISAGREEMENTS.items()}


def rejudge(table: Table, entry: Entry, written_under: Rules) -> Row:
    """Scores the entry. Its result changes only if no bid that it may have meant still gives it."""
    try:
        return score_row(table, entry)
    except RuleError as error:
        if not isinstance(entry, Call) or error.code not in (Fault.NO_DRAW, *NEW_RESULTS):
            raise
        result = NEW_RESULTS.get(error.code, TIE_RESULTS[table.rules.tie])
    if (low := entry.bid_at_least) is not None:
        # A hand lost with 77 points in the band 71–80 had a bid above 77, so try the higher bands.
        for start in table.rules.raise_from:
            if low < start <= band_top(written_under, low):
                with suppress(RuleError):
                    return score_row(table, replace(entry, bid_at_least=start))
    return score_row(table, replace(entry, result=result))
