"""The changes that a tournament makes to its sessions. Undo skips all but those to a hand."""

from collections.abc import Collection
from datetime import datetime

from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import announce, room_of
from scorekeeper.scoring import Call
from scorekeeper.scoring.seating import seat_after, sitter_count

from ..models import Hand, Kind, Session
from .changes import Saved, Snapshot, Topic, change, record
from .rows import HAND, snapshot_of
from .seats import clean_players
from .sessions import LINKS
from .uncounted_hands import LATE, UNCOUNTED
from .withdrawing import WITHDRAWAL

HOSTS_PHONE = "host"


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    assert after is not None
    if uid == "name":
        session.players.filter(number=after["number"]).update(name=after["name"])
        clean_players([player.name for player in session.players.all()], "name")
    elif uid == "length":
        session.ending_value = after["length"]
    else:
        session.ended_at = after["ended_at"] and datetime.fromisoformat(after["ended_at"])


def _read(session: Session, uid: str) -> Snapshot:
    if uid == "length":
        return {"length": session.ending_value}
    return {"ended_at": session.ended_at and session.ended_at.isoformat()}


HOST = Topic("host", _read, _write)


def set_end(session: Session, ended_at: datetime | None) -> Saved:
    wanted = {"ended_at": ended_at and ended_at.isoformat()}
    return change(session, HOST, lambda session, before: wanted, UNGUARDED, "end")


def set_length(session: Session, length: int) -> Saved:
    """In minutes or in hands, as the session's ending has it."""
    return change(session, HOST, lambda session, before: {"length": length}, UNGUARDED, "length")


def rename_player(session: Session, number: int, name: str) -> Saved:
    with locked(session) as session:
        before = {"number": number, "name": session.players.get(number=number).name}
        return record(session, HOST, "name", before, before | {"name": name})


def _without(session: Session, hand: Hand, key: str) -> Snapshot | None:
    """The hand as if this player had not sat there, unless somebody played it in their name."""
    entry = hand.entry
    named = (entry.caller, *entry.partners) if isinstance(entry, Call) else hand.payouts
    is_needed = not sitter_count(session.game, len(hand.seats))
    if key not in hand.seats or key in named or is_needed or hand.kind == Kind.ADJUSTMENT:
        return None
    dealer = seat_after(hand.seats, key) if hand.dealer == key else hand.dealer
    # Whoever was put down as sitting out has played in their place.
    out = [each for each in hand.out if each != key][: len(hand.out) - 1]
    before = snapshot_of(hand)
    entered = before["entry"] | {"dealer": dealer, "out": out}
    seats = [each for each in hand.seats if each != key]
    return before | {"entry": entered, "seats": seats, "dealer": dealer}


def remove_from_hands(session: Session, key: str) -> list[int]:
    """Scores the hands again without somebody who was not there. Returns the changes' versions."""
    versions = []
    with locked(session) as session:
        for hand in list(session.hands.whole()):
            if after := _without(session, hand, key):
                record(session, HAND, hand.uid, snapshot_of(hand), after)
                versions.append(session.version)
    return versions


def unsent_hands(session: Session) -> list[Hand]:
    """The rows of a withdrawn sheet that `send_hands_on` has not sent."""
    withdrawal = session.changes.filter(topic=WITHDRAWAL.name).order_by("version")
    since = session.changes.filter(version__gt=withdrawal.values("version")[:1])
    sent = since.filter(topic=UNCOUNTED.name, phone=HOSTS_PHONE).values("uid")
    return list(session.hands.whole().exclude(uid__in=sent))


def send_hands_on(session: Session) -> None:
    """Makes a late hand of each row of a withdrawn sheet, once, so that it follows to the next."""
    with locked(session) as session:
        for hand in unsent_hands(session):
            played_at = (hand.played_at or session.started_at).isoformat()
            late = snapshot_of(hand) | {"played_at": played_at, "why": LATE}
            record(session, UNCOUNTED, hand.uid, None, late, Guard(phone=HOSTS_PHONE))


def replace_scorer_link(session: Session) -> Saved:
    with locked(session) as session:
        return record(session, LINKS, "scorer", None, {})


def set_deleted(sessions: Collection[Session], deleted_at: datetime | None) -> None:
    """They go to the trash and come back with their host, in its transaction."""
    Session.with_deleted.filter(pk__in=[each.pk for each in sessions]).update(deleted_at=deleted_at)
    announce(*map(room_of, sessions))
