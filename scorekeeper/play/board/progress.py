"""How far a session is from its agreed end. The end is announced, never enforced."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..models import Ending, Session
from ..roster import Roster


@dataclass(frozen=True)
class Progress:
    text: str
    reached: bool
    # For a clock that is still running, so that the page can keep it going.
    ends_at: datetime | None = None
    pattern: str = ""
    over: str = ""


def clock_face(span: timedelta) -> str:
    """Hours and minutes, a started minute counting whole."""
    minutes = max(0, -int(-span.total_seconds() // 60))
    return f"{minutes // 60}:{minutes % 60:02d}"


def progress_of(session: Session, roster: Roster, now: datetime) -> Progress | None:
    goal = session.ending_value
    if session.ending == Ending.CLOCK:
        ends_at = session.started_at + timedelta(minutes=goal)
        left_pattern = _("Time left: %(time)s")
        over = _("Time is up. Finish this hand, then end the session.")
        if now >= ends_at:
            return Progress(over, True)
        text = left_pattern % {"time": clock_face(ends_at - now)}
        return Progress(text, False, ends_at, left_pattern, over)
    if session.ending == Ending.SCORE:
        there = [p.key for p in roster.people if session.totals.get(p.key, 0) >= goal]
        values = {"names": roster.listed(there), "goal": goal}
        if there:
            return Progress(_("The target of %(goal)d is reached: %(names)s.") % values, True)
        return Progress(_("Playing to %(goal)d") % {"goal": goal}, False)
    if session.ending == Ending.HANDS:
        left = goal - session.hands_played
        text = ngettext("%(count)d hand left", "%(count)d hands left", left)
    elif session.ending == Ending.ROUND:
        left = goal - session.deals_moved
        text = ngettext("Last round: %(count)d deal left", "Last round: %(count)d deals left", left)
    else:
        return None
    if left <= 0:
        return Progress(_("That was the last hand."), True)
    return Progress(text % {"count": left}, False)
