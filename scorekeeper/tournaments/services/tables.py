"""Totals typed in from paper, late hands, and a hand that the organiser adds to any sheet."""

from collections.abc import Mapping

from django.utils import timezone

from scorekeeper.common.checks import check_number
from scorekeeper.common.errors import Missing, or_missing
from scorekeeper.common.numbers import RESULT_POINTS
from scorekeeper.common.rooms import room_of
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.services import hosting
from scorekeeper.play.services.uncounted_hands import UNCOUNTED, late_hands, leave_out
from scorekeeper.scoring import Entry

from ..models import Table, Tournament
from .changes import write


def started_table(tournament: Tournament, table_id: int) -> tuple[Table, Session]:
    table = Table.objects.filter(round__tournament=tournament, pk=table_id).first()
    if table is None or table.session is None:
        raise Missing
    return table, table.session


def check_totals(totals: Mapping[int, int] | Mapping[str, int]) -> None:
    for total in totals.values():
        check_number(total, RESULT_POINTS, "paper", least=-RESULT_POINTS)


@write
def set_paper_result(tournament: Tournament, table_id: int, totals: Mapping[int, int]) -> None:
    """Stores totals, keyed by `Line.who`, that count in place of the session. Empty clears them."""
    check_totals(totals)
    table, session = started_table(tournament, table_id)
    entrants = dict(table.seats.values_list("number", "entrant"))
    people = {
        player.key: entrants.get(player.number, -player.pk) for player in session.players.all()
    }
    table.paper = {key: totals[who] for key, who in people.items() if who in totals}
    table.save()
    # Closed, or its phone would go on entering hands that do not count.
    hosting.set_end(session, table.round.closed_at or (timezone.now() if table.paper else None))


def sheet_of(tournament: Tournament, session_id: int) -> Session:
    hosted = Session.objects.filter(host=str(room_of(tournament)), is_withdrawn=False)
    return or_missing(hosted.filter(pk=session_id).first())


@write
def decide_late_hand(tournament: Tournament, session_id: int, version: int, accept: bool) -> None:
    session = sheet_of(tournament, session_id)
    if version in (change.version for change in late_hands([session.pk])):
        (play.take_back if accept else leave_out)(session, version)


@write
def add_hand(tournament: Tournament, session_id: int, entry: Entry, note: str = "") -> None:
    """On a closed sheet it arrives as a late hand, and is accepted at once."""
    saved = play.add_hand(sheet_of(tournament, session_id), entry, note=note)
    if saved.change and saved.change.topic == UNCOUNTED.name:
        play.take_back(saved.session, saved.change.version)
