"""The one way in which a tournament changes: lock, check, store, announce."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import Guard, digest
from scorekeeper.common.models import locked
from scorekeeper.common.rooms import announce, room_of

from ..models import Tournament, Write

Arguments = ParamSpec("Arguments")
REMEMBERED_WRITES = 1_000


class MovedOn(Refused):
    status = 409

    def __init__(self) -> None:
        message = _("The tournament has moved on meanwhile, so nothing was changed.")
        super().__init__("moved_on", message)


def earlier_write(tournament: Tournament, guard: Guard) -> Write | None:
    return tournament.writes.filter(key=digest(guard.key)).first() if guard.key else None


def write(
    act: Callable[Concatenate[Tournament, Arguments], object],
) -> Callable[Concatenate[Tournament, Guard, Arguments], Tournament]:
    """Give `act` the locked tournament, once for each key. `guard.seen` is a `stage`."""

    @wraps(act)
    def guarded(
        tournament: Tournament, guard: Guard, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Tournament:
        with locked(tournament) as tournament:
            if earlier_write(tournament, guard):
                return tournament
            if guard.seen not in (None, tournament.stage):
                raise MovedOn
            act(tournament, *args, **kwargs)
            tournament.revision += 1
            tournament.save()
            if guard.key:
                _remember(tournament, guard)
            announce(room_of(tournament))
            return tournament

    return guarded


def _remember(tournament: Tournament, guard: Guard) -> None:
    latest = None if tournament.ended_at else tournament.rounds.last()
    tournament.writes.filter(revision__lt=tournament.revision - REMEMBERED_WRITES).delete()
    tournament.writes.create(
        key=digest(guard.key),
        revision=tournament.revision,
        round_number=latest.number if latest else None,
    )
