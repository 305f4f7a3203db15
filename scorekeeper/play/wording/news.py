"""What has just happened at the table, in a sentence."""

from collections.abc import Sequence

from scorekeeper.common.formats import joined, signed
from scorekeeper.common.sentences import say
from scorekeeper.scoring import Result, Why

from ..models import Hand, Kind
from ..roster import Person, Roster
from .hands import describe_entry

MOST_IN_A_SCORE = 3


def together(people: Sequence[Person]) -> str:
    return joined(person.name for person in people)


def side_label(side: Sequence[str], roster: Roster) -> str:
    first, *others = (person.short for person in roster.each(side))
    return joined([f"{first} (rais)" if roster.session.game.has_rais else first, *others])


def _score_of(side: int, score: object) -> str:
    """The side's own count goes first, as a score is said. Among many sides it stands alone."""
    counts = str(score).split("–")
    own = counts.pop(side)
    return "–".join([own, *counts]) if len(counts) < MOST_IN_A_SCORE else own


def game_news(hand: Hand, roster: Roster) -> str:
    """Empty unless this hand ended a race, or a match of several games."""
    if hand.kind != Kind.DEAL or not hand.outcome.winners:
        return ""
    sides, why = hand.sides, {reason.code: reason.values for reason in hand.explanation}
    winner, told = sides.index(tuple(hand.outcome.winners)), []
    is_match = Why.MATCH in why and not hand.match_after
    if Why.CALLED_OUT_SHORT in why:
        sentence = say("called_out_short")
        told.append((1 - winner, sentence, str(why[Why.RACE]["score"]).split("–")[1 - winner]))
    elif Why.RACE in why and not is_match:
        sentence = say("wins_game", len(sides[winner]))
        told.append((winner, sentence, _score_of(winner, why[Why.RACE]["score"])))
    if is_match:
        sentence = say("wins_match", len(sides[winner]))
        told.append((winner, sentence, _score_of(winner, why[Why.MATCH]["score"])))
    return ". ".join(
        sentence % {"names": joined(p.short for p in roster.each(sides[side])), "score": score}
        for side, sentence, score in told
    )


def _call(hand: Hand, roster: Roster) -> str:
    contract, won = hand.contract, hand.outcome.verdict == Result.WON
    names = {"caller": roster[contract.caller].name}
    if contract.partners:
        names["partner"] = together(roster.each(contract.partners))
        if won:
            return say("won_with") % names
        return say("lost_with") % names
    return (say("won_alone") if won else say("lost_alone")) % names


def tell_hand(hand: Hand, roster: Roster) -> str:
    if not hand.played:
        return describe_entry(hand.entry, hand.seats, roster) + "."
    if hand.kind == Kind.CALL and hand.outcome.verdict != Result.DRAW:
        text = _call(hand, roster)
        if hand.outcome.was_cappotto:
            text += ". " + say("was_cappotto")
    else:
        text = game_news(hand, roster) or describe_entry(hand.entry, hand.seats, roster)
    return say("hand_told") % {"number": hand.number, "what": text}


def headline(roster: Roster) -> str:
    """Who leads, or who has won."""
    session, leaders = roster.session, roster.leaders
    if not leaders and (session.race or session.match) and not session.ended_at:
        return say("match_under_way") if session.match else say("game_under_way")
    if not leaders:
        return say("all_level") if session.row_count else say("no_hands_yet")
    # A tournament's sheet holds one match, and stays open after it only for a correction.
    if session.ended_at or (session.host and session.record_of(leaders[0].key).games):
        text = say("wins_with_total", len(leaders))
    else:
        text = say("leads_with_total", len(leaders))
    return text % {"names": together(leaders), "total": signed(roster.totals[leaders[0].key])}
