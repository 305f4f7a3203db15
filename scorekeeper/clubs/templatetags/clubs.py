"""Template helpers: `{% load clubs %}`."""

from fractions import Fraction
from typing import Any

from django import template
from django.utils.formats import number_format

from ..access import remembered_visits
from ..rating import Rating

register = template.Library()


@register.inclusion_tag("clubs/remembered.html", takes_context=True)
def remembered_clubs(context: template.Context) -> dict[str, Any]:
    return {"visits": remembered_visits(context["request"])}


@register.filter
def margin(rating: Rating) -> float:
    """The true skill lies within this of the estimate about 19 times in 20."""
    return 2 * rating.sigma


@register.filter
def signed_decimal(number: Fraction) -> str:
    rounded = round(number, 2)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return sign + number_format(f"{float(abs(rounded)):.2f}")
