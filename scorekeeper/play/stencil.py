"""Markup that is rendered once and then only filled in.

Most of the main screen is the same for every table that plays the same game in the same language,
and rendering it would take longer than everything else in the request. A stencil is rendered with
holes in place of people's texts, so it holds nothing of any session and is safe to share.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

HOLE = re.compile("\ue000(.*?)\ue001")


def hole(name: str) -> str:
    return f"\ue000{name}\ue001"


class Stencil:
    def __init__(self, template: str, context: Mapping[str, object]) -> None:
        self._parts = HOLE.split(render_to_string(template, context))

    def fill(self, texts: Mapping[str, str]) -> SafeString:
        """Texts are escaped, as a template would."""
        escaped = {name: conditional_escape(text) for name, text in texts.items()}
        parts = list(self._parts)
        parts[1::2] = [escaped[name] for name in parts[1::2]]
        return mark_safe("".join(parts))


@lru_cache(maxsize=256)
def plain_stencil(
    template: str, language: str, holes: tuple[str, ...], flags: tuple[tuple[str, object], ...]
) -> Stencil:
    """`language` must be the active one. It is here to be part of the cache's key."""
    return Stencil(template, {name: hole(name) for name in holes} | dict(flags))
