"""What a thing would be now if one older change had not been made. Later changes stay."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.scoring import make_rules
from scorekeeper.scoring.seating import check_seats, dealer_after_moves

from ...models import Change, Session
from ...session_data import Settings
from ..changes import Snapshot
from ..house_rules import rule_set_number, under_later_rules
from ..sessions import clean_settings
from .seat_moves import unmoved

LINEUP = ("dealer", "out")


class ChangedAgain(Refused):
    status = 409

    def __init__(self) -> None:
        message = _("This has been changed again since. Take back the later change first.")
        super().__init__("changed_again", message)


def _unwound(now: Snapshot, before: Snapshot, after: Snapshot) -> Snapshot:
    """`now`, with only what differs between `before` and `after` put back."""
    changed = {key: old for key, old in before.items() if key in now and old != after.get(key)}
    if any(now[key] not in (old, after.get(key)) for key, old in changed.items()):
        raise ChangedAgain
    return now | changed


def _plain(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    if past.before is None:
        return None
    if past.after is None:
        return dict(past.before) if now is None else now
    if now is None:
        raise ChangedAgain
    return _unwound(now, past.before, past.after)


def _place_of(session: Session, uid: str) -> int:
    """Where a hand that is off the sheet belongs, found by going through the sheet's history."""
    changes = session.changes.filter(topic__in=("hand", "aside")).exclude(uid="")
    moves = [
        (change.uid, change.topic, (change.after or change.before)["position"], bool(change.after))
        for change in changes.order_by("version")
        if change.before is None or change.after is None
    ]
    on_sheet = list(session.hands.order_by("position").values_list("uid", flat=True))
    for moved, topic, position, was_added in reversed(moves):
        if topic == "hand" and was_added:
            on_sheet.remove(moved)
        elif topic == "hand":
            on_sheet.insert(position - 1, moved)
    # Forwards again, with the hands that are gone keeping their places among the others.
    order = list(on_sheet)
    for moved, topic, position, was_added in moves:
        if not was_added:
            on_sheet.remove(moved)
            continue
        if moved not in order:
            is_last = position > len(on_sheet)
            order.insert(len(order) if is_last else order.index(on_sheet[position - 1]), moved)
        if topic == "hand":
            on_sheet.insert(position - 1, moved)
    return 1 + len(set(order[: order.index(uid)]).intersection(on_sheet))


def _returned(session: Session, past: Change, hand: Snapshot) -> Snapshot:
    placed = {key: value for key, value in hand.items() if key != "why"}
    placed["position"] = _place_of(session, past.uid)
    return under_later_rules(session, past.version, past.uid, placed)


def _aside(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    return now or _returned(session, past, past.after)


def _parts(hand: Snapshot) -> Snapshot:
    entry = hand["entry"]
    return {
        "told": {key: value for key, value in entry.items() if key not in LINEUP},
        "table": (hand["seats"], hand["dealer"], {k: entry[k] for k in LINEUP if k in entry}),
        "note": hand["note"],
    }


def _hand(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    if past.after is None:
        return now or _returned(session, past, past.before)
    if past.before is None or now is None:
        return _plain(session, past, now)
    parts = _unwound(_parts(now), _parts(past.before), _parts(past.after))
    seats, dealer, lineup = parts["table"]
    entry = parts["told"] | lineup
    return now | {"entry": entry, "seats": seats, "dealer": dealer, "note": parts["note"]}


def _hands_since(session: Session, past: Change) -> list[str]:
    return list(session.hands.filter(added_in__gt=past.version).values_list("uid", flat=True))


def _contract(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    if _hands_since(session, past):
        raise Refused("hand_is_over", _("That contract's hand is over."))
    return _plain(session, past, now)


def _table(session: Session, past: Change, now: Snapshot | None) -> Snapshot:
    assert now is not None
    before, after = past.before, past.after
    seats = unmoved(now["seats"], before["seats"], after["seats"])
    if seats is None:
        raise ChangedAgain
    check_seats(session.game, seats)
    dealer = dealer_after_moves(seats, now["seats"], now["dealer"])
    was_chosen = dealer_after_moves(after["seats"], before["seats"], before["dealer"])
    if was_chosen != after["dealer"]:
        still_holds = now["dealer"] == after["dealer"] and not _hands_since(session, past)
        if still_holds and before["dealer"] in seats:
            dealer = before["dealer"]
        elif before["seats"] == after["seats"] and before["names"] == after["names"]:
            raise Refused("deal_moved_on", _("The deal has moved on since."))
    names = _unwound(now["names"], before["names"], after["names"])
    return {"seats": seats, "dealer": dealer, "names": names}


def _lineups(session: Session, past: Change, now: Snapshot | None) -> Snapshot:
    assert now is not None
    return {"hands": _unwound(now["hands"], past.before["hands"], past.after["hands"])}


def _rules(session: Session, past: Change, now: Snapshot | None) -> Snapshot:
    assert now is not None
    before, after = past.before, past.after

    def unwound(*numbers: int) -> int:
        choices = _unwound(*(session.rule_sets[number] for number in numbers))
        make_rules(session.game, choices)
        return rule_set_number(session, choices)

    def hand_without(state: list[Any], old: list[Any], new: list[Any]) -> list[Any]:
        is_as_judged = state[1 : len(new)] == new[1:]
        judged = [*old[1:], *state[len(old) :]] if is_as_judged else state[1:]
        return [unwound(state[0], old[0], new[0]), *judged]

    hands = dict(now["hands"])
    for uid in hands.keys() & before["hands"].keys():
        hands[uid] = hand_without(hands[uid], before["hands"][uid], after["hands"][uid])
    if before["hands"]:
        # Rules for the whole evening go for the whole evening.
        for uid in set(_hands_since(session, past)) - before["hands"].keys():
            hands[uid] = hand_without(hands[uid], [before["rule_set"]], [after["rule_set"]])
    rule_set = unwound(now["rule_set"], before["rule_set"], after["rule_set"])
    return {"rule_set": rule_set, "hands": hands}


def _settings(session: Session, past: Change, now: Snapshot | None) -> Snapshot:
    assert now is not None
    fields = _unwound(now, past.before, past.after)
    ends = [(state["ending"], state["ending_value"]) for state in (fields, now, past.before)]
    if ends[0] not in ends[1:]:  # minutes are not hands
        raise ChangedAgain
    return clean_settings(Settings.from_fields(fields)).as_fields()


def _payment(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    if past.after is None and now is None:
        later = session.changes.filter(topic=past.topic, version__gt=past.version)
        people = {"payer": past.before["payer"], "payee": past.before["payee"]}
        if session.payments.filter(uid__in=later.values("uid"), **people).exists():
            message = _("A payment between these two has been recorded since. Remove that first.")
            raise Refused("paid_since", message)
    return _plain(session, past, now)


REVERSERS: dict[str, Callable[[Session, Change, Snapshot | None], Snapshot | None]] = {
    "aside": _aside,
    "contract": _contract,
    "hand": _hand,
    "lineups": _lineups,
    "payment": _payment,
    "rules": _rules,
    "settings": _settings,
    "table": _table,
}


def without(session: Session, past: Change, now: Snapshot | None) -> Snapshot | None:
    """`now` is what `past` changed, as it stands. Raises `Refused` or `RuleError`."""
    return REVERSERS.get(past.topic, _plain)(session, past, now)
