"""A made-up tournament, for trying the app."""

from collections.abc import Sequence

from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.drawing import Lots
from scorekeeper.play.services.sample import play_by_lot

from ..models import Tournament
from . import entrants, rounds
from .draws import round_in_play
from .setup import Setup, create_tournament

NAMES = (
    *("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Ivo", "Lia", "Marco", "Nadia"),
    *("Olga", "Pino", "Rita", "Sara", "Teo", "Ugo", "Vera", "Zita", "Enzo", "Bea", "Leo", "Mara"),
)


def _play_round(tournament: Tournament, hands: Sequence[int], lots: Lots) -> None:
    playing = round_in_play(rounds.advance(tournament, UNGUARDED))
    assert playing is not None
    for table, count in zip(playing.tables.all(), hands, strict=True):
        assert table.session is not None
        play_by_lot(table.session, count, lots)


def sample_tournament(title: str, time_zone: str) -> Tournament:
    """In the middle of its second round."""
    tournament = create_tournament(Setup(title, fee_cents=500, time_zone=time_zone), NAMES)
    for entrant in list(tournament.entrants.all())[:-3]:
        entrants.set_paid(tournament, UNGUARDED, entrant.pk, True)
    lots = Lots(title)
    _play_round(tournament, (12, 11, 12, 10), lots)
    _play_round(tournament, (6, 7, 6, 2), lots)
    return tournament
