"""Answering with a page that holds the rules editor, or with the part that htmx asks for."""

from typing import Any, cast

from django.http import HttpResponse

from scorekeeper.common.http import HtmxRequest, render_page
from scorekeeper.common.remembered import keep_links

from ..forms.rules_editor import OWNER_COOKIE, RulesEditor

PARTS = {"house-rules": "play/rules/editor.html", "payouts": "play/rules/preview.html"}


def editor_page(
    editor: RulesEditor, template: str, urls: tuple[str, str], context: dict[str, Any], status: int
) -> HttpResponse:
    """`urls` are where the editor posts for a preview, and to save a preset."""
    request = cast(HtmxRequest, editor.request)
    # Another variant changes more than the editor, and the page's own part holds that.
    if editor.was_posted:
        template = PARTS.get(request.htmx.target or "", template)
    context |= {"editor": editor, "preview_url": urls[0], "preset_url": urls[1]}
    response = render_page(request, template, context, status)
    if editor.owner:
        keep_links(request, response, OWNER_COOKIE, [editor.owner])
    return response
