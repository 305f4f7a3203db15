"""Template helpers for every app: `{% load common %}`."""

import segno
from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from scorekeeper.ranking import Number

from .. import formats, numbers
from ..browsers import browser_of
from ..models import new_link

register = template.Library()

register.filter("signed", formats.signed)
register.filter("day", formats.day)
register.filter("short_day", formats.short_day)
register.filter("hands", formats.hand_count)
register.filter("money", formats.money)


@register.filter
def signed_money(cents: int, currency: str) -> str:
    return formats.money(cents, currency, sign=True)


@register.filter
def score(number: Number, sign: bool = False) -> str:
    return numbers.score(number, sign=sign)


@register.filter
def tone(figure: int) -> str:
    """The CSS class of a gain or a loss."""
    return "good" if figure > 0 else "bad" if figure < 0 else ""


@register.inclusion_tag("common/guard.html")
def guard_fields(version: int | None = None) -> dict[str, object]:
    """Hidden fields that make a form safe to resend and, given a version, safe when stale."""
    return {"key": new_link(), "version": version}


@register.inclusion_tag("common/list_offer.html")
def list_offer(request: HttpRequest) -> dict[str, bool]:
    """Offers the private link, until it has been kept somewhere."""
    device = browser_of(request).device
    return {"is_due": device is None or not device.keyring.is_saved}


@register.filter
def qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(
        code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    )
