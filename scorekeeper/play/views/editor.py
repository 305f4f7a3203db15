"""Answering with a page that holds the rules editor, or with the part that htmx asks for."""

from typing import Any

from django.http import HttpResponse, HttpResponseRedirect

from scorekeeper.common.http import render_page
from scorekeeper.common.link_cookies import keep_links

from ..forms.rules_editor import OWNER_COOKIE, RulesEditor


def editor_page(
    editor: RulesEditor, template: str, urls: tuple[str, str], context: dict[str, Any], status: int
) -> HttpResponse:
    """`urls` are where the editor posts for a preview, and to save a preset."""
    if editor.has_preset_to_save and "HX-Request" not in editor.request.headers:
        # The browser posts the same form there, where the limit on creating things applies.
        return HttpResponseRedirect(urls[1], preserve_request=True)
    parts = {"payouts": "play/rules/preview.html"}
    # Another variant, or a form that comes back after Back, changes more than the editor.
    # The page's own part holds that.
    if editor.was_posted and "restore" not in editor.request.POST:
        parts["house-rules"] = "play/rules/editor.html"
    context |= {"editor": editor, "preview_url": urls[0], "preset_url": urls[1]}
    response = render_page(editor.request, template, context, status, parts)
    if editor.owner:
        keep_links(editor.request, response, OWNER_COOKIE, [editor.owner])
    return response
