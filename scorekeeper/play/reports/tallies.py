"""What each player did at tables of a calling game, for a ranking."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.ranking import Tally
from scorekeeper.scoring import Result
from scorekeeper.scoring.seating import DUMMIES

from ..models import Hand, Kind
from ..models.hands import PLAYED_KINDS


@dataclass(frozen=True)
class Tallies:
    """By player's key. Whoever has played no hand is left out."""

    players: Mapping[str, Tally]
    hands: int
    last_row_at: datetime | None


def _winners(payouts: Mapping[str, int], side: list[str], verdict: str | None) -> list[str]:
    if verdict is None:
        total = sum(payouts.values())
        return [key for key, paid in payouts.items() if paid * len(payouts) > total]
    if verdict == Result.LOST:
        return [key for key in payouts if key not in side]
    return side if verdict == Result.WON else []


def tallies_of(session_ids: Collection[int]) -> dict[int, Tallies]:
    """One query, however many sessions."""
    counts: dict[int, defaultdict[str, Counter[str]]] = {
        pk: defaultdict(Counter) for pk in session_ids
    }
    hands: Counter[int] = Counter()
    latest: dict[int, datetime] = {}
    rows = Hand.objects.filter(session__in=session_ids).values_list(
        *("session", "kind", "played_at", "payouts"),
        *("contract__caller", "contract__partners", "outcome__verdict"),
    )
    for pk, kind, played_at, paid, caller, partners, verdict in rows:
        own = counts[pk]
        payouts = {key: points for key, points in paid.items() if key not in DUMMIES}
        for key, points in payouts.items():
            own[key].update(points=points, hands=int(kind in PLAYED_KINDS))
        if played_at:
            latest[pk] = max(played_at, latest.get(pk, played_at))
        if kind not in PLAYED_KINDS:
            continue
        hands[pk] += 1
        side = [caller, *partners] if kind == Kind.CALL else []
        for number, key in enumerate(side):
            own[key]["as_partner" if number else "calls"] += 1
        for key in _winners(payouts, side, verdict):
            own[key]["hands_won"] += 1
    return {
        pk: Tallies(
            {key: Tally(**count) for key, count in own.items() if count["hands"]},
            hands[pk],
            latest.get(pk),
        )
        for pk, own in counts.items()
    }
