"""Changing the rules in mid-session: edit, see the effect, then choose from when they hold."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from .. import services
from ..access import Visit, creates, session_view
from ..errors import Refused
from ..replies import guard_of, see_other, status_of
from ..rules_editor import RulesEditor


def _editor(request: HttpRequest, visit: Visit) -> RulesEditor:
    session = visit.session
    return RulesEditor(request, session.game, session.rule_sets[session.rule_set])


def _page(visit: Visit, editor: RulesEditor, status: int = 200, **extra: Any) -> HttpResponse:
    context = editor.context(f"{visit.url}rules/edit/", f"{visit.url}rules/preset/")
    context |= {"visit": visit, "seen": editor.request.POST.get("seen", visit.session.version)}
    page = render(editor.request, "play/rules/edit.html", context | extra, status=status)
    return editor.keep_owner(page)


def _in_words(refusal: Refused) -> str:
    if refusal.row is None:
        return refusal.message
    message = _("These rules cannot hold for the whole evening. Hand %(number)d: %(reason)s")
    return message % {"number": refusal.row, "reason": refusal.message}


def _effect(visit: Visit, editor: RulesEditor) -> dict[str, Any]:
    effect: dict[str, Any] = {"reviewed": services.digest(editor.form.choices)}
    try:
        totals = services.totals_under(visit.session, editor.form.choices)
    except Refused as refusal:
        return effect | {"obstacle": _in_words(refusal)}
    now = visit.session.totals
    people = visit.roster.columns
    return effect | {"effect": [(p, now.get(p.key, 0), totals.get(p.key, 0)) for p in people]}


@session_view("GET", "POST", keeper=True)
def edit(request: HttpRequest, visit: Visit) -> HttpResponse:
    editor = _editor(request, visit)
    if request.method != "POST" or editor.is_being_used:
        return _page(visit, editor)
    if not editor.form.is_valid():
        return _page(visit, editor, 422)
    scope = request.POST.get("scope")
    was_reviewed = request.POST.get("reviewed") == services.digest(editor.form.choices)
    if visit.session.row_count and not (scope and was_reviewed):
        return _page(visit, editor, **_effect(visit, editor))
    try:
        services.change_rules(
            visit.session, editor.form.choices, guard_of(request), whole_evening=scope == "evening"
        )
    except Refused as refusal:
        seen = visit.session.version
        return _page(visit, editor, status_of(refusal), error=_in_words(refusal), seen=seen)
    return see_other(visit.url)


@creates
@session_view("POST")
def save_preset(request: HttpRequest, visit: Visit) -> HttpResponse:
    editor = _editor(request, visit)
    editor.save_preset()
    return _page(visit, editor)
