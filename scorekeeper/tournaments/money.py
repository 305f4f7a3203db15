"""The pot of entry fees, and the prizes that come out of it."""

from collections import Counter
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
    """Everybody owes the fee, except those who withdrew unpaid and have no place."""
    ranked = {row.who for row in state.standings if row.is_ranked}
    return sum(p.has_paid or not p.has_withdrawn or p.id in ranked for p in state.people.values())


def _shares(tournament: Tournament) -> list[int]:
    return [0 if isinstance(prize, str) else prize for prize in tournament.prizes]


def _places(state: State) -> dict[int, int]:
    """Nobody has won anything until the tournament ends."""
    return {row.who: row.place for row in state.standings if row.is_ranked and state.has_ended}


def prizes_of(tournament: Tournament, state: State) -> dict[int, int]:
    if tournament.fee_cents is None or not state.has_ended:
        return {}
    return share_pot(tournament.fee_cents * _fees(state), _shares(tournament), _places(state))


def prizes_in_kind(tournament: Tournament, state: State) -> dict[int, tuple[list[str], int]]:
    """For each winner: the prizes of the places that they cover, and how many share those."""
    places = _places(state)
    level = Counter(places.values())
    covered = {p: tournament.prizes[p - 1 : p - 1 + count] for p, count in level.items()}
    texts = {p: [each for each in prizes if isinstance(each, str)] for p, prizes in covered.items()}
    return {who: (texts[place], level[place]) for who, place in places.items() if texts[place]}


def pot_of(tournament: Tournament, state: State) -> Pot | None:
    if (fee := tournament.fee_cents) is None:
        return None
    fees = _fees(state)
    total, shares = fee * fees, _shares(tournament)
    by_place = share_pot(total, shares, {place: place for place in range(1, len(shares) + 1)})
    collected = fee * sum(person.has_paid for person in state.people.values())
    return Pot(fees, total, collected, [*by_place.items()], prizes_of(tournament, state))
