"""Moving a late hand to the sheet on which it belongs: a successor, or a rematch."""

from contextlib import suppress
from datetime import datetime
from operator import attrgetter

from django.db import transaction
from django.utils.translation import gettext_lazy

from scorekeeper.common.errors import FixedRefusal, Refused
from scorekeeper.common.idempotency import Guard, digest
from scorekeeper.common.models import locked
from scorekeeper.scoring import Table, score_row

from ..entry_json import from_record, renamed, to_record
from ..models import Change, Session, new_uid
from ..roster import Roster
from .changes import Snapshot, naming_players, record
from .rows import HAND, check_room
from .uncounted_hands import LATE, MOVED, UNCOUNTED, late_hands
from .withdrawing import latest_successor, withdraw


class OtherPeople(FixedRefusal):
    code = "other_people"
    text = gettext_lazy("Other people sit at that table, so this hand cannot go there.")


class OtherGame(FixedRefusal):
    code = "other_game"
    text = gettext_lazy("That sheet is for another game, so this hand cannot go there.")


def as_played_at(target: Session, origin: Session, hand: Snapshot) -> Snapshot:
    """A late hand of `origin`, with the keys and rules of `target`. Raises if it does not fit."""
    if target.variant != origin.variant:
        raise OtherGame
    old, new = Roster(origin), Roster(target)

    def key_of(key: str) -> str:
        if person := new.find(old[key].name):
            return person.key
        # A rematch begins with the same seats, though its club may spell the names differently.
        if target.pk == origin.rematch_id and key in origin.seats:
            seat: int = origin.seats.index(key)
            return new.people[seat].key
        raise OtherPeople

    entry, seats = renamed(from_record(hand["entry"]), key_of), [*map(key_of, hand["seats"])]
    dealer = key_of(hand["dealer"])
    # A tournament's table may have gained a latecomer since.
    if not (
        set(seats) <= set(target.seats) if target.host else sorted(seats) == sorted(target.seats)
    ):
        raise OtherPeople
    with naming_players(target):
        score_row(Table(target.game, target.rules, tuple(seats), dealer), entry)
    later = target.hands.filter(played_at__gt=datetime.fromisoformat(hand["played_at"]))
    position = later.order_by("position").values_list("position", flat=True).first()
    return {
        "position": position or target.row_count + 1,
        "entry": to_record(entry),
        "seats": seats,
        "dealer": dealer,
        "rule_set": target.rule_set,
        "note": hand["note"],
        "played_at": hand["played_at"],
    }


def guard_after_move(late: Change) -> Guard:
    """What the moved hand is stored under on its new sheet."""
    return Guard(key=digest(MOVED, late.key), phone=late.phone)


def _move(origin: Session, late: Change, target: Session) -> None:
    """Both are locked. At a closed table the hand is late again, for the organiser to decide."""
    hand, guard = as_played_at(target, origin, late.after), guard_after_move(late)
    check_room(target)
    uid = new_uid() if target.changes.filter(uid=late.uid).exists() else late.uid
    if target.is_closed or target.is_withdrawn:
        record(target, UNCOUNTED, uid, None, hand | {"why": LATE}, guard)
    else:
        record(target, HAND, uid, None, hand, guard)
    moved = late.after | {"why": MOVED, "to": target.pk}
    record(origin, UNCOUNTED, late.uid, None, moved, takes_back=late.version)


def move_late_hand(origin: Session, version: int, target: Session) -> None:
    """Does nothing if somebody has decided about that hand already."""
    # The older first, as a club's refresh locks them.
    with (
        locked(min(origin, target, key=attrgetter("pk"))),
        locked(origin) as origin,
        locked(target) as target,
    ):
        for late in late_hands([origin.pk]):
            if late.version == version:
                _move(origin, late, target)


def forward_late_hands(session: Session) -> None:
    """Moves a withdrawn sheet's hands to its successor, as far as that needs no question.

    It needs one if other people sit there, if that evening has ended, or if another phone may have
    entered the same hands.
    """
    if not session.successor_id:
        return
    if not (
        target := latest_successor(session, "scorer_link" if session.is_limited else "keeper_link")
    ):
        return
    with locked(target) as target:
        if target.ended_at and not target.host:
            return
        for late in late_hands([session.pk]):
            added = target.changes.filter(topic=HAND.name)
            if (added.exclude(phone=late.phone) if late.phone else added).exists():
                return
            with suppress(Refused), transaction.atomic():
                _move(session, late, target)


def replace_by(session: Session, successor: Session) -> None:
    """Withdraws a sheet in favour of another, which gets the hands that have already arrived."""
    with transaction.atomic():
        forward_late_hands(withdraw(session, successor))


def moved_to(session: Session, late: Change) -> Session | None:
    move = session.changes.filter(takes_back=late.version, after__why=MOVED).first()
    return Session.objects.filter(pk=move.after["to"]).first() if move else None
