"""Scoring a whole sheet again, with other rules or lineups for some of its rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.scoring import Entry, Row, RuleError, Table
from scorekeeper.scoring.rejudging import rejudge

from ..models import Hand, Session
from .rows import overwrite, recount, refill, seated_for


@dataclass(frozen=True)
class RescoredHand:
    """A stored hand, and what it is to become. `table` is without its doubling and race."""

    hand: Hand
    table: Table
    entry: Entry
    rule_set: int


def as_stored(session: Session) -> list[RescoredHand]:
    return [
        RescoredHand(hand, seated_for(session, hand), hand.entry, hand.rule_set)
        for hand in session.hands.whole()
    ]


def rescored(session: Session, sheet: Sequence[RescoredHand]) -> list[Row]:
    """Stores nothing. A `RuleError` says in `row` which hand is at fault."""
    rows: list[Row] = []
    for draft in sheet:
        table = draft.table
        if rows:
            table = replace(table, carry=rows[-1].after.carry, race=rows[-1].after.race)
        try:
            rows.append(rejudge(table, draft.entry, session.rules_at(draft.hand.rule_set)))
        except RuleError as error:
            error.row = draft.hand.position
            raise
    return rows


class Rescoring:
    """A redrafted sheet, scored and ready to be stored. Getting this far needs no lock."""

    def __init__(self, session: Session, sheet: Sequence[RescoredHand]) -> None:
        rows, self._hands = rescored(session, sheet), [draft.hand for draft in sheet]
        self._moved = defaultdict(list)
        for draft in sheet:
            if draft.hand.rule_set != draft.rule_set:
                draft.hand.rule_set = draft.rule_set
                self._moved[draft.rule_set].append(draft.hand.pk)
        self._changed = refill(zip(self._hands, rows, strict=True))

    def store(self, session: Session) -> None:
        """The session is locked, and has not changed since the sheet was read."""
        for rule_set, ids in self._moved.items():
            Hand.objects.filter(pk__in=ids).update(rule_set=rule_set)
        overwrite(self._changed)
        recount(session, self._hands)


def keep_only_moved(before: dict[str, object], after: dict[str, object]) -> None:
    """Cut two snapshots by uid down to the hands that differ, which is all the history needs."""
    moved = {uid for uid in after if uid in before and before[uid] != after[uid]}
    for hands in (before, after):
        for uid in hands.keys() - moved:
            del hands[uid]
