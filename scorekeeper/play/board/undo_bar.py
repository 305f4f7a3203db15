"""The line with Undo and Redo: the latest change, and what each button would do."""

from django.template.loader import render_to_string

from ..models import Change
from ..roster import Roster
from ..wording.history import describe_change, name_of_step

UNTOLD = ("host", "links", "rematch", "tab")


def undo_bar(latest: Change | None, roster: Roster) -> str:
    """Its buttons submit a form that only a keeper's page has."""
    if latest is None:
        return ""
    session = roster.session
    steps = {latest.version: latest}
    if others := {*filter(None, (latest.undo_next, latest.redo_next))} - {latest.version}:
        steps |= {change.version: change for change in session.changes.filter(version__in=others)}
    undo, redo = steps.get(latest.undo_next or 0), steps.get(latest.redo_next or 0)
    told = (redo or undo) if latest.topic in UNTOLD else latest
    if told is None:
        return ""
    item = describe_change(told, roster)
    is_new_row = told.topic == "hand" and told.before is None
    context = {
        "headline": told.after["position"] if is_new_row else item.headline,
        "text": item.after or item.before,
        "version": session.version,
        "undo": undo and (undo.version, name_of_step(undo.topic, undo.before, undo.after)),
        # Redo takes back an Undo, which is the original change the other way round.
        "redo": redo and (redo.version, name_of_step(redo.topic, redo.after, redo.before)),
    }
    return render_to_string("play/session/undo.html", context)
