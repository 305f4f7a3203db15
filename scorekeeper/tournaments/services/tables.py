"""A table's result where its sheet does not give it: totals from paper, and late hands."""

from collections.abc import Mapping

from scorekeeper.common.checks import check_number
from scorekeeper.common.errors import Missing
from scorekeeper.common.numbers import RESULT_POINTS
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.services.aside import late_hands, leave_out

from ..models import Seat, Table, Tournament
from .changes import write


def _started(tournament: Tournament, table_id: int) -> tuple[Table, Session]:
    table = Table.objects.filter(round__tournament=tournament, pk=table_id).first()
    if table is None or table.session is None:
        raise Missing
    return table, table.session


def check_totals(totals: Mapping[int, int] | Mapping[str, int]) -> None:
    for total in totals.values():
        check_number(total, RESULT_POINTS, "paper", least=-RESULT_POINTS)


@write
def set_paper_result(tournament: Tournament, table_id: int, totals: Mapping[int, int]) -> None:
    """By entrant. They count in place of the sheet, which counts again when there are none."""
    check_totals(totals)
    seats = list(_started(tournament, table_id)[0].seats.all())
    for seat in seats:
        seat.paper_points = totals.get(seat.entrant_id)
    Seat.objects.bulk_update(seats, ["paper_points"])


@write
def decide_late_hand(tournament: Tournament, table_id: int, version: int, accept: bool) -> None:
    _table, session = _started(tournament, table_id)
    if version in (change.version for change in late_hands([session.pk])):
        (play.restore if accept else leave_out)(session, version)
