"""A round's clock, and how each of its tables is getting on."""

from datetime import datetime, timedelta
from statistics import median_low
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.common.formats import hand_count, signed
from scorekeeper.common.numbers import score
from scorekeeper.play.board.progress import Progress, countdown

from ..models import Length, Stage, Tournament
from ..state import Line, Phase, RoundState, State, TableState

QUIET_FOR = timedelta(minutes=10)
HANDS_BEHIND = 3


class TableRow(NamedTuple):
    table: TableState
    status: str
    people: str
    warning: str


def _has_finished(played: RoundState, table: TableState) -> bool:
    return table.is_on_paper or (played.ending != Length.MINUTES and table.hands >= table.goal)


def clock_of(state: State, now: datetime, *, bare: bool = False) -> Progress | None:
    """For a round in play at tables. A `bare` clock gives the minutes without words."""
    if state.phase is not Phase.PLAYING or not (played := state.started[-1]).tables:
        return None
    if played.ends_at:
        return countdown(played.ends_at, now, _("Time is up"), "%(time)s" if bare else "")
    count = sum(not _has_finished(played, table) for table in played.tables)
    if not count:
        return Progress(_("Every table has finished"), True)
    text = ngettext("%(count)d table is still playing", "%(count)d tables are still playing", count)
    return Progress(text % {"count": count}, False)


def place_points(tournament: Tournament, played: RoundState, line: Line) -> str:
    """What a place at a table gives for the standings. A final's gives nothing."""
    gives_points = played.stage is Stage.ROUND
    return score(tournament.formula.points_for(line.place)) if line.place and gives_points else ""


def _warning(played: RoundState, table: TableState, usual_hands: int, now: datetime) -> str:
    if table.paper_surplus:
        return _("adds up to %(sum)s") % {"sum": signed(table.paper_surplus)}
    if not (played.started_at and played.is_in_play) or _has_finished(played, table):
        return ""
    if (quiet := now - (table.last_row_at or played.started_at)) >= QUIET_FOR:
        return _("No hand for %(time)s") % {"time": f"{quiet // timedelta(minutes=1)} min"}
    if (behind := usual_hands - table.hands) >= HANDS_BEHIND:
        text = ngettext("%(count)d hand behind", "%(count)d hands behind", behind)
        return text % {"count": behind}
    return ""


def _status(played: RoundState, table: TableState) -> str:
    if played.started_at is None:
        return str(table)
    if table.is_on_paper:
        return _("On paper")
    if played.ending != Length.MINUTES and played.is_in_play:
        return _("Hands: %(count)d of %(goal)d") % {"count": table.hands, "goal": table.goal}
    return hand_count(table.hands)


def _people(table: TableState) -> str:
    lines = table.ranking
    return " · ".join(
        f"{x.name}\N{NO-BREAK SPACE}{signed(x.tally.points)}" if x.tally else x.name for x in lines
    )


def table_rows(played: RoundState, now: datetime) -> list[TableRow]:
    usual = median_low([table.hands for table in played.tables if not table.is_on_paper] or [0])
    return [
        TableRow(table, _status(played, table), _people(table), _warning(played, table, usual, now))
        for table in played.tables
    ]
