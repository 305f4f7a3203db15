"""Taking back a change. That is a change too, so it can be taken back in its turn."""

from scorekeeper.common.errors import Missing, Stale
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.models import locked

from ..models import Change, Session
from .changes import Receipt, Snapshot, changed_since, earlier_receipt, record
from .hands import CONTRACT, check_room, naming_players
from .house_rules import RULES
from .money import COST, PAYMENT
from .rows import HAND
from .seats import TABLE
from .sessions import SETTINGS, STATUS

RESTORABLE = {t.name: t for t in (HAND, CONTRACT, TABLE, RULES, SETTINGS, STATUS, COST, PAYMENT)}


def restore(session: Session, version: int, guard: Guard = UNGUARDED) -> Receipt:
    """Put one thing back as it was before the change numbered `version`."""
    with naming_players(session), locked(session) as session:
        if receipt := earlier_receipt(session, guard):
            return receipt
        past = session.changes.filter(version=version, topic__in=RESTORABLE).first()
        if past is None:
            raise Missing
        topic = RESTORABLE[past.topic]
        now = topic.read(session, past.uid)
        wanted = _as_before(session, past, now)
        if wanted != now and changed_since(session, topic, past.uid, guard.seen):
            raise Stale
        return record(session, topic, past.uid, now, wanted, guard, restores=version)


def _as_before(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    before: Snapshot | None = past.before
    if before is None:
        return None
    if past.topic == HAND.name:
        if now is not None:
            return before | {"position": now["position"], "rule_set": now["rule_set"]}
        check_room(session)
        # Rules that were since replaced for the whole evening do not come back with one hand.
        in_use = session.hands.filter(rule_set=before["rule_set"]).exists()
        return before if in_use else before | {"rule_set": session.rule_set}
    if past.uid or now is None or past.topic == CONTRACT.name:
        return before
    wanted = _unwound(now, before, past.after)
    if past.topic == TABLE.name and now["dealer"] != past.after["dealer"]:
        wanted["dealer"] = now["dealer"]  # the deal has moved on since
    return wanted


def _unwound(now: Snapshot, before: Snapshot, after: Snapshot) -> Snapshot:
    """`now`, with only what differs between `before` and `after` put back."""
    wanted = dict(now)
    for key, old in before.items():
        if key in now and old != after.get(key):
            wanted[key] = _unwound(now[key], old, after[key]) if isinstance(old, dict) else old
    return wanted
