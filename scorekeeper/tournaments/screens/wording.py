"""A tournament's settings and its progress, in words."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.formats import day, hand_count, joined, money
from scorekeeper.common.numbers import score
from scorekeeper.common.ties import ties_in_turn
from scorekeeper.play.wording.rules import match_length
from scorekeeper.ranking import Tie

from ..models import Length, Stage, Tournament
from ..state import Phase, RoundState, State
from ..state.values import Swap


def round_title(state: State, shown: RoundState) -> str:
    if shown.stage is not Stage.ROUND or (count := state.stages.count(Stage.ROUND)) == 1:
        return str(shown)
    return _("Round %(number)d of %(count)d") % {"number": shown.number, "count": count}


def length_in_words(ending: str, length: int) -> str:
    if ending == Length.DEALS:
        return ngettext("%(count)d deal each", "%(count)d deals each", length) % {"count": length}
    return f"{length} min" if ending == Length.MINUTES else hand_count(length)


def _stages_in_words(tournament: Tournament) -> list[str]:
    if tournament.has_sides:
        names = {Stage.GROUPS: _("Groups"), Stage.KNOCKOUT: _("Knockout")}
        stages = " + ".join(names[stage] for stage in tournament.stages)
        return [stages, match_length(tournament.games_to_win)]
    count, length = tournament.planned_rounds, length_in_words(tournament.ending, tournament.length)
    text = ngettext("%(count)d round of %(length)s", "%(count)d rounds of %(length)s", count)
    final = [_("a final of %(count)d") % {"count": tournament.final}] if tournament.final else []
    return [text % {"count": count, "length": length}, *final]


def format_in_words(tournament: Tournament) -> str:
    parts = _stages_in_words(tournament)
    if tournament.fee_cents:
        parts.append(_("fee %(fee)s") % {"fee": money(tournament.fee_cents, tournament.currency)})
    return " · ".join(parts)


def when_and_where(tournament: Tournament) -> str:
    moment = tournament.starts_at and timezone.localtime(tournament.starts_at)
    when = f"{day(moment)}, {moment:%H:%M}" if moment else ""
    return " · ".join(filter(None, (when, tournament.place)))


def _matches_in_words(tournament: Tournament) -> str:
    sentences = {
        Stage.GROUPS: _(
            "A group is ordered by matches won, then by the matches between those who are level, "
            "then by games won less games lost, then by games won."
        ),
        Stage.KNOCKOUT: _("In the knockout, those who go out in the same round share a place."),
    }
    figure = _("The figure is the matches won.")
    return " ".join([*(sentences[stage] for stage in tournament.stages), figure])


def ranking_in_words(tournament: Tournament) -> str:
    if tournament.has_sides:
        return _matches_in_words(tournament)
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
        first = [state.people[r.who] for r in state.standings if r.place == 1 and r.is_ranked]
        if not first or len(first) > 3:
            return _("The tournament is over")
        text = ngettext("%(names)s wins", "%(names)s win", max(len(first), len(first[0].players)))
        return text % {"names": joined(person.name for person in first)}
    if state.latest is None:
        return entrant_count(len(state.present_for(1)))
    if state.phase is Phase.BETWEEN:
        if state.next_stage is Stage.FINAL and state.cut.level:
            return _("A tie at the cut")
        if state.latest.stage is Stage.GROUPS:
            return _("The groups are over")
        return _("Round %(number)d is closed") % {"number": state.latest.number}
    return round_title(state, state.latest)


def _swap_in_words(swap: Swap) -> str:
    parts = [person.name for person in swap.sure]
    if swap.level:
        level = joined(person.name for person in swap.level)
        parts.append(_("%(count)d of %(names)s (level)") % {"count": swap.seats, "names": level})
    return joined(parts)


def changed_qualifiers(state: State) -> str:
    if not (changed := state.changed_qualifiers):
        return ""
    text = _("By the standings as they are now, the final would seat %(new)s in place of %(old)s.")
    return text % {"new": _swap_in_words(changed[0]), "old": _swap_in_words(changed[1])}
