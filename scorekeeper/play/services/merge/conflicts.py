"""Which hands on the sheet may be the very one that a phone is sending."""

from collections.abc import Callable

from scorekeeper.common.idempotency import Guard

from ...models import Hand, Session
from ..rows import HAND

RECENT_CHANGES = 8


def conflicts_of(
    session: Session, guard: Guard, is_repeat: Callable[[Hand], bool] = lambda hand: False
) -> list[Hand]:
    """The end of the sheet, as far up as other phones have written it unseen by this one.

    It also reaches up to a hand that was seen but `is_repeat`. A hand inserted higher up is none.
    """
    seen = session.version if guard.seen is None else guard.seen
    since = min(seen, session.version - RECENT_CHANGES)
    changes = session.changes.filter(topic=HAND.name, version__gt=since).order_by("version")
    is_unseen: dict[str, bool] = {}
    recent = set()
    for version, uid, phone, restores, before in changes.values_list(
        "version", "uid", "phone", "restores", "before"
    ):
        if version > seen:
            # Without a script a phone has no name, and any hand may be another's.
            is_unseen.setdefault(uid, before is None and not (phone and phone == guard.phone))
        if before is None and restores is None and phone != guard.phone:
            recent.add(uid)
    unseen = {uid for uid in is_unseen if is_unseen[uid]}
    if not (theirs := unseen | recent):
        return []
    upwards = list(session.hands.whole().reverse()[: len(theirs)])
    reach = 0
    for depth, hand in enumerate(upwards, start=1):
        if hand.uid not in theirs:
            break
        if is_repeat(hand) or (hand.uid in unseen and reach == depth - 1):
            reach = depth
    return upwards[:reach][::-1]
