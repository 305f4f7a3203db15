"""What the entry form's template needs: only the choices that are legal at this table."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from scorekeeper.scoring import RuleError, Suit, Table
from scorekeeper.scoring.cards import CARD_POINTS, DEAL_POINTS
from scorekeeper.scoring.payouts import band_top, band_unit, bands
from scorekeeper.scoring.rules import Auction
from scorekeeper.scoring.seating import dummies_for, line_up, sides_of
from scorekeeper.scoring.sides import marriages_in_a_deal, race_totals

from ..describe import describe_lineup
from ..errors import Refused
from ..lookups import allows_draw, lookups
from ..replies import whole_number
from ..roster import Roster
from ..words import rank_name
from .hand import Values, lineup_of, place_of

USUAL_MULTIPLIERS = (1, 2, 4, 8)
FIELDS_BEHIND_MORE = ("bid", "points", "card", "note", "numbers", "lineup")


def as_data(values: Values) -> QueryDict:
    data = QueryDict(mutable=True)
    for name, chosen in values.items():
        data.setlist(name, chosen)
    return data


def panel_context(
    table: Table, roster: Roster, number: int, data: QueryDict, refusal: Refused | None = None
) -> dict[str, Any]:
    variant, rules = table.variant, table.rules
    lineup = line_up(variant, rules, table.seats, table.dealer)
    with suppress(RuleError):
        lineup = lineup_of(data, table)
    people = roster.each((*table.seats, *dummies_for(variant, len(table.seats))))
    place = place_of(refusal) if refusal else ""
    context = {
        "variant": variant,
        "rules": rules,
        "number": number,
        "has_stake": roster.session.stake_cents is not None,
        "values": data.dict(),
        "errors": {place: refusal.message} if refusal else {},
        "more_is_open": "more" in data or place in FIELDS_BEHIND_MORE,
        "has_numbers": any(data.get(f"number:{person.key}") for person in people),
        "table": table,
        "race": list(race_totals(table.race, table.seats)) if rules.target else [],
        "playing": ",".join(lineup.playing),
        "lineup": describe_lineup(lineup, roster),
        "has_sitters": bool(lineup.out),
        "seats": [
            {
                "person": person,
                "plays": person.key in lineup.playing,
                "marked_out": person.key in data.getlist("out"),
                "number": data.get(f"number:{person.key}", ""),
                "negative": data.get(f"sign:{person.key}") == "-",
            }
            for person in people
        ],
        "suits": list(map(str, Suit)),
        "scoring_cards": [(rank_name(rank), str(worth)) for rank, worth in CARD_POINTS.items()],
        "data": lookups(variant, rules, table.seats) | _script_data(table, roster),
    }
    return context | (_calling(table, data) if variant.is_calling else _sides(table, roster, data))


def _calling(table: Table, data: QueryDict) -> dict[str, Any]:
    variant, rules = table.variant, table.rules
    lows = {band.low for band in bands(rules)}
    # An imported hand may hold a band, or a multiplier, that has no button of its own.
    if rules.min_bid <= (noted := whole_number(data.get("band")) or 0) <= DEAL_POINTS:
        lows.add(noted)
    bid = whole_number(data.get("bid")) or noted
    chosen = max([low for low in lows if low <= bid], default=min(lows))
    multipliers = {*USUAL_MULTIPLIERS, whole_number(data.get("multiplier")) or 1}
    return {
        "bands": [
            {
                "low": str(low),
                "label": f"{low}+" if band_top(rules, low) > low else str(low),
                "unit": str(band_unit(rules, low, alone=False)),
                "in_mano_unit": str(band_unit(rules, low, alone=True)),
                "chosen": low == chosen,
            }
            for low in sorted(lows)
            if not variant.needs_exact_bid
        ],
        "bid_up_front": variant.needs_exact_bid or rules.auction is Auction.PUNTI,
        "card_up_front": rules.auction is Auction.BUIO,
        "ranks": [(rank.value, rank_name(rank)) for rank in variant.callable_ranks],
        "multipliers": list(map(str, sorted(multipliers))),
        "allows_draw": allows_draw(variant, rules),
    }


def _sides(table: Table, roster: Roster, data: QueryDict) -> dict[str, Any]:
    worth = marriages_in_a_deal(table.rules) if table.variant.has_marriages else ()
    return {
        "sides": [
            {
                "people": roster.each(side),
                "points": data.get(f"points{index}", ""),
                "marriages": [
                    (str(slot), value, str(slot) in data.getlist(f"marriages{index}"))
                    for slot, value in enumerate(worth)
                ],
            }
            for index, side in enumerate(sides_of(table.seats))
        ]
    }


def _script_data(table: Table, roster: Roster) -> dict[str, Any]:
    seats = table.seats
    lineups = {dealer: line_up(table.variant, table.rules, seats, dealer) for dealer in seats}
    return {
        "names": {
            key: roster[key].short for key in (*seats, *dummies_for(table.variant, len(seats)))
        },
        "lineups": {dealer: describe_lineup(lineup, roster) for dealer, lineup in lineups.items()},
        "dealers": {
            dealer: describe_lineup(replace(lineup, out=()), roster)
            for dealer, lineup in lineups.items()
        },
        "words": {
            "hand": _("Hand %(number)s"),
            "caller": _("caller"),
            "partner": _("partner"),
            "pickCaller": _("Tap the caller"),
            "pickPartner": _("Tap the partner"),
            "needsBid": _("Enter the bid"),
            "needsPoints": _("Enter the points"),
        },
    }
