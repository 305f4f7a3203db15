"""Changing the house rules, from now on or for the whole evening."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.scoring import (
    Call,
    Entry,
    Fault,
    Result,
    Row,
    RuleError,
    Rules,
    Table,
    add_up,
    make_rules,
    rules_as_dict,
    score_row,
)
from scorekeeper.scoring.outcomes import DISAGREEMENTS, TIE_RESULTS

from .. import limits
from ..models import Hand, Kind, Session
from .changes import Receipt, Snapshot, Topic, change
from .hands import naming_players
from .rows import recount, store

NEW_RESULTS = {fault: result for result, fault in DISAGREEMENTS.items()}


def _rejudged(table: Table, entry: Entry) -> Row:
    """Score a row under other rules, which may turn the same points into another result."""
    try:
        return score_row(table, entry)
    except RuleError as error:
        if not isinstance(entry, Call) or error.code not in (Fault.NO_DRAW, *NEW_RESULTS):
            raise
        result = NEW_RESULTS.get(error.code, TIE_RESULTS[table.rules.tie])
        return score_row(table, replace(entry, result=result))


def _rescored(session: Session, plan: list[tuple[Hand, Rules, Entry]]) -> list[Row]:
    rows: list[Row] = []
    for hand, rules, entry in plan:
        table = Table(session.game, rules, tuple(hand.seats), hand.dealer)
        if rows:
            table = replace(table, carry=rows[-1].after.carry, race=rows[-1].after.race)
        try:
            rows.append(_rejudged(table, entry))
        except RuleError as error:
            error.row = hand.position
            raise
    return rows


def totals_under(session: Session, choices: Mapping[str, object]) -> dict[str, int]:
    """The totals if these rules had held all evening. Stores nothing."""
    with naming_players(session):
        rules = make_rules(session.game, choices)
        rows = _rescored(session, [(hand, rules, hand.entry) for hand in session.hands.whole()])
    return add_up(row.payouts for row in rows)


def _read(session: Session, uid: str) -> Snapshot:
    """`hands` holds each hand's rules, and the result that was entered under them."""
    stored = session.hands.values_list("uid", "rule_set", "outcome__result")
    hands = {uid: [rule_set, result or ""] for uid, rule_set, result in stored}
    return {"rule_set": session.rule_set, "hands": hands}


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    assert before is not None and after is not None
    session.rule_set = after["rule_set"]
    moved = {
        uid: state for uid, state in after["hands"].items() if before["hands"].get(uid) != state
    }
    # The history keeps only the hands that this change touches.
    before["hands"] = {uid: state for uid, state in before["hands"].items() if uid in moved}
    after["hands"] = moved
    if not moved:
        return
    plan = []
    for hand in session.hands.whole():
        entry = hand.entry
        if hand.uid in moved:
            hand.rule_set, result = moved[hand.uid]
            if result and isinstance(entry, Call):
                entry = replace(entry, result=Result(result))
        plan.append((hand, session.rules_at(hand.rule_set), entry))
    for (hand, _rules, _entry), row in zip(plan, _rescored(session, plan), strict=True):
        store(hand, row)
        if hand.uid in moved and hand.kind == Kind.CALL:
            moved[hand.uid] = [hand.rule_set, hand.outcome.result]
    recount(session)


RULES = Topic("rules", _read, _write)


def rule_set_number(session: Session, spelled_out: dict[str, Any]) -> int:
    """Where these rules stand in the session's own list, adding them if they are new."""
    if spelled_out not in session.rule_sets:
        if len(session.rule_sets) >= limits.RULE_SETS:
            message = _("The rules have changed too often in this session. Start a new one.")
            raise Refused("too_many_rule_sets", message)
        session.rule_sets.append(spelled_out)
    return int(session.rule_sets.index(spelled_out))


def change_rules(
    session: Session,
    choices: Mapping[str, object],
    guard: Guard = UNGUARDED,
    *,
    whole_evening: bool = False,
) -> Receipt:
    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        assert before is not None
        rules = make_rules(session.game, choices)
        number = rule_set_number(session, rules_as_dict(session.game, rules))
        hands = before["hands"]
        if whole_evening:
            hands = {uid: [number, result] for uid, (_old, result) in hands.items()}
        return {"rule_set": number, "hands": hands}

    with naming_players(session):
        return change(session, RULES, decide, guard)
