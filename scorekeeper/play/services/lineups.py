"""Redealing: correcting the dealers, or the seating order, of hands that are already stored."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from scorekeeper.common.errors import or_missing
from scorekeeper.common.idempotency import UNGUARDED, Guard, check_version
from scorekeeper.scoring import Adjustment, Scores, add_up
from scorekeeper.scoring.seating import line_up

from ..models import Hand, Kind, Session
from .changes import Saved, Snapshot, Topic, change, naming_players
from .rescoring import RescoredHand, Rescoring, as_stored, drop_unchanged, rescored

# By uid: a hand's seats, its dealer, and who sat out.
Lineups = dict[str, list[Any]]


def _dealt(session: Session) -> list[Hand]:
    return list(session.hands.exclude(kind=Kind.ADJUSTMENT).order_by("position"))


def _read(session: Session, uid: str) -> Snapshot:
    return {"hands": {hand.uid: [hand.seats, hand.dealer, hand.out] for hand in _dealt(session)}}


def _lined_up(each: RescoredHand, lineups: Lineups) -> RescoredHand:
    if each.hand.uid not in lineups or isinstance(each.entry, Adjustment):
        return each
    seats, dealer, out = lineups[each.hand.uid]
    sitters = None if isinstance(each.entry, Scores) else tuple(out)
    return replace(
        each,
        table=replace(each.table, seats=tuple(seats), dealer=dealer),
        entry=replace(each.entry, dealer=dealer, out=sitters),
    )


def _write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
    assert before is not None and after is not None
    drop_unchanged(before["hands"], after["hands"])
    sheet = [_lined_up(each, after["hands"]) for each in as_stored(session)]
    last = [each.hand for each in sheet if each.hand.kind != Kind.ADJUSTMENT][-1]
    was_due = last.dealer_after(session.seats) == session.dealer
    Rescoring(session, sheet).store(session)
    if was_due:
        session.dealer = last.dealer_after(session.seats)


LINEUPS = Topic("lineups", _read, _write)


def _sitters(session: Session, hand: Hand) -> list[str]:
    lineup = line_up(session.game, session.rules_at(hand.rule_set), hand.seats, hand.dealer)
    return list(lineup.out)


def redeal(session: Session, hand: Hand, seats: Sequence[str], dealer: str) -> Lineups:
    """Sets a hand's seats and dealer in memory. Who sat out stays, if the keeper chose them."""
    old, were_due = [hand.seats, hand.dealer, hand.out], hand.out == _sitters(session, hand)
    hand.seats, hand.dealer = list(seats), dealer
    if were_due and hand.kind != Kind.SCORES:
        hand.out = _sitters(session, hand)
    new = [hand.seats, hand.dealer, [seat for seat in hand.seats if seat in hand.out]]
    return {} if new == old else {hand.uid: new}


def redealt_lineups(
    session: Session, uid: str, *, with_seats: bool = False, first_dealer: str = ""
) -> Lineups:
    """The new lineups if the deal rotates from this hand on, up to a dealer who was chosen.

    With `with_seats`, those hands also take the current seating order. This hand keeps its
    dealer, unless `first_dealer` names somebody at its table.
    """
    hands = _dealt(session)
    start = or_missing(next((index for index, hand in enumerate(hands) if hand.uid == uid), None))
    hands = hands[start:]
    is_corrected = first_dealer not in hands[0].seats  # then the next is out of turn by accident
    pairs = pairwise(hands[1:] if is_corrected else hands)
    chosen = {b.uid for a, b in pairs if a.dealer_after(b.seats) != b.dealer}
    lineups = {} if is_corrected else redeal(session, hands[0], hands[0].seats, first_dealer)
    for previous, hand in zip([None, *hands], hands, strict=False):
        if hand.uid in chosen and not with_seats:
            break
        is_reordered = with_seats and set(hand.seats) == set(session.seats)
        seats = session.seats if is_reordered else hand.seats
        is_due = previous is not None and hand.uid not in chosen
        dealer = previous.dealer_after(seats) if previous and is_due else hand.dealer
        lineups |= redeal(session, hand, seats, dealer)
    return lineups


def can_reorder(session: Session, hand: Hand) -> bool:
    """Only in calling games: with fixed sides, another order would mean other teams."""
    is_another_order = hand.seats != session.seats and set(hand.seats) == set(session.seats)
    return session.game.is_calling and hand.kind != Kind.ADJUSTMENT and is_another_order


def first_to_reorder(session: Session) -> Hand | None:
    """The first of the latest hands that these same people played in another seating order."""
    upwards = (
        session.hands.exclude(kind=Kind.ADJUSTMENT)
        .order_by("-position")
        .only("uid", "position", "number", "kind", "seats", "session")
    )
    run = list(takewhile(lambda hand: can_reorder(session, hand), upwards))
    return run[-1] if run else None


def dealt_after(session: Session, hand: Hand) -> Hand | None:
    below = session.hands.exclude(kind=Kind.ADJUSTMENT).filter(position__gt=hand.position)
    return below.order_by("position").first()


def next_is_out_of_turn(session: Session, hand: Hand) -> bool:
    """Whether the hand after this one was dealt out of turn."""
    following = dealt_after(session, hand)
    if following is None or hand.kind == Kind.ADJUSTMENT:
        return False
    return hand.dealer_after(following.seats) != following.dealer


def totals_with(session: Session, lineups: Lineups) -> dict[str, int]:
    """The totals that these lineups would give. Stores nothing."""
    with naming_players(session):
        rows = rescored(session, [_lined_up(each, lineups) for each in as_stored(session)])
    return add_up(row.payouts for row in rows)


def redeal_from(
    session: Session,
    uid: str,
    guard: Guard = UNGUARDED,
    *,
    with_seats: bool = False,
    first_dealer: str = "",
) -> Saved:
    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        assert before is not None
        check_version(guard.seen, session.version)
        with_order = with_seats and session.game.is_calling
        lineups = redealt_lineups(session, uid, with_seats=with_order, first_dealer=first_dealer)
        return {"hands": before["hands"] | lineups}

    return change(session, LINEUPS, decide, guard)
