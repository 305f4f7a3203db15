"""Template helpers: `{% load clubs %}`."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from django import template
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from scorekeeper.common import numbers
from scorekeeper.common.formats import signed
from scorekeeper.common.names import fold
from scorekeeper.play.access import SessionVisit
from scorekeeper.ranking import NightScore, Number

from ..access import ClubVisit
from ..lookalikes import pairs_in
from ..models import Club, Kind
from ..regulars import related_sessions
from ..reports.grid import BoardGrid
from ..results.rating import Rating
from ..services.evenings import in_clubs
from ..spreadsheet_import.differences import Difference

register = template.Library()
register.simple_tag(pairs_in, name="lookalikes")


@register.filter
def margin(rating: Rating) -> float:
    """The true skill lies within this of the estimate about 19 times in 20."""
    return 2 * rating.sigma


@register.filter
def signed_decimal(number: Fraction) -> str:
    rounded = round(number, 2)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return sign + number_format(f"{float(abs(rounded)):.2f}")


@register.filter
def arrow(movement: int) -> str:
    return f"▲{movement}" if movement > 0 else f"▼{-movement}"


@register.filter
def with_cells(grid: BoardGrid) -> Iterable[tuple[object, SafeString]]:
    """Each row with the HTML of its nights. Few of the cells differ, so they are cached."""

    @cache
    def cell(total: Number, is_dropped: bool, has_joker: bool) -> str:
        text = numbers.score(total, sign=grid.is_signed)
        if is_dropped:
            text = format_html('<s>{}</s><span class="sr">, {}</span>', text, _("dropped"))
        if has_joker:
            text = format_html('{}<abbr title="{}">J</abbr>', text, _("Joker"))
        return format_html("<td>{}</td>", text)

    def night(score: NightScore | None) -> str:
        return cell(score.total, score.is_dropped, score.has_joker) if score else "<td>–</td>"

    return [(row, mark_safe("".join(map(night, row.cells)))) for row in grid.rows]


@register.simple_tag
def evenings_for_a_club(request: HttpRequest, visit: SessionVisit) -> int:
    """How many sessions a club founded now would start with, or 0 if only this one."""
    others = [each for each in related_sessions(request, visit.session) if each.hands_played]
    return len(others) + 1 if others else 0


@register.simple_tag
def kept_clubs(request: HttpRequest) -> list[ClubVisit]:
    return ClubVisit.kept(request, Kind.CLUB)


@register.filter
def its_club(visit: SessionVisit) -> Club | None:
    """The club or group that the session is in."""
    clubs = Club.objects.filter(evenings__in=in_clubs(visit.session))
    return clubs.only("name", "kind").first()


@register.filter
def with_changes_marked(difference: Difference) -> SafeString:
    """A spreadsheet's table, with the scores that the club lacks in bold."""
    held = {(fold(s.matched_as), s.points) for each in difference.held for s in each.seats.all()}
    totals = difference.table.totals if difference.table else {}
    scores = (
        ("span" if (fold(n), p) in held else "strong", n, signed(p)) for n, p in totals.items()
    )
    return format_html_join(", ", "<{0}>{1} {2}</{0}>", scores)
