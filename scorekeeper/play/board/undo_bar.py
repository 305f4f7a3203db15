"""The undo bar: the latest change, and what Undo and Redo would take back."""

from typing import NamedTuple

from django.template.loader import render_to_string

from ..models import Change
from ..roster import Roster
from ..services.undo.stacks import SKIPPED_TOPICS
from ..wording.history import describe_change, name_of_step

# A hand that was set aside cannot be undone, but the keeper should see what became of it.
NOT_SHOWN = {*SKIPPED_TOPICS} - {"aside"}


class Button(NamedTuple):
    target: int  # the version of the change that it takes back
    label: str


def undo_bar(latest: Change | None, roster: Roster) -> str:
    """Renders the bar. Its buttons submit a form that is only on a keeper's page."""
    if latest is None:
        return ""
    session = roster.session
    steps = {latest.version: latest}
    if others := {*filter(None, (latest.undo_next, latest.redo_next))} - {latest.version}:
        steps |= {change.version: change for change in session.changes.filter(version__in=others)}
    undo, redo = steps.get(latest.undo_next or 0), steps.get(latest.redo_next or 0)
    shown = (redo or undo) if latest.topic in NOT_SHOWN else latest
    if shown is None:
        return ""
    item = describe_change(shown, roster)
    is_new_row = shown.topic == "hand" and shown.before is None
    context = {
        "headline": shown.after["position"] if is_new_row else item.headline,
        "text": item.after or item.before,
        "seen": session.version,
        "undo": undo and Button(undo.version, name_of_step(undo.topic, undo.before, undo.after)),
        # Redo takes back an Undo, which is the original change the other way round.
        "redo": redo and Button(redo.version, name_of_step(redo.topic, redo.after, redo.before)),
    }
    return render_to_string("play/session/undo.html", context)
