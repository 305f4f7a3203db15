"""Scoring one deal between fixed sides, alone or as part of a race."""

from collections.abc import Iterable, Sequence

from .cards import DEAL_POINTS
from .codes import Fault, Reason, RuleError, Why, because
from .entries import Deal
from .families import GameTable
from .outcomes import check_pile
from .rules import Rules
from .seating import check_seated, sides_of
from .variant import Variant

TRUMP_MARRIAGE = 40
PLAIN_MARRIAGE = 20
USUAL_MARRIAGES = (TRUMP_MARRIAGE, PLAIN_MARRIAGE, PLAIN_MARRIAGE, PLAIN_MARRIAGE)

Side = tuple[str, ...]
Race = tuple[tuple[Side, int], ...]


def marriages_in_a_deal(rules: Rules) -> tuple[int, ...]:
    """The value of each of the four marriages that a deal can hold."""
    return rules.marriage_values or USUAL_MARRIAGES


def race_totals(race: Race, seats: Sequence[str]) -> tuple[int, ...]:
    """Each side's count in the race under way, also after people have changed seats."""
    sides = sides_of(seats)
    if len(race) != len(sides):
        return (0,) * len(sides)
    # A side keeps the count of most of its people. A new side takes the count that is left.
    unclaimed = list(race)
    totals: dict[Side, int] = {}
    for side in sides:
        kept = [old for old in unclaimed if 2 * len(set(old[0]) & set(side)) > len(side)]
        if kept:
            totals[side] = kept[0][1]
            unclaimed.remove(kept[0])
    return tuple(totals[side] if side in totals else unclaimed.pop(0)[1] for side in sides)


def game_payouts(variant: Variant, seats: Sequence[str], winner: int) -> dict[str, int]:
    assert isinstance(variant.family, GameTable)
    winners, forfeit = sides_of(seats)[winner], variant.family.forfeit
    prize = forfeit * (len(seats) - len(winners)) // len(winners)
    return {player: prize if player in winners else -forfeit for player in seats}


def score_deal(
    variant: Variant, rules: Rules, seats: Sequence[str], deal: Deal, race: Race
) -> tuple[dict[str, int], Race, list[Reason]]:
    sides = sides_of(seats)
    _check_points(variant, seats, deal)
    _check_marriages(variant, rules, deal, len(sides))
    declared = [sum(marriages) for marriages in deal.marriages] or [0] * len(sides)
    totals = [
        sum(parts) for parts in zip(race_totals(race, seats), deal.points, declared, strict=True)
    ]

    reasons = [because(Why.CARD_POINTS, score=_score_line(deal.points))]
    if any(declared):
        reasons.append(because(Why.MARRIAGES, score=_score_line(declared)))
    if rules.target:
        reasons.append(because(Why.RACE, score=_score_line(totals), target=rules.target))

    winner: int | None = None
    if deal.called_out is not None:
        own = next(index for index, side in enumerate(sides) if deal.called_out in side)
        reached = totals[own] >= rules.target
        winner = own if reached else 1 - own
        reasons.append(because(Why.CALLED_OUT if reached else Why.CALLED_OUT_SHORT))
    elif max(totals) >= rules.target:
        if totals.count(max(totals)) == 1:
            winner = totals.index(max(totals))
        else:
            reasons.append(because(Why.LEVEL_GAME))

    if winner is None:
        goes_on = tuple(zip(sides, totals, strict=True)) if rules.target else ()
        return dict.fromkeys(seats, 0), goes_on, reasons
    payouts = game_payouts(variant, seats, winner)
    reasons.append(because(Why.WINNERS_GET, amount=payouts[sides[winner][0]]))
    return payouts, (), reasons


def _score_line(numbers: Iterable[int]) -> str:
    return "–".join(map(str, numbers))


def _check_points(variant: Variant, seats: Sequence[str], deal: Deal) -> None:
    sides = len(sides_of(seats))
    if len(deal.points) != sides:
        raise RuleError(Fault.ONE_PER_SIDE, "points", sides=sides)
    for pile in deal.points:
        check_pile("points", pile)
    total = sum(deal.points)
    if deal.called_out is None:
        if total != DEAL_POINTS:
            raise RuleError(Fault.POINTS_SUM, "points", total=total)
        return
    if not variant.calling_out:
        raise RuleError(Fault.NO_CALLING_OUT, "called_out")
    check_seated("called_out", deal.called_out, seats)
    if total > DEAL_POINTS:
        raise RuleError(Fault.POINTS_SUM_AT_MOST, "points", total=total)


def _check_marriages(variant: Variant, rules: Rules, deal: Deal, sides: int) -> None:
    declared = [value for side in deal.marriages for value in side]
    if declared and not variant.has_marriages:
        raise RuleError(Fault.NO_MARRIAGES, "marriages")
    if deal.marriages and len(deal.marriages) != sides:
        raise RuleError(Fault.ONE_PER_SIDE, "marriages", sides=sides)
    if rules.marriage_values:
        if sorted(declared) != sorted(rules.marriage_values[: len(declared)]):
            values = ", ".join(map(str, rules.marriage_values))
            raise RuleError(Fault.MARRIAGE_ORDER, "marriages", choices=values)
    elif any(declared.count(value) > USUAL_MARRIAGES.count(value) for value in declared):
        raise RuleError(Fault.MARRIAGE_SUITS, "marriages")
