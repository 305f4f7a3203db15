"""Checking a contract: who called, with whom, for how much."""

from .cards import DEAL_POINTS, UNRAISED
from .codes import Fault, RuleError, check_range
from .entries import Call
from .payouts import band_top
from .rules import MAX_MULTIPLIER, Auction, InMonte, Rules
from .seating import DUMMIES, Lineup, check_distinct, seat_after
from .variant import Variant


def check_contract(variant: Variant, rules: Rules, lineup: Lineup, call: Call) -> range:
    """Check all that is known when the auction ends, and return the bids that it may mean."""
    if call.caller in DUMMIES:
        raise RuleError(Fault.DUMMY_CANNOT, "caller", player=call.caller)
    check_playing("caller", call.caller, lineup)
    if call.multiplier is not None:
        check_range("multiplier", call.multiplier, 1, MAX_MULTIPLIER)
    if call.bid is not None and call.bid_at_least is not None:
        raise RuleError(Fault.BID_AND_BAND, "bid_at_least")
    if call.carichi:
        _check_carichi(rules, call)
        return range(UNRAISED, UNRAISED + 1)

    if call.card is not None:
        if call.card.rank not in variant.callable_ranks:
            ranks = ", ".join(variant.callable_ranks)
            raise RuleError(Fault.CARD_NOT_CALLABLE, "card", choices=ranks)
        if call.card.suit is None and rules.auction is not Auction.BUIO:
            raise RuleError(Fault.SUIT_NEEDED, "card")
    if call.bid_at_least is not None:
        if variant.needs_exact_bid:
            raise RuleError(Fault.EXACT_BID_NEEDED, "bid_at_least")
        low = check_range("bid_at_least", call.bid_at_least, rules.min_bid, DEAL_POINTS)
        return range(low, band_top(rules, low) + 1)
    bid = rules.min_bid if call.bid is None else call.bid
    check_range("bid", bid, rules.min_bid, DEAL_POINTS)
    return range(bid, bid + 1)


def check_playing(field: str, player: str, lineup: Lineup) -> None:
    if player not in lineup.playing:
        fault = Fault.SITS_OUT if player in lineup.out else Fault.NOT_AT_TABLE
        raise RuleError(fault, field, player=player)


def _check_carichi(rules: Rules, call: Call) -> None:
    if not rules.carichi:
        raise RuleError(Fault.NO_CARICHI, "carichi")
    if call.partners:
        raise RuleError(Fault.CARICHI_IS_ALONE, "partners")
    if call.card is not None:
        raise RuleError(Fault.CARICHI_HAS_NO_CARD, "card")
    for field, bid in (("bid", call.bid), ("bid_at_least", call.bid_at_least)):
        if bid not in (None, UNRAISED):
            raise RuleError(Fault.CARICHI_IS_61, field)


def check_partners(variant: Variant, rules: Rules, lineup: Lineup, call: Call, bid: int) -> None:
    check_distinct("partners", call.partners)
    for partner in call.partners:
        if partner == call.caller:
            raise RuleError(Fault.CALLER_IS_PARTNER, "partners")
        check_playing("partners", partner, lineup)
    most = 2 if variant.needs_exact_bid else 1
    if len(call.partners) > most:
        raise RuleError(Fault.TOO_MANY_PARTNERS, "partners", most=most)
    if len(call.partners) == 2 and bid != DEAL_POINTS:
        raise RuleError(Fault.SECOND_PARTNER_NEEDS_120, "partners")

    if call.in_monte:
        _check_monte(variant, rules, lineup, call)
    elif not (call.partners or call.carichi or rules.in_mano):
        raise RuleError(Fault.NO_IN_MANO, "partners")


def monte_partners(rules: Rules, lineup: Lineup, caller: str) -> tuple[str, ...] | None:
    """The partners when the called card lies in the monte; None if the caller chooses."""
    if rules.called_card_in_monte is InMonte.CHOOSE:
        return None
    if rules.called_card_in_monte is InMonte.ALONE:
        return ()
    check_playing("caller", caller, lineup)
    return (seat_after(lineup.playing, caller),)


def _check_monte(variant: Variant, rules: Rules, lineup: Lineup, call: Call) -> None:
    if not variant.has_monte:
        raise RuleError(Fault.NO_MONTE, "in_monte")
    due = monte_partners(rules, lineup, call.caller)
    if due is None:
        if not call.partners:
            raise RuleError(Fault.MONTE_CHOOSE, "partners")
    elif due and call.partners != due:
        raise RuleError(Fault.MONTE_PARTNER, "partners", player=due[0])
    elif not due and call.partners:
        raise RuleError(Fault.MONTE_ALONE, "partners")
