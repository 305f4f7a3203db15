"""Scoring one hand of a calling game."""

from .codes import Reason, Why, because
from .contracts import check_contract, check_partners
from .entries import Call, Result
from .outcomes import Verdict, judge
from .payouts import band_unit, hand_unit, shares
from .rules import Rules
from .seating import Lineup
from .variant import Variant


def score_call(
    variant: Variant, rules: Rules, lineup: Lineup, call: Call, multiplier: int
) -> tuple[dict[str, int], Verdict, list[Reason]]:
    bids = check_contract(variant, rules, lineup, call)
    check_partners(variant, rules, lineup, call, bids[0])
    verdict = judge(variant, rules, call, bids)
    due = shares(
        variant,
        rules,
        bid=bids[0],
        alone=not call.partners,
        result=verdict.result,
        cappotto=verdict.cappotto,
    )
    roles = {call.caller: due.caller} | dict.fromkeys(call.partners, due.partner)
    payouts = {
        player: roles.get(player, due.defender).at(bids[0], verdict.points or 0) * multiplier
        for player in lineup.playing
    }

    reasons = _explain(variant, rules, call, bids, verdict)
    if verdict.result is not Result.DRAW:
        if multiplier > 1:
            reasons.append(because(Why.DOUBLED, multiplier=multiplier))
        reasons.append(because(Why.CALLER_GETS, amount=payouts[call.caller]))
    return payouts, verdict, reasons


def _explain(
    variant: Variant, rules: Rules, call: Call, bids: range, verdict: Verdict
) -> list[Reason]:
    bid, alone = bids[0], not call.partners
    unit = band_unit(rules, bid, alone)
    if variant.needs_exact_bid:
        reasons = [because(Why.PLAIN_BID, bid=bid)]
    elif call.carichi:
        reasons = [because(Why.CARICHI, unit=unit)]
    elif len(bids) > 1:
        reasons = [because(Why.BAND, low=bid, high=bids[-1], unit=unit)]
    else:
        reasons = [because(Why.BID, bid=bid, unit=unit)]

    if call.in_monte:
        reasons.append(because(Why.IN_MONTE))
    elif alone and not call.carichi:
        reasons.append(because(Why.IN_MANO))
    if verdict.result is Result.DRAW:
        reasons.append(because(Why.DRAW))
    elif call.points is not None:
        reasons.append(because(Why.TOOK, points=call.points))
    else:
        reasons.append(because(Why.WON if verdict.result is Result.WON else Why.LOST))
    if verdict.cappotto and not variant.needs_exact_bid:
        raised = hand_unit(rules, bid, alone, verdict.result, cappotto=True)
        reasons.append(because(Why.CAPPOTTO, unit=raised))
    return reasons
