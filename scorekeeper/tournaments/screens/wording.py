"""A tournament's settings and its progress, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.formats import hand_count, joined, money
from scorekeeper.common.numbers import score
from scorekeeper.common.ties import ties_in_turn
from scorekeeper.play.models import Ending
from scorekeeper.ranking import Tie

from ..models import Tournament
from ..state import Phase, RoundState, State


def round_title(state: State, shown: RoundState) -> str:
    if shown.is_final or state.planned_rounds == 1:
        return str(shown)
    values = {"number": shown.number, "count": state.planned_rounds}
    return _("Round %(number)d of %(count)d") % values


def length_in_words(ending: str, length: int) -> str:
    return f"{length} min" if ending == Ending.CLOCK else hand_count(length)


def format_in_words(tournament: Tournament) -> str:
    count, length = tournament.planned_rounds, length_in_words(tournament.ending, tournament.length)
    text = ngettext("%(count)d round of %(length)s", "%(count)d rounds of %(length)s", count)
    parts = [text % {"count": count, "length": length}]
    if tournament.final:
        parts.append(_("a final of %(count)d") % {"count": tournament.final})
    if tournament.fee_cents:
        parts.append(_("fee %(fee)s") % {"fee": money(tournament.fee_cents, tournament.currency)})
    return " · ".join(parts)


def ranking_in_words(tournament: Tournament) -> str:
    formula = tournament.formula
    points = {"points": "-".join(map(score, formula.place_points))}
    sentences = [_("Each round gives %(points)s by place at the table.") % points]
    if formula.place_ties:
        ties = ties_in_turn(formula.place_ties)
        sentences.append(_("Tie-breaks for a place: %(ties)s.") % {"ties": ties})
    ties = ties_in_turn((Tie.POINTS, Tie.HANDS_WON, Tie.CALLS))
    sentences.append(_("Tie-breaks in the standings: %(ties)s.") % {"ties": ties})
    if tournament.final:
        text = _("The best %(count)d play the final from zero, and it decides their places.")
        sentences.append(text % {"count": tournament.final})
    return " ".join(sentences)


def entrant_count(count: int) -> str:
    return ngettext("%(count)d entrant", "%(count)d entrants", count) % {"count": count}


def headline(state: State) -> str:
    """Who has won, or how far the tournament has come."""
    if state.phase is Phase.ENDED:
        first = [state.people[r.who].name for r in state.standings if r.place == 1 and r.is_ranked]
        if not first or len(first) > 3:
            return _("The tournament is over")
        return ngettext("%(names)s wins", "%(names)s win", len(first)) % {"names": joined(first)}
    if state.latest is None:
        return entrant_count(len(state.present_for(1)))
    if state.phase is Phase.BETWEEN:
        if state.next_is_final and state.cut.level:
            return _("A tie at the cut")
        return _("Round %(number)d is closed") % {"number": state.latest.number}
    return round_title(state, state.latest)
