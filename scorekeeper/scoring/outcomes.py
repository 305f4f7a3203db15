"""Deciding whether a contract was won, and checking that what was written agrees."""

from dataclasses import dataclass

from .cards import DEAL_POINTS, HALF, IMPOSSIBLE_PILES, UNRAISED
from .codes import Fault, RuleError, check_range
from .entries import Call, Result
from .rules import Rules, Tie
from .variant import Variant

TIE_RESULTS = {Tie.CALLER: Result.WON, Tie.DEFENDERS: Result.LOST, Tie.DRAW: Result.DRAW}
DISAGREEMENTS = {
    Result.WON: Fault.POINTS_WIN,
    Result.LOST: Fault.POINTS_LOSE,
    Result.DRAW: Fault.POINTS_DRAW,
}


@dataclass(frozen=True)
class Verdict:
    """`points` is what the calling side took, where that is known or follows."""

    result: Result
    cappotto: bool
    points: int | None


def check_pile(field: str, points: int) -> None:
    check_range(field, points, 0, DEAL_POINTS)
    if points in IMPOSSIBLE_PILES:
        raise RuleError(Fault.IMPOSSIBLE_PILE, field, points=points)


def points_needed(rules: Rules, bid: int) -> int:
    return min(bid + 1, DEAL_POINTS) if rules.must_exceed and bid > UNRAISED else bid


def wins_only_by_cappotto(rules: Rules, bid: int) -> bool:
    return points_needed(rules, bid) >= max(IMPOSSIBLE_PILES)


def can_tie(rules: Rules) -> bool:
    """Whether the tie rule ever decides a hand: 60 points lose any raised bid."""
    return rules.min_bid == UNRAISED


def _result_of(rules: Rules, bid: int, points: int, carichi: bool) -> Result:
    if bid == UNRAISED and points == HALF and not carichi:
        return TIE_RESULTS[rules.tie]
    return Result.WON if points >= points_needed(rules, bid) else Result.LOST


def judge(variant: Variant, rules: Rules, call: Call, bids: range) -> Verdict:
    """Judge a hand whose bid is one of `bids`: the exact one, or a whole band."""
    result, points = call.result, call.points
    if result is None and (points is None or call.bid_at_least is not None):
        raise RuleError(Fault.RESULT_NEEDED, "result")
    if result is Result.DRAW and _result_of(rules, bids[0], HALF, call.carichi) is not Result.DRAW:
        raise RuleError(Fault.NO_DRAW, "result")

    if points is not None:
        check_pile("points", points)
        possible = [_result_of(rules, bid, points, call.carichi) for bid in (bids[0], bids[-1])]
        if result is not None and result not in possible:
            raise RuleError(DISAGREEMENTS[possible[0]], "points", points=points)
        result = result or possible[0]
    elif result is Result.DRAW:
        points = HALF
    elif result is Result.WON and (call.cappotto or wins_only_by_cappotto(rules, bids[0])):
        points = DEAL_POINTS
    elif call.cappotto:
        points = 0
    elif result is Result.LOST and variant.needs_exact_bid:
        raise RuleError(Fault.POINTS_NEEDED, "points")

    cappotto = points in (0, DEAL_POINTS)
    if call.cappotto and not cappotto:
        raise RuleError(Fault.NOT_A_CAPPOTTO, "cappotto")
    assert result is not None
    return Verdict(result, cappotto, points)
