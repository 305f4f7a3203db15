"""A season's formula, and a night's score, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.numbers import score
from scorekeeper.common.ties import ties_in_turn
from scorekeeper.ranking import Formula, NightScore, Places, Tie

from ..results.choices import BoardChoice, family_name
from ..results.leaderboards import Leaderboard, Order


def _terms(formula: Formula) -> Iterator[str]:
    if formula.attendance_points:
        yield _("%(points)s for attending") % {"points": formula.attendance_points}
    if formula.place_points:
        points = {"points": "-".join(map(score, formula.place_points))}
        if formula.places is Places.NIGHT:
            yield _("%(points)s by place over the night") % points
        else:
            yield _("%(points)s by place at each table") % points
    if formula.score_share:
        yield _("%(share)s × the points scored") % {"share": score(formula.score_share)}


def _counting(formula: Formula) -> Iterator[str]:
    if count := formula.jokers:
        yield ngettext(
            "Each person has %(count)d joker (J), which doubles a night's place points.",
            "Each person has %(count)d jokers (J), which double a night's place points.",
            count,
        ) % {"count": count}
    if formula.planned_nights:
        count = max(1, formula.planned_nights - formula.drop_worst)
        yield ngettext(
            "Each person's best night counts.", "Each person's best %(count)d nights count.", count
        ) % {"count": count}
    elif count := formula.drop_worst:
        yield ngettext(
            "Each player's worst night is dropped.",
            "Each player's %(count)s worst nights are dropped.",
            count,
        ) % {"count": count}


def formula_in_words(formula: Formula) -> str:
    night = _("A night gives %(terms)s.") % {"terms": _(", plus ").join(_terms(formula))}
    sentences = [night, *_counting(formula)]
    if formula.place_ties:
        ties = ties_in_turn(formula.place_ties)
        sentences.append(_("Tie-breaks for a place: %(ties)s.") % {"ties": ties})
    return " ".join(sentences)


def board_in_words(choice: BoardChoice, board: Leaderboard) -> str:
    """How this board is worked out."""
    formula, sentences = choice.season.formula, []
    if choice.order is Order.PLACES:
        sentences.append(formula_in_words(formula))
        if ties := ties_in_turn(formula.board_ties):
            sentences.append(_("Tie-breaks on the board: %(ties)s.") % {"ties": ties})
        if board.only_family and (formula.score_share or Tie.POINTS in formula.board_ties):
            family = family_name(f"family:{board.only_family}")
            sentences.append(_("Points scored count only in: %(family)s.") % {"family": family})
    elif choice.order is Order.TOTAL:
        sentences.append(_("The points of every night, added up."))
    if count := choice.season.min_hands:
        text = ngettext("A rank needs %(count)s hand.", "A rank needs %(count)s hands.", count)
        sentences.append(text % {"count": count})
    return " ".join(sentences)


def parts_in_words(night: NightScore, formula: Formula) -> list[str]:
    """The terms that add up to one person's night."""
    parts = []
    if night.attendance:
        parts.append(_("%(points)s for attending") % {"points": night.attendance})
    if formula.place_points:
        for place, points in night.placings:
            values = {"points": score(points), "place": place}
            parts.append(_("%(points)s for place %(place)d") % values)
    if night.has_joker:
        parts.append(_("%(points)s for the joker") % {"points": score(night.place_points)})
    if night.share:
        share, points_scored = score(formula.score_share), score(night.points)
        parts.append(f"{score(night.share)} ({share} × {points_scored})")
    if night.bonus:
        text = _("%(points)s bonus") if night.bonus > 0 else _("%(points)s penalty")
        parts.append(text % {"points": score(night.bonus, sign=True)})
    return parts
