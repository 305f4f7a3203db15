"""What has just happened at the table, in a sentence."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.formats import joined, signed
from scorekeeper.scoring import Result, Why

from ..models import Hand, Kind
from ..roster import Person, Roster
from .hands import describe_entry


def together(people: Sequence[Person]) -> str:
    return joined(person.name for person in people)


def race_result(hand: Hand, roster: Roster) -> str:
    """Empty unless this hand ended a race."""
    score = next((why.values["score"] for why in hand.explanation if why.code is Why.RACE), None)
    winners = roster.each(key for key in hand.seats if hand.payouts.get(key, 0) > 0)
    if score is None or not winners:
        return ""
    # The winners' count goes first, as a score is said. It may be the lower after calling out.
    counts = str(score).split("–")
    counts.insert(0, counts.pop(hand.seats.index(winners[0].key) % len(counts)))
    return race_sentence(len(winners)) % {"names": together(winners), "score": "–".join(counts)}


def race_sentence(winners: int) -> str:
    return ngettext(
        "%(names)s wins the game, %(score)s", "%(names)s win the game, %(score)s", winners
    )


def _call(hand: Hand, roster: Roster) -> str:
    contract, won = hand.contract, hand.outcome.verdict == Result.WON
    names = {"caller": roster[contract.caller].name}
    if contract.partners:
        names["partner"] = together(roster.each(contract.partners))
        if won:
            return _("%(caller)s called, and won with %(partner)s") % names
        return _("%(caller)s called, and lost with %(partner)s") % names
    return (_("%(caller)s won alone") if won else _("%(caller)s lost alone")) % names


def tell_hand(hand: Hand, roster: Roster) -> str:
    if hand.kind == Kind.CALL and hand.outcome.verdict != Result.DRAW:
        text = _call(hand, roster)
        if hand.outcome.was_cappotto:
            text += ". " + _("Cappotto")
    else:
        text = race_result(hand, roster) or describe_entry(hand.entry, hand.seats, roster)
    return _("Hand %(number)d: %(what)s.") % {"number": hand.position, "what": text}


def headline(roster: Roster) -> str:
    """Who leads, or who has won."""
    session, leaders = roster.session, roster.leaders
    if not leaders:
        return _("All level") if session.row_count else _("No hands yet")
    if session.ended_at:
        text = ngettext("%(names)s wins, %(total)s", "%(names)s win, %(total)s", len(leaders))
    else:
        text = ngettext("%(names)s leads, %(total)s", "%(names)s lead, %(total)s", len(leaders))
    return text % {"names": together(leaders), "total": signed(roster.totals[leaders[0].key])}
