"""Looking up what a result pays, in a family's table under a table's house rules."""

from bisect import bisect_right
from dataclasses import dataclass

from .cards import DEAL_POINTS
from .entries import Result
from .families import NOTHING, BidTable, Formula, Shares
from .rules import CappottoMode, MonteSplit, Rules
from .variant import Variant

BAND_RULES = ("raise_from", "units", "in_mano_units")


@dataclass(frozen=True)
class Band:
    low: int
    high: int
    unit: int
    in_mano_unit: int


def band_top(rules: Rules, bid: int) -> int:
    return next((step - 1 for step in rules.raise_from if step > bid), DEAL_POINTS)


def bands(rules: Rules) -> tuple[Band, ...]:
    """The bands in which a bid can fall, given the lowest bid."""
    lows = [rules.min_bid, *(step for step in rules.raise_from if step > rules.min_bid)]
    return tuple(
        Band(low, band_top(rules, low), band_unit(rules, low, False), band_unit(rules, low, True))
        for low in lows
    )


def idle_bands(rules: Rules) -> int:
    """How many of the first bands lie below the lowest bid, and so never pay anything."""
    uses_first_unit = rules.carichi or rules.cappotto_mode is CappottoMode.FLAT
    return 0 if uses_first_unit else bisect_right(rules.raise_from, rules.min_bid)


def paying_bands(rules: Rules) -> slice:
    """The slice of each of the `BAND_RULES` that can apply to a hand."""
    return slice(idle_bands(rules), len(rules.raise_from) + 1)


def band_unit(rules: Rules, bid: int, alone: bool) -> int:
    return (rules.in_mano_units if alone else rules.units)[bisect_right(rules.raise_from, bid)]


def hand_unit(rules: Rules, bid: int, alone: bool, result: Result, cappotto: bool) -> int:
    unit = band_unit(rules, bid, alone)
    if not cappotto or (result is Result.LOST and not rules.cappotto_lost):
        return unit
    if rules.cappotto_mode is CappottoMode.ADD:
        return unit + rules.cappotto
    if rules.cappotto_mode is CappottoMode.FLAT:
        return (rules.in_mano_units if alone else rules.units)[0] * rules.cappotto
    return unit * rules.cappotto


def shares(
    variant: Variant, rules: Rules, *, bid: int, alone: bool, result: Result, cappotto: bool
) -> Shares:
    """What each role scores, before any doubling."""
    if result is Result.DRAW:
        return Shares(NOTHING, NOTHING, NOTHING)
    if isinstance(variant.family, BidTable):
        if result is Result.LOST:
            return variant.family.lost
        return variant.family.won_in_mano if alone else variant.family.won

    assert variant.in_hand is not None
    unit = hand_unit(rules, bid, alone, result, cappotto) * (1 if result is Result.WON else -1)
    defenders = variant.in_hand - (1 if alone else 2)
    partner_units = 0 if alone else 2 if rules.monte_split is MonteSplit.TWO_TWO else 1
    return Shares(
        caller=Formula(unit * (defenders - partner_units)),
        partner=Formula(unit * partner_units),
        defender=Formula(-unit),
    )


def penalty(offender: str, playing: tuple[str, ...]) -> dict[str, int]:
    """The usual penalty: the offender gives a point to each other player in the hand."""
    others = {player: 1 for player in playing if player != offender}
    return {offender: -len(others), **others}
