"""Undo, Redo and Take back. Each is a change too, so it can be taken back in its turn."""

from copy import deepcopy

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused, Stale
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.models import locked

from ...models import Change, Session
from ..changes import Receipt, Reversal, Steps, changed_since, earlier_receipt, record, steps_at
from ..hands import CONTRACT, check_room, naming_players
from ..house_rules import RULES
from ..households import HOUSEHOLDS
from ..lineups import LINEUPS
from ..money import COST, PAYMENT
from ..rows import HAND
from ..seats import TABLE
from ..sessions import SETTINGS, STATUS, check_settings_can_return
from ..uncounted_hands import UNCOUNTED, leave_out
from ..waiting import WaitingHand, set_aside
from .reversals import without

TOPICS = (HAND, CONTRACT, TABLE, LINEUPS, RULES, SETTINGS, STATUS, COST, PAYMENT, HOUSEHOLDS)
RESTORABLE = {topic.name: topic for topic in TOPICS} | {UNCOUNTED.name: HAND}
MOVE_THE_TURN = (HAND.name, CONTRACT.name, TABLE.name, LINEUPS.name)


def is_restorable(change: Change) -> bool:
    return "entry" in change.after if change.topic == UNCOUNTED.name else change.topic in RESTORABLE


def taken_back(session: Session, since: int = 0) -> set[int]:
    """The versions, from `since` on, that have been taken back and not brought back."""
    reversals = session.changes.filter(restores__gte=since).order_by("-version")
    gone: set[int] = set()
    for version, restores in reversals.values_list("version", "restores"):
        if version not in gone and restores is not None:
            gone.add(restores)
    return gone


def restore(session: Session, version: int, guard: Guard = UNGUARDED) -> Receipt:
    """Reverse the change numbered `version`, and nothing else."""
    with naming_players(session), locked(session) as session:
        if receipt := earlier_receipt(session, guard):
            return receipt
        past = session.changes.filter(version=version).first()
        if past is None or not is_restorable(past):
            raise Missing
        return _reverse(session, past, guard)


def _steps_after(session: Session, past: Change) -> Steps | None:
    """None unless taking back `past` is the next Undo or the next Redo."""
    now, earlier = steps_at(session, session.version), steps_at(session, past.version - 1)
    if past.version == now.undo:
        return Steps(undo=earlier.undo, redo=session.version + 1)
    if past.version == now.redo:
        return Steps(undo=session.version + 1, redo=earlier.redo)
    return None


def _reverse(session: Session, past: Change, guard: Guard) -> Receipt:
    topic, steps = RESTORABLE[past.topic], _steps_after(session, past)
    now, turn = topic.read(session, past.uid), past.turn_before
    if steps:
        # Everything since has been undone, so all is as this change left it.
        wanted = deepcopy(past.before)
    elif past.version in taken_back(session, past.version):
        return Receipt(session, None)
    elif changed_since(session, topic, past.uid, guard.seen):
        raise Stale
    else:
        wanted = without(session, past, now)
        later = session.changes.filter(version__gt=past.version, topic__in=MOVE_THE_TURN)
        if past.topic == UNCOUNTED.name or later.exists():
            turn = None
    if wanted == now:
        raise Refused("nothing_to_take_back", _("That is already as it was before."))
    if topic is HAND and now is None:
        check_room(session)
    if topic is SETTINGS and wanted:
        check_settings_can_return(session, past.version, wanted)
    reversal = Reversal(past.version, steps)
    return record(session, topic, past.uid, now, wanted, guard, reversal=reversal, turn=turn)


def take_back_sent(session: Session, guard: Guard, waiting: WaitingHand | None) -> Receipt:
    """Undo what a phone sent under this key, whether it has arrived or is still on its way."""
    with naming_players(session), locked(session) as session:
        sent = (receipt := earlier_receipt(session, guard)) and receipt.change
        if sent and sent.topic == UNCOUNTED.name:
            return leave_out(session, sent.version, "undone")
        if sent:
            return _reverse(session, sent, UNGUARDED)
        if waiting:
            return set_aside(session, waiting, session.row_count + 1, "undone")
        return record(session, UNCOUNTED, "", None, {"why": "undone"}, guard)
