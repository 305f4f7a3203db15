"""Template helpers: `{% load play %}`."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from .. import words
from ..forms import panel
from ..models import new_link
from ..stencil import plain_stencil

register = template.Library()

register.filter("signed", words.signed)
register.filter("day", words.day)
register.filter("money", words.money)


@register.filter
def signed_money(cents: int, currency: str) -> str:
    return words.money(cents, currency, sign=True)


@register.simple_tag
def guard(version: int | None = None) -> SafeString:
    """Hidden fields that make a form safe to resend and, given a version, safe when stale."""
    key = format_html('<input type="hidden" name="key" value="{}">', new_link())
    if version is None:
        return key
    return format_html('{}<input type="hidden" name="seen" value="{}">', key, version)


@register.simple_tag
def stencil(name: str, **arguments: str | bool) -> SafeString:
    """A quick `include` of a template that shows only these texts and tests only these flags."""
    texts = {key: value for key, value in arguments.items() if isinstance(value, str)}
    flags = tuple(item for item in arguments.items() if item[0] not in texts)
    return plain_stencil(name, get_language(), tuple(texts), flags).fill(texts)


@register.simple_tag
def card_counter() -> SafeString:
    return panel.card_counter(get_language())


@register.simple_tag
def qr_code(url: str, title: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    picture = code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', title, mark_safe(picture)
    )
