"""What each player did during one evening."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from scorekeeper.scoring import Result

from ..models import Hand, Kind


@dataclass
class WinCount:
    played: int = 0
    won: int = 0

    def add(self, won: bool) -> None:
        self.played += 1
        self.won += won


@dataclass
class PlayerRecord:
    """`in_mano` is the part of `calls` played alone. A cappotto counts for all its winners."""

    calls: WinCount = field(default_factory=WinCount)
    in_mano: WinCount = field(default_factory=WinCount)
    as_partner: WinCount = field(default_factory=WinCount)
    as_defender: WinCount = field(default_factory=WinCount)
    games: WinCount = field(default_factory=WinCount)
    cappotti: int = 0
    best_payout: int = 0
    best_hand: int | None = None


def running_totals(hands: Sequence[Hand], keys: Sequence[str]) -> dict[str, list[int]]:
    return {
        key: list(accumulate((hand.payouts.get(key, 0) for hand in hands), initial=0))
        for key in keys
    }


def records_of(hands: Sequence[Hand], keys: Sequence[str]) -> dict[str, PlayerRecord]:
    records = {key: PlayerRecord() for key in keys}
    for hand in hands:
        for key, payout in hand.payouts.items():
            if not hand.played or key not in records:
                continue
            record = records[key]
            if payout > record.best_payout:
                record.best_payout, record.best_hand = payout, hand.position
            if hand.kind == Kind.CALL:
                _count_role(record, key, hand)
            elif hand.kind == Kind.DEAL and payout:
                record.games.add(payout > 0)
    return records


def _count_role(record: PlayerRecord, key: str, hand: Hand) -> None:
    contract, outcome = hand.contract, hand.outcome
    is_calling = key == contract.caller or key in contract.partners
    won = outcome.verdict == (Result.WON if is_calling else Result.LOST)
    if key == contract.caller:
        record.calls.add(won)
        if not contract.partners:
            record.in_mano.add(won)
    else:
        (record.as_partner if is_calling else record.as_defender).add(won)
    record.cappotti += won and outcome.was_cappotto
