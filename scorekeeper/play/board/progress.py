"""How far a session is from its agreed end. The end is announced, never enforced."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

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
    last_minute: str = ""
    over: str = ""


def _time_left(minutes: int) -> str:
    return ngettext("%(time)s left", "%(time)s left", minutes)


def countdown(ends_at: datetime, now: datetime, over: str, pattern: str = "") -> Progress:
    if now >= ends_at:
        return Progress(over, True)
    minutes = ceil((ends_at - now).total_seconds() / 60)
    text = (pattern or _time_left(minutes)) % {"time": f"{minutes} min"}
    return Progress(text, False, ends_at, pattern or _time_left(2), pattern or _time_left(1), over)


def _playing_to(session: Session) -> str:
    goal = {"goal": session.ending_value}
    if target := session.rules.target:
        text = _("Playing to %(goal)d, counted in games won. Each game is a race to %(target)d.")
        return text % (goal | {"target": target})
    if not session.game.is_calling:
        return _("Playing to %(goal)d, counted in games won") % goal
    return _("Playing to %(goal)d") % goal


def progress_of(session: Session, roster: Roster, now: datetime) -> Progress | None:
    goal = session.ending_value
    if session.is_closed:
        return None
    if session.ending == Ending.CLOCK:
        over = _("Time is up. Finish this hand, then end the evening.")
        if session.host:
            over = _("Time is up. Finish this hand.")
        return countdown(session.started_at + timedelta(minutes=goal), now, over)
    if session.ending == Ending.SCORE:
        there = [p.key for p in roster.people if session.totals.get(p.key, 0) >= goal]
        values = {"names": roster.listed(there), "goal": goal}
        if there:
            return Progress(_("The target of %(goal)d is reached: %(names)s.") % values, True)
        return Progress(_playing_to(session), False)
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
