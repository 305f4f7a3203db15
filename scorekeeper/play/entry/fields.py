"""Parses the entry form's fields into an `Entry`."""

import re
from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.sentences import say
from scorekeeper.scoring import (
    Adjustment,
    Call,
    Card,
    Deal,
    Entry,
    Passed,
    Rank,
    Result,
    Scores,
    Suit,
    Table,
    Void,
)
from scorekeeper.scoring.cards import DEAL_POINTS, HALF
from scorekeeper.scoring.contracts import monte_partners
from scorekeeper.scoring.payouts import penalty
from scorekeeper.scoring.seating import Lineup, dummies_for, line_up
from scorekeeper.scoring.sides import marriages_in_a_deal

Values = dict[str, list[str]]

IN_MANO = "alone"
CARICHI = "carichi"
ANNOUNCE = "announce"
WITHDRAW = "withdraw"
SHOW_LINEUP = "lineup"
PENALTY = "penalty:"
WON_BY = "won_by:"
LEVEL = "level"
NUMBER = re.compile(r"([+\-−–]?)\s*([0-9]{1,9})")

# Where on the form the message for each of the rules' fields belongs.
PLACES = {
    **dict.fromkeys(("caller", "partners", "carichi", "in_monte"), "people"),
    **dict.fromkeys(("bid", "bid_at_least"), "bid"),
    **dict.fromkeys(("scores", "adjustment"), "numbers"),
    **dict.fromkeys(("dealer", "out"), "lineup"),
    **dict.fromkeys(("marriages", "called_out", "points", "won_by"), "points"),
    "offender": "offender",
    "card": "card",
    "cappotto": "people",
    "note": "note",
}


def place_of(refusal: Refused) -> str:
    return PLACES.get(refusal.field, "form")


def _number(data: QueryDict, name: str, field: str = "") -> int | None:
    text = data.get(name, "").strip()
    if not text:
        return None
    if not (match := NUMBER.fullmatch(text)):
        message = _("“%(text)s” is not a whole number.") % {"text": text[:20]}
        raise Refused("not_a_number", message, field or name)
    return int(match[2]) * (1 if match[1] in ("", "+") else -1)


def _overruled(data: QueryDict) -> dict[str, Any]:
    return {"dealer": data.get("dealer") or None, "out": tuple(data.getlist("out")) or None}


def lineup_of(data: QueryDict, table: Table) -> Lineup:
    overruled = _overruled(data)
    dealer = overruled["dealer"] or table.dealer
    return line_up(table.variant, table.rules, table.seats, dealer, overruled["out"])


def read_entry(data: QueryDict, table: Table) -> Entry:
    """The entry for the pressed button, `action`. Raises `Refused` or `RuleError`."""
    action = data.get("action", "")
    if action in list(Result):
        return _read_hand(data, table, Result(action))
    if action in ("deal", LEVEL) or action.startswith(WON_BY):
        return _read_deal(data, table, action)
    if action == "passed":
        return Passed(**_overruled(data))
    if action == "void":
        return Void(**_overruled(data))
    if action == "scores":
        return Scores(scores=read_numbers(data, table), dealer=data.get("dealer") or None)
    if action == "adjustment":
        return Adjustment(amounts=read_numbers(data, table), money="points_only" not in data)
    if action.startswith(PENALTY):
        # The choice for the last hand names its players. A script copies it to the button.
        choice = action.removeprefix(PENALTY) or data.get("offender", "")
        if not choice:
            raise Refused("no_offender", _("Choose who pays the penalty."), "offender")
        offender, _colon, players = choice.partition(":")
        playing = tuple(players.split(",")) if players else lineup_of(data, table).playing
        return Adjustment(amounts=penalty(offender, playing), money="points_only" not in data)
    raise Refused("no_action", _("Say whether the hand was won or lost."))


def read_note(data: QueryDict) -> str:
    is_penalty = data.get("action", "").startswith(PENALTY)
    return data.get("note", "") or (say("penalty") if is_penalty else "")


def read_contract(data: QueryDict, table: Table) -> Call:
    if not data.get("caller"):
        raise Refused("no_caller", _("Choose the caller."), "caller")
    carichi = data.get("partner") == CARICHI
    bid = _number(data, "bid")
    if bid is None and table.variant.needs_exact_bid:
        raise Refused("exact_bid_needed", _("This game needs the exact bid."), "bid")
    return Call(
        caller=data.get("caller", ""),
        bid=bid,
        bid_at_least=None if carichi or bid is not None else _number(data, "band", "bid"),
        carichi=carichi,
        card=_read_card(data, table),
        multiplier=_number(data, "multiplier"),
        **_overruled(data),
    )


def _read_card(data: QueryDict, table: Table) -> Card | None:
    rank, suit = data.get("rank", ""), data.get("suit", "")
    if not rank and not suit:
        return None
    if len(table.variant.callable_ranks) == 1:
        rank = table.variant.callable_ranks[0]
    if rank not in list(Rank) or suit not in ("", *Suit):
        raise Refused("no_rank", _("Choose which card of that suit was called."), "card")
    return Card(Rank(rank), Suit(suit) if suit else None)


def _read_hand(data: QueryDict, table: Table, result: Result) -> Call:
    call = read_contract(data, table)
    in_monte = "in_monte" in data
    partners = None
    if in_monte and not data.get("partner"):
        partners = monte_partners(table.rules, lineup_of(data, table), call.caller)
    if partners is None:
        if not data.get("partner"):
            raise Refused("no_partner", _("Choose the partner."), "partners")
        chosen = (data.get("partner", ""), data.get("second_partner", ""))
        partners = () if chosen[0] in (IN_MANO, CARICHI) else tuple(filter(None, chosen))
    return replace(
        call,
        partners=partners,
        in_monte=in_monte,
        result=result,
        points=_number(data, "points"),
        cappotto="cappotto" in data,
    )


def _read_points(data: QueryDict, table: Table) -> list[int | None]:
    """Each side's points, or None where its box is empty."""
    typed = [_number(data, f"points{side}", "points") for side in range(len(table.sides))]
    return [
        -abs(points) if points and f"minus{side}" in data else points
        for side, points in enumerate(typed)
    ]


def _read_deal(data: QueryDict, table: Table, action: str) -> Deal:
    sides, points = range(len(table.sides)), _read_points(data, table)
    called_out = data.get("called_out") or None
    is_empty = points.count(None) == len(points)
    if is_empty and action.startswith(WON_BY):
        return Deal(won_by=action.removeprefix(WON_BY), **_overruled(data))
    if is_empty and action == LEVEL:
        points = [HALF, HALF]
    elif table.variant.any_points and not is_empty:
        points = [each or 0 for each in points]
    elif points.count(None) == 1 and called_out is None:
        points[points.index(None)] = DEAL_POINTS - sum(pile or 0 for pile in points)
    if None in points:
        raise Refused("no_points", _("Enter the points of each side."), "points")
    worth = dict(zip("0123", marriages_in_a_deal(table.rules), strict=True))
    return Deal(
        points=tuple(pile or 0 for pile in points),
        marriages=tuple(
            tuple(worth[slot] for slot in data.getlist(f"marriages{side}") if slot in worth)
            for side in sides
        ),
        called_out=called_out,
        **_overruled(data),
    )


def read_numbers(data: QueryDict, table: Table) -> dict[str, int]:
    numbers = {}
    for key in (*table.seats, *dummies_for(table.variant, len(table.seats))):
        if (number := _number(data, f"number:{key}", "scores")) is not None:
            numbers[key] = -abs(number) if data.get(f"sign:{key}") == "-" else number
    return numbers
