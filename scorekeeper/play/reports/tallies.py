"""What each player did at tables of a calling game, for a ranking."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.ranking import PlayedHand, Tally, tally_hands
from scorekeeper.scoring import Result
from scorekeeper.scoring.seating import DUMMIES

from ..models import Hand
from ..models.hands import PLAYED_KINDS


@dataclass(frozen=True)
class Tallies:
    """By player's key. Whoever has played no hand is left out."""

    players: Mapping[str, Tally]
    hands: int
    last_row_at: datetime | None


def tallies_of(session_ids: Collection[int]) -> dict[int, Tallies]:
    """One query, however many sessions."""
    hands: dict[int, list[PlayedHand[str]]] = {pk: [] for pk in session_ids}
    points: dict[int, Counter[str]] = {pk: Counter() for pk in session_ids}
    latest: dict[int, datetime] = {}
    rows = Hand.objects.filter(session__in=session_ids).values_list(
        *("session", "kind", "played_at", "payouts"),
        *("contract__caller", "contract__partners", "outcome__verdict"),
    )
    for pk, kind, played_at, paid, caller, partners, verdict in rows:
        points[pk].update(paid)
        if played_at:
            latest[pk] = max(played_at, latest.get(pk, played_at))
        if kind in PLAYED_KINDS:
            payouts = {key: amount for key, amount in paid.items() if key not in DUMMIES}
            calling = [key for key in (caller, *(partners or ())) if key in payouts]
            won, lost = verdict == Result.WON, verdict == Result.LOST
            hands[pk].append(PlayedHand(payouts, calling, won, lost))
    return {
        pk: Tallies(tally_hands(played, points[pk]), len(played), latest.get(pk))
        for pk, played in hands.items()
    }
