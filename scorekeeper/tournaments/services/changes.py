"""The one way in which a tournament changes: lock, check, store, announce."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.utils.translation import gettext_lazy

from scorekeeper.common.errors import Stale
from scorekeeper.common.idempotency import Guard, keep_receipt, write_once
from scorekeeper.common.models import Receipt, locked
from scorekeeper.common.rooms import announce, room_of

from ..models import Tournament
from .calling import following_matches

Arguments = ParamSpec("Arguments")


class MovedOn(Stale):
    code = "moved_on"
    text = gettext_lazy("The tournament has moved on meanwhile, so nothing was changed.")


def write(
    act: Callable[Concatenate[Tournament, Arguments], object],
) -> Callable[Concatenate[Tournament, Guard, Arguments], Tournament]:
    """Makes `act` a guarded write, which takes a `Guard` after the tournament."""

    @wraps(act)
    def guarded(
        tournament: Tournament, guard: Guard, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Tournament:
        def carry_out(tournament: Tournament) -> Receipt:
            if guard.seen is not None and guard.seen < tournament.rounds_version:
                raise MovedOn
            rounds_version = tournament.rounds_version
            with following_matches(tournament):
                act(tournament, *args, **kwargs)
            tournament.revision += 1
            if tournament.rounds_version != rounds_version:
                tournament.rounds_version = tournament.version
            tournament.save()
            announce(room_of(tournament))
            latest = None if tournament.ended_at else tournament.rounds.last()
            return keep_receipt(tournament, guard, latest.number if latest else None)

        return write_once(locked(tournament), guard, carry_out)[0]

    return guarded
