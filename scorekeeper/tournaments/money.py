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


def pot_of(tournament: Tournament, state: State) -> Pot | None:
    """Everybody owes the fee, except those who withdrew without having paid."""
    if (fee := tournament.fee_cents) is None:
        return None
    people = state.people.values()
    fees = sum(person.has_paid or not person.has_withdrawn for person in people)
    total, shares = fee * fees, tournament.prizes
    by_place = share_pot(total, shares, {place: place for place in range(1, len(shares) + 1)})
    places = {row.who: row.place for row in state.standings if row.is_ranked}
    prizes = share_pot(total, shares, places) if state.has_ended else {}
    return Pot(fees, total, fee * sum(p.has_paid for p in people), [*by_place.items()], prizes)
