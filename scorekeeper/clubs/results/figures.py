"""What each member did in one evening's hands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations, product

from scorekeeper.play.models import Contract, Hand, Kind, Session
from scorekeeper.play.models.hands import PLAYED_KINDS
from scorekeeper.ranking import PlayedHand, in_places, tally_hands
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
    contests, all_played = [], []
    for hand in hands:
        all_played.append(played := _as_played(hand, members))
        for member, paid in played.payouts.items():
            figures[member].best_hand = max(figures[member].best_hand, paid)
        contest: Contest | None
        if hand.kind == Kind.CALL:
            contest = _count_call(hand, played, session.rules_at(hand.rule_set), figures)
        elif hand.kind == Kind.DEAL:
            contest = _count_deal(hand, played, members, figures)
        else:
            contest = _by_payout(played)
        if contest is not None:
            contests.append(contest)
            _count_contest(contest, figures, runs)
    for member, tally in tally_hands(all_played, {}).items():
        figures[member] = replace(figures[member], **tally._asdict())
    _count_places(session, members, figures)
    return figures, contests


def _as_played(hand: Hand, members: Mapping[str, int]) -> PlayedHand[int]:
    payouts = {members[key]: paid for key, paid in hand.payouts.items() if key in members}
    if hand.kind != Kind.CALL:
        return PlayedHand(dict(sorted(payouts.items())))
    contract, verdict = hand.contract, hand.outcome.verdict
    return PlayedHand(
        {member: payouts[member] for member in _ids(hand.seats, members) if member in payouts},
        _ids([contract.caller, *contract.partners], members),
        won=verdict == Result.WON,
        lost=verdict == Result.LOST,
    )


def _count_call(
    hand: Hand, played: PlayedHand[int], rules: Rules, figures: Mapping[int, Figures]
) -> Contest:
    contract, won = hand.contract, played.won
    caller, *partners = calling = tuple(played.calling)
    own = figures[caller]
    own.count("caller", won)
    own.count(f"band:{_band(contract, rules)}", won)
    if contract.card_rank:
        own.count(f"card:{contract.card_rank}", won)
    if not contract.partners:
        own.count("alone", won)
    if won and contract.bid:
        own.best_bid = max(own.best_bid, contract.bid)
    for member in partners:
        figures[member].count("partner", won)
    for member in played.defenders:
        figures[member].count("defender", played.lost)
    _count_together(calling, won, figures)
    winners, losers = played.winners_and_losers
    for member in winners:
        figures[member].count("cappotto", hand.outcome.was_cappotto)
    if won or played.lost:
        return Contest(winners, losers, caller)
    return Contest(calling, played.defenders, caller, draw=True)


def _band(contract: Contract, rules: Rules) -> str:
    """An exact bid falls in its ten. A band stays as wide as it was at that table."""
    if contract.carichi:
        return CARICHI
    if contract.bid_at_least:
        return f"{contract.bid_at_least}-{band_top(rules, contract.bid_at_least)}"
    low = ((contract.bid or rules.min_bid) - 1) // 10 * 10 + 1
    return f"{low}-{low + 9}"


def _count_deal(
    hand: Hand, played: PlayedHand[int], members: Mapping[str, int], figures: Mapping[int, Figures]
) -> Contest | None:
    if hand.race_after:
        return None  # the game goes on
    sides = sides_of(hand.seats)
    for side in sides:
        _count_together(_ids(side, members), hand.payouts[side[0]] > 0, figures)
    if len(sides) == 2 and not any(hand.payouts.values()):
        return Contest(_ids(sides[0], members), _ids(sides[1], members), None, draw=True)
    return _by_payout(played)


def _by_payout(played: PlayedHand[int]) -> Contest | None:
    winners, losers = played.winners_and_losers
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
