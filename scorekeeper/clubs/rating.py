"""Skill ratings from who won and lost each hand. docs/ratings.md explains the method."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from types import MappingProxyType

from openskill.models import BradleyTerryFull

AVERAGE = 25.0
_NEWCOMER_SIGMA = AVERAGE / 3
_EDGE_SIGMA = 35.0
_LUCK = 15.0
_DRIFT = 0.05


@dataclass(frozen=True)
class Contest:
    """One hand or game between two sides of member ids. In a draw the sides may be either way."""

    winners: tuple[int, ...]
    losers: tuple[int, ...]
    caller: int | None
    draw: bool = False


@dataclass(frozen=True)
class Rating:
    """Estimated skill `mu`, with standard deviation `sigma`. The default is a newcomer's."""

    mu: float = AVERAGE
    sigma: float = _NEWCOMER_SIGMA
    hands: int = 0


def rate(
    contests: Iterable[Contest], start: Mapping[int, Rating] = MappingProxyType({})
) -> dict[int, Rating]:
    """Rate members, whose ids are never negative, on contests in the order played.

    Negative keys of the result are not members: they hold the built-in edge of each kind of side.
    To continue later, pass the whole result back as `start`. A contest with an empty side, or
    with somebody in it twice, is skipped.
    """
    # The default gamma slows the fall of sigma, which suits many teams and not two.
    model = BradleyTerryFull(beta=_LUCK, tau=0.0, gamma=lambda *_: 1.0)
    skills = {key: _Skill(r.mu - AVERAGE, r.sigma**2, r.hands) for key, r in start.items()}
    # The library copies every rating it is given, so each side goes in as one: the sum that the
    # library would form itself. Sharing out the change by variance gives the same result.
    teams = [[model.rating()], [model.rating()]]
    for contest in contests:
        people = contest.winners + contest.losers
        if not contest.winners or not contest.losers or len(set(people)) < len(people):
            continue
        sides = [
            [skills.get(key) or skills.setdefault(key, _unknown(key)) for key in side]
            for side in _sides_with_edge(contest)
        ]
        for side, (team,) in zip(sides, teams, strict=True):
            lead = variance = 0.0
            for skill in side:
                skill.variance += _DRIFT**2
                lead += skill.lead
                variance += skill.variance
            team.mu, team.sigma = lead, sqrt(variance)
        rated = model.rate(teams, ranks=[1, 1] if contest.draw else None)
        for side, (before,), (after,) in zip(sides, teams, rated, strict=True):
            variance = before.sigma**2
            gain, learnt = after.mu - before.mu, 1 - after.sigma**2 / variance
            for skill in side:
                share = skill.variance / variance
                skill.lead += share * gain
                skill.variance *= 1 - share * learnt
                skill.hands += 1
    return {key: Rating(AVERAGE + s.lead, sqrt(s.variance), s.hands) for key, s in skills.items()}


@dataclass(slots=True)
class _Skill:
    """Counted from the average, so that summing a side gives nothing for its size."""

    lead: float
    variance: float
    hands: int = 0


def _unknown(key: int) -> _Skill:
    return _Skill(0.0, (_EDGE_SIGMA if key < 0 else _NEWCOMER_SIGMA) ** 2)


def _sides_with_edge(contest: Contest) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Give the calling side, or else the smaller one, a teammate who stands for its edge."""
    winners, losers = contest.winners, contest.losers
    called = contest.caller in winners or contest.caller in losers
    if not called and len(winners) == len(losers):
        return winners, losers
    if contest.caller in winners or (not called and len(winners) < len(losers)):
        return (*winners, _edge_key(called, len(winners), len(losers))), losers
    return winners, (*losers, _edge_key(called, len(losers), len(winners)))


def _edge_key(called: bool, size: int, opponents: int) -> int:
    return -(10_000 * called + 100 * size + opponents)
