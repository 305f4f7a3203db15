"""Simulated players. Run as a module, it prints the figures of docs/reference/ratings.md."""

import math
import random
import time
from statistics import correlation, mean

import pytest

from scorekeeper.clubs.results.rating import AVERAGE, Contest, Rating, rate

# How keen each of twelve players is to call: always, often, now and then, never.
KEENNESS = [1e6] * 2 + [5] * 3 + [1] * 4 + [0] * 3
LADDER = [(step * 5 % 12 - 5.5) / 10 for step in range(12)]
LEVEL = [0.0] * 12


def simulate(seed, skills, hands, calling_side_wins):
    """A side's strength is its mean skill in log-odds, times 2.5; one call in ten is in mano."""
    rng = random.Random(seed)
    for _ in range(hands):
        table = rng.sample(range(len(skills)), 5)
        (caller,) = rng.choices(table, [KEENNESS[who] for who in table])
        table.remove(caller)
        alone = rng.random() < 0.1
        calling = (caller,) if alone else (caller, table.pop(rng.randrange(4)))
        lead = 2.5 * (mean(skills[who] for who in calling) - mean(skills[who] for who in table))
        odds = calling_side_wins / (1 - calling_side_wins) * math.exp(lead - alone)
        if rng.random() < odds / (1 + odds):
            yield Contest(calling, tuple(table), caller)
        else:
            yield Contest(tuple(table), calling, caller)


def rank_correlation(seed, hands, calling_side_wins):
    ratings = rate(simulate(seed, LADDER, hands, calling_side_wins))
    estimates = [ratings[who].mu for who in range(12)]
    return correlation(*([sorted(xs).index(x) for x in xs] for xs in (LADDER, estimates)))


def level_players(seed, hands, calling_side_wins):
    """The always-callers' lead over the never-callers, and everyone's distance from the mean."""
    ratings = rate(simulate(seed, LEVEL, hands, calling_side_wins))
    players = [ratings[who] for who in range(12)]
    middle = mean(each.mu for each in players)
    scores = [(each.mu - middle) / each.sigma for each in players]
    return mean(scores[:2]) - mean(scores[-3:]), scores


@pytest.mark.parametrize("calling_side_wins", [0.5, 0.7])
def test_the_order_of_known_skills_is_recovered(calling_side_wins):
    assert rank_correlation(1, 3000, calling_side_wins) > 0.9


@pytest.mark.parametrize("calling_side_wins", [0.3, 0.5, 0.7])
def test_equal_players_end_level_however_often_they_call(calling_side_wins):
    clubs = [level_players(seed, 1000, calling_side_wins) for seed in range(5)]
    assert abs(mean(lead for lead, _ in clubs)) < 1
    assert mean(abs(score) < 2 for _, scores in clubs for score in scores) >= 0.9


def test_continuing_gives_the_same_as_starting_over():
    contests = list(simulate(2, LADDER, 200, 0.7))
    whole, continued = rate(contests), rate(contests[150:], rate(contests[:150]))
    assert whole.keys() == continued.keys()
    for key, rating in whole.items():
        assert vars(continued[key]) == pytest.approx(vars(rating))


@pytest.mark.parametrize(("size", "opponents"), [(2, 3), (1, 4), (1, 2), (2, 2)])
def test_a_first_win_is_worth_what_a_first_loss_costs_on_any_side(size, opponents):
    side, others = tuple(range(size)), tuple(range(10, 10 + opponents))
    won, lost = rate([Contest(side, others, 0)])[0], rate([Contest(others, side, 0)])[0]
    assert won.mu - AVERAGE == pytest.approx(AVERAGE - lost.mu)
    assert won.mu > AVERAGE
    assert won.sigma < Rating().sigma
    assert won.hands == 1


def test_winning_one_game_in_three_against_two_is_average():
    games = [Contest((0,), (1, 2), None), *[Contest((1, 2), (0,), None)] * 2]
    turned = [
        Contest(*(tuple((who + turn) % 3 for who in s) for s in (g.winners, g.losers)), None)
        for turn in range(3)
        for g in games
    ]
    ratings = rate(turned * 30 + games * 30)
    assert abs(ratings[0].mu - ratings[1].mu) < ratings[0].sigma / 2


def test_a_draw_brings_the_sides_closer_whichever_is_named_first():
    start = {1: Rating(35, 4), 2: Rating(20, 4)}
    drawn = rate([Contest((1,), (2,), None, draw=True)], start)
    assert 20 < drawn[2].mu < drawn[1].mu < 35
    assert rate([Contest((2,), (1,), None, draw=True)], start) == drawn


def test_a_contest_without_two_separate_sides_is_skipped():
    assert rate([Contest((1,), (), 1), Contest((1, 2), (2, 3), 1)]) == {}


if __name__ == "__main__":
    for hands in (300, 1000, 3000):
        found = [rank_correlation(seed, hands, 0.7) for seed in range(100, 150)]
        print(f"{hands} hands: rank correlation {mean(found):.2f}, lowest {min(found):.2f}")
    for share in (0.3, 0.5, 0.7):
        clubs = [level_players(seed, 1000, share) for seed in range(100, 150)]
        within = mean(abs(score) < 2 for _, scores in clubs for score in scores)
        lead = mean(lead for lead, _ in clubs)
        print(f"calls won {share:.0%}: lead {lead:+.2f} sigma, {within:.0%} within 2 sigma")
    many = list(simulate(0, LADDER, 100_000, 0.7))
    began = time.process_time()
    rate(many)
    print(f"100,000 contests: {time.process_time() - began:.1f} s of CPU")
