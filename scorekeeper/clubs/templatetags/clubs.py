"""Template helpers: `{% load clubs %}`."""

from fractions import Fraction

from django import template
from django.http import HttpRequest
from django.utils.formats import number_format

from scorekeeper.play.access import SessionVisit

from ..regulars import evenings_together
from ..results.rating import Rating

register = template.Library()


@register.filter
def margin(rating: Rating) -> float:
    """The true skill lies within this of the estimate about 19 times in 20."""
    return 2 * rating.sigma


@register.filter
def signed_decimal(number: Fraction) -> str:
    rounded = round(number, 2)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return sign + number_format(f"{float(abs(rounded)):.2f}")


@register.simple_tag
def evenings_for_a_club(request: HttpRequest, visit: SessionVisit) -> int:
    """How many a club founded now would start with. 0 until there are two."""
    others = evenings_together(request, visit)
    return len(others) + 1 if others else 0
