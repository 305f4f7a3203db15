"""How far a session is from its agreed end. The end is announced, never enforced."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from scorekeeper.common.formats import joined
from scorekeeper.common.sentences import say
from scorekeeper.scoring.seating import DUMMIES

from ..models import Ending, Kind, Session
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
    return say("time_left", minutes)


def countdown(ends_at: datetime, now: datetime, over: str, pattern: str = "") -> Progress:
    if now >= ends_at:
        return Progress(over, True)
    minutes = ceil((ends_at - now).total_seconds() / 60)
    text = (pattern or _time_left(minutes)) % {"time": f"{minutes} min"}
    return Progress(text, False, ends_at, pattern or _time_left(2), pattern or _time_left(1), over)


def first_to_reach(session: Session, goal: int) -> list[str]:
    """The players who got to this score first. Between fixed sides it counts matches won."""
    rows, counts_matches = session.hands.order_by("position"), not session.game.is_calling
    if counts_matches:
        if all(session.record_of(key).games_won < goal for key in session.records):
            return []
        rows = rows.filter(kind=Kind.DEAL)
    scores: Counter[str] = Counter()
    for payouts in rows.values_list("payouts", flat=True):
        for key in payouts.keys() - DUMMIES:
            scores[key] += payouts[key] > 0 if counts_matches else payouts[key]
        if (best := max(scores.values(), default=0)) >= goal:
            return [key for key, score in scores.items() if score == best]
    return []


def _to_a_score(session: Session, roster: Roster) -> Progress | None:
    goal = session.ending_value
    if first := first_to_reach(session, goal):
        text = say("match_is_over") if session.host else say("reached", len(first))
        names = joined(person.name for person in roster.people if person.key in first)
        return Progress(text % {"names": names, "goal": goal}, True)
    if session.host:  # a tournament's sheet is one match
        return None
    if session.game.is_calling:
        text = say("playing_to")
    elif session.rules.games_to_win > 1:
        text = say("first_to_matches", goal)
    else:
        text = say("first_to_games", goal)
    return Progress(text % {"goal": goal}, False)


def progress_of(session: Session, roster: Roster, now: datetime) -> Progress | None:
    goal = session.ending_value
    if session.is_closed:
        return None
    if session.ending == Ending.CLOCK:
        over = say("time_is_up")
        if session.host:
            over = say("time_is_up_at_table")
        return countdown(session.started_at + timedelta(minutes=goal), now, over)
    if session.ending == Ending.SCORE:
        return _to_a_score(session, roster)
    if session.ending == Ending.HANDS:
        left = goal - session.hands_played
        text = say("hands_left", left)
    elif session.ending == Ending.ROUND:
        left = goal - session.deals_moved
        text = say("deals_left", left)
    else:
        return None
    if left <= 0:
        return Progress(say("that_was_the_last"), True)
    return Progress(text % {"count": left}, False)
