"""What a phone keeps of a session, to go on without a signal. static/js/model/ reads it.

A phone that says which version it has gets only what has changed since.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from scorekeeper.scoring import Call, Rules, Table, Variant, rules_as_dict, score_row
from scorekeeper.scoring.seating import people_label
from scorekeeper.settling import unit_of

from .entry.fields import PENALTY, Values
from .entry.initial_data import form_for, values_of
from .entry.lookups import rule_lookups, seatings
from .entry.panel import calling_choices
from .entry_json import announced_call, from_record
from .models import Change, Hand, Session
from .services.changes import Snapshot
from .services.rows import snapshot_of

CHANGES_SENT = 20  # as far back as Undo goes without a signal
KEY_LENGTH = 8  # enough to tell a change from another of its version, before a restore
ROW_TOPICS = {"hand", "contract", "aside"}
RESCORING_TOPICS = {"lineups", "rules"}
KEPT_WHOLE = ("table", "cost", "payment", "status")
TRAITS = ("is_calling", "needs_exact_bid", "has_monte", "has_marriages", "has_rais", "any_points")


@lru_cache(maxsize=256)
def tables_of(variant: Variant, rules: Rules) -> dict[str, Any]:
    """All that a phone knows of one set of rules."""
    game = {name: getattr(variant, name) for name in ("key", "calling_out", *TRAITS)}
    panel = calling_choices(variant, rules, QueryDict()) if variant.is_calling else {}
    return {
        "game": game | {"people": list(variant.people), "people_label": people_label(variant)},
        "rules": rules_as_dict(variant, rules),
        "lookups": rule_lookups(variant, rules),
        "seatings": seatings(variant, rules),
        "panel": panel | {"rules": {"in_mano": rules.in_mano, "carichi": rules.carichi}},
    }


def _row(session: Session, hand: Snapshot) -> dict[str, Any]:
    """A row is the form that would save it, which is how the phone has its own."""
    entry = from_record(hand["entry"])
    rules = session.rules_at(hand["rule_set"])
    table = Table(session.game, rules, tuple(hand["seats"]), hand["dealer"])
    result = entry.result if isinstance(entry, Call) else None
    if isinstance(entry, Call) and not result and (verdict := score_row(table, entry).verdict):
        result = verdict.result
    values, action = form_for(entry, table, str(result or ""))
    values["action"] = [action + values["offender"][0] if action == PENALTY else action]
    if hand["note"]:
        values["note"] = [hand["note"]]
    kept = {name: hand[name] for name in ("seats", "dealer", "rule_set")}
    return kept | {"values": values, "at": hand["played_at"]}


def contract_fields(session: Session, announced: Snapshot | None) -> Values | None:
    if not (announced and (call := announced_call(announced))):
        return None
    note = {"note": [announced["note"]]} if announced.get("note") else {}
    return values_of(call, session.table, settled=False) | note


def _change(session: Session, change: Change) -> dict[str, Any]:
    """With what Undo needs, where the phone can undo it."""
    before = change.before if change.topic in KEPT_WHOLE else None
    if change.topic == "hand" and change.before:
        before = _row(session, change.before) | {"position": change.before["position"]}
    turn = change.turn_before and {
        "dealer": change.turn_before["dealer"],
        "contract": contract_fields(session, change.turn_before["announced"]),
    }
    return {
        "version": change.version,
        "key": change.key[:KEY_LENGTH],
        "topic": change.topic,
        "uid": change.uid,
        "before": before,
        "is_addition": change.before is None,
        "is_removal": change.after is None,
        "turn": turn,
        "takes_back": change.takes_back,
        "undo": change.undo_next,
        "redo": change.redo_next,
    }


def _all_but_rows(session: Session) -> dict[str, Any]:
    return session.settings.as_fields() | {
        "name": session.storage_name,
        "variant": session.variant,
        "unit": unit_of(session.currency),
        "time_zone": session.time_zone,
        "started_at": session.started_at.isoformat(),
        "ended_at": session.ended_at and session.ended_at.isoformat(),
        "is_hosted": bool(session.host),
        "is_sample": session.is_sample,
        "is_withdrawn": session.is_withdrawn,
        "has_rematch": bool(session.rematch_id),
        "on_tab": session.on_tab,
        "households": session.households,
        "rule_set": session.rule_set,
        "seats": session.seats,
        "players": [
            {"key": player.key, "name": player.name, "short_name": player.short_name}
            for player in session.players.all()
        ],
        "costs": list(
            session.costs.values("id", "uid", "label", "payer", "cents", "sharers", "losers")
        ),
        "payments": list(session.payments.values("id", "uid", "payer", "payee", "cents")),
    }


def copy_of(
    session: Session, since: int | None, loaded: Sequence[Hand] = (), latest: Sequence[Change] = ()
) -> dict[str, Any]:
    """The `rows` replace those from the position `first` on.

    The `loaded` hands and the `latest` changes, oldest first, are not read again.
    """
    version = session.version
    if since is not None and not version - CHANGES_SENT <= since <= version:
        since = None
    oldest = version - CHANGES_SENT if since is None else since
    changes = [change for change in latest if change.version >= oldest]
    if len(changes) <= version - max(oldest, 1):
        changes = list(session.changes.filter(version__range=(oldest, version)).order_by("version"))
    base = changes.pop(0).key[:KEY_LENGTH] if since and changes else None
    topics = {change.topic for change in changes}
    touched = [(c.before or c.after)["position"] for c in changes if c.topic == "hand"]
    is_rescored = since is None or topics & RESCORING_TOPICS
    first = 1 if is_rescored else min([*touched, session.row_count + 1])
    hands = sorted((h for h in loaded if h.position >= first), key=lambda hand: hand.position)
    if len(hands) < session.row_count - first + 1:
        hands = list(session.hands.whole().filter(position__range=(first, session.row_count)))
    copy = {
        "since": since,
        "base": base,
        "version": version,
        "at": timezone.now().timestamp(),
        "dealer": session.dealer,
        "contract": contract_fields(session, session.announced),
        "first": first,
        "rows": [_row(session, snapshot_of(hand)) | {"uid": hand.uid} for hand in hands],
        "changes": [_change(session, change) for change in changes],
    }
    if since is None or "rules" in topics:
        rule_sets = map(session.rules_at, range(len(session.rule_sets)))
        copy["tables"] = [tables_of(session.game, rules) for rules in rule_sets]
    return copy | _all_but_rows(session) if since is None or topics - ROW_TOPICS else copy
