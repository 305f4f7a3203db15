"""What each member did in one evening's hands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import permutations, product

from scorekeeper.play.models import Contract, Hand, Kind, Session
from scorekeeper.play.models.hands import PLAYED_KINDS
from scorekeeper.ranking import in_places
from scorekeeper.scoring import Result, Rules
from scorekeeper.scoring.payouts import band_top
from scorekeeper.scoring.seating import sides_of

from .rating import Contest

CARICHI = "carichi"
UNUSED_FIELDS = ("reasons", "out", "sharers", "played_at", "outcome__marriages")


@dataclass
class Figures:
    """`rates` holds [successes, tries] under these keys:

    "hands", "caller", "alone", "partner", "defender" and "cappotto"; "band:71-80" and "card:asso"
    for their calls; and "with:", "against:" and "ahead:", each followed by a member's id.
    """

    place: int | None = None
    points: int = 0
    hands: int = 0
    hands_won: int = 0
    calls: int = 0
    as_partner: int = 0
    best_hand: int = 0
    best_bid: int = 0
    longest_run: int = 0
    rates: dict[str, list[int]] = field(default_factory=dict)

    def count(self, key: str, success: bool) -> None:
        rate = self.rates.setdefault(key, [0, 0])
        rate[0] += success
        rate[1] += 1


def played_hands(session: Session) -> list[Hand]:
    return list(session.hands.whole().filter(kind__in=PLAYED_KINDS).defer(*UNUSED_FIELDS))


def summarise(
    session: Session, hands: Iterable[Hand], members: Mapping[str, int]
) -> tuple[dict[int, Figures], list[Contest]]:
    """Each member's figures, and the hands to rate. `members` has an id for each player's key."""
    figures = {member: Figures() for member in members.values()}
    runs = dict.fromkeys(figures, 0)
    contests = []
    for hand in hands:
        payouts = {members[key]: paid for key, paid in hand.payouts.items() if key in members}
        for member, paid in payouts.items():
            figures[member].hands += 1
            figures[member].best_hand = max(figures[member].best_hand, paid)
        contest: Contest | None
        if hand.kind == Kind.CALL:
            contest = _count_call(hand, session.rules_at(hand.rule_set), members, figures)
        elif hand.kind == Kind.DEAL:
            contest = _count_deal(hand, members, figures)
        else:
            contest = _by_payout(payouts)
        if contest is not None:
            contests.append(contest)
            _count_contest(contest, figures, runs)
    _count_places(session, members, figures)
    return figures, contests


def _count_call(
    hand: Hand, rules: Rules, members: Mapping[str, int], figures: Mapping[int, Figures]
) -> Contest:
    contract, verdict = hand.contract, hand.outcome.verdict
    won, lost = verdict == Result.WON, verdict == Result.LOST
    caller = members[contract.caller]
    partners = _ids(contract.partners, members)
    calling = (caller, *partners)
    playing = (key for key in hand.seats if key in hand.payouts)
    defenders = tuple(member for member in _ids(playing, members) if member not in calling)

    own = figures[caller]
    own.calls += 1
    own.count("caller", won)
    own.count(f"band:{_band(contract, rules)}", won)
    if contract.card_rank:
        own.count(f"card:{contract.card_rank}", won)
    if not contract.partners:
        own.count("alone", won)
    if won and contract.bid:
        own.best_bid = max(own.best_bid, contract.bid)
    for member in partners:
        figures[member].as_partner += 1
        figures[member].count("partner", won)
    for member in defenders:
        figures[member].count("defender", lost)
    _count_together(calling, won, figures)
    for member in calling if won else defenders if lost else ():
        figures[member].count("cappotto", hand.outcome.was_cappotto)
    if lost:
        return Contest(defenders, calling, caller)
    return Contest(calling, defenders, caller, draw=not won)


def _band(contract: Contract, rules: Rules) -> str:
    """An exact bid falls in its ten. A band stays as wide as it was at that table."""
    if contract.carichi:
        return CARICHI
    if contract.bid_at_least:
        return f"{contract.bid_at_least}-{band_top(rules, contract.bid_at_least)}"
    low = ((contract.bid or rules.min_bid) - 1) // 10 * 10 + 1
    return f"{low}-{low + 9}"


def _count_deal(
    hand: Hand, members: Mapping[str, int], figures: Mapping[int, Figures]
) -> Contest | None:
    if hand.race_after:
        return None  # the game goes on
    sides = sides_of(hand.seats)
    for side in sides:
        _count_together(_ids(side, members), hand.payouts[side[0]] > 0, figures)
    if len(sides) == 2 and not any(hand.payouts.values()):
        return Contest(_ids(sides[0], members), _ids(sides[1], members), None, draw=True)
    return _by_payout({members[key]: hand.payouts[key] for key in hand.seats})


def _by_payout(payouts: Mapping[int, int]) -> Contest | None:
    """Those above the mean payout have beaten those below it."""
    total, people = sum(payouts.values()), sorted(payouts)
    winners = tuple(member for member in people if payouts[member] * len(people) > total)
    losers = tuple(member for member in people if payouts[member] * len(people) < total)
    return Contest(winners, losers, None) if winners else None


def _ids(keys: Iterable[str], members: Mapping[str, int]) -> tuple[int, ...]:
    """Members for players' keys, without the dummies."""
    return tuple(members[key] for key in keys if key in members)


def _count_together(side: tuple[int, ...], won: bool, figures: Mapping[int, Figures]) -> None:
    for member, other in permutations(side, 2):
        figures[member].count(f"with:{other}", won)


def _count_contest(contest: Contest, figures: Mapping[int, Figures], runs: dict[int, int]) -> None:
    for member in contest.winners + contest.losers:
        own, won = figures[member], member in contest.winners and not contest.draw
        own.count("hands", won)
        own.hands_won += won
        runs[member] = runs[member] + 1 if won else 0
        own.longest_run = max(own.longest_run, runs[member])
    for winner, loser in product(contest.winners, contest.losers):
        figures[winner].count(f"against:{loser}", not contest.draw)
        figures[loser].count(f"against:{winner}", False)


def _count_places(
    session: Session, members: Mapping[str, int], figures: Mapping[int, Figures]
) -> None:
    totals = {key: total for key, total in session.totals.items() if key in members}
    for key, total in totals.items():
        figures[members[key]].points = total
    totals = {key: total for key, total in totals.items() if key in session.have_played}
    for key, place in in_places(totals).items():
        figures[members[key]].place = place
    for key, other in permutations(totals, 2):
        figures[members[key]].count(f"ahead:{members[other]}", totals[key] > totals[other])
