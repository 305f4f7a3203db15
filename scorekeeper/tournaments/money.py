"""The pot of entry fees, and the prizes that come out of it."""

from dataclasses import dataclass

from scorekeeper.settling import share_pot

from .models import Tournament
from .state import State


@dataclass(frozen=True)
class Pot:
    """In cents. `by_place` is what each place wins, and `prizes` what each winner has won."""

    fees: int
    total: int
    collected: int
    by_place: list[tuple[int, int]]
    prizes: dict[int, int]

    @property
    def outstanding(self) -> int:
        return self.total - self.collected

    @property
    def kept(self) -> int:
        return self.total - sum((self.prizes or dict(self.by_place)).values())


def _fees(state: State) -> int:
    """Everybody owes the fee, except those who withdrew without having paid."""
    return sum(person.has_paid or not person.has_withdrawn for person in state.people.values())


def prizes_of(tournament: Tournament, state: State) -> dict[int, int]:
    """Nobody has won anything until the tournament ends."""
    if tournament.fee_cents is None or not state.has_ended:
        return {}
    places = {row.who: row.place for row in state.standings if row.is_ranked}
    return share_pot(tournament.fee_cents * _fees(state), tournament.prizes, places)


def pot_of(tournament: Tournament, state: State) -> Pot | None:
    if (fee := tournament.fee_cents) is None:
        return None
    fees = _fees(state)
    total, shares = fee * fees, tournament.prizes
    by_place = share_pot(total, shares, {place: place for place in range(1, len(shares) + 1)})
    collected = fee * sum(person.has_paid for person in state.people.values())
    return Pot(fees, total, collected, [*by_place.items()], prizes_of(tournament, state))
