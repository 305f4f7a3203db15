"""The rules of groups and of a knockout, from the draw to the places, for 2 to 200 sides."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from scorekeeper.drawing import Lots, draw_groups, draw_knockout, group_count, seed_knockout
from scorekeeper.ranking import group_matches, group_table, knockout_matches, knockout_places
from scorekeeper.ranking.matches import BYE

EVERY_SIZE = range(2, 201)


def by_chance(seed):
    dice = Random(seed)
    return lambda key, one, other: dice.choice([(2, 0), (2, 1), (1, 2), (0, 2)])


def played_out(pairs, results, **options):
    return knockout_matches([[side or BYE for side in pair] for pair in pairs], results, **options)


@pytest.mark.parametrize("third_place", [False, True])
def test_a_knockout_of_any_size_keeps_its_rules(third_place):
    for count in EVERY_SIZE:
        sides = range(1, count + 1)
        pairs = draw_knockout(sides, Lots(count))
        every = played_out(pairs, by_chance(count), third_place=third_place)
        matches, has_third = [m for m in every if not m.is_bye], third_place and count > 3
        assert sorted(side for pair in pairs for side in pair if side) == list(sides)
        assert len(matches) == count - 1 + has_third
        assert all(match.round == 1 and match.winner for match in every if match.is_bye)
        losers = [match.loser for match in matches if match.key != "third"]
        assert sorted([*losers, matches[-1].winner]) == list(sides)
        places = knockout_places(every)
        expected = [1, *(2 ** ((n - 1).bit_length() - 1) + 1 for n in range(2, count + 1))]
        expected[3:4] = [4] if has_third else expected[3:4]
        assert list(places.values()) == expected
        assert [places[matches[-1].winner], places[matches[-1].loser]] == [1, 2]


def test_no_side_moves_on_before_its_match_is_decided():
    results = {"k1-1": (0, 2)}
    *_first, final = played_out([[1, 2], [3, 4]], lambda key, *_sides: results.get(key))
    assert (final.sides, final.games) == ((2, None), None)


def test_groups_of_any_size_keep_their_rules():
    for count in EVERY_SIZE:
        sides = range(1, count + 1)
        for wanted in (None, Random(count).randint(-(-count // 12), count // 2)):
            groups = draw_groups(sides, group_count(count, wanted), Lots(count))
            sizes = [len(group) for group in groups]
            assert sorted(side for group in groups for side in group) == list(sides)
            assert max(sizes) - min(sizes) <= 1 and min(sizes) >= 2
            assert (
                len(groups) == wanted if wanted else min(count, 3) <= min(sizes) <= max(sizes) <= 5
            )
            for group in groups[:2]:
                matches = group_matches(group, by_chance(count))
                assert sorted(sorted(m.sides) for m in matches) == [
                    *map(list, combinations(sorted(group), 2))
                ]
                assert max(Counter((m.round, s) for m in matches for s in m.sides).values()) == 1
                wins = [row.won for row in group_table(group, matches)]
                assert wins == sorted(wins, reverse=True) and sum(wins) == len(matches)


@pytest.mark.parametrize("qualify", [1, 2, 3, 4, 5])
def test_after_groups_the_best_placed_get_the_byes_and_no_group_meets_itself(qualify):
    for count in EVERY_SIZE:
        for wanted in {group_count(count), 2, 3} & set(range(2, count // 2 + 1)):
            groups = draw_groups(range(count), wanted, Lots(count))
            larger_first = sorted(groups, key=len, reverse=True)
            seeds = [
                (place, n)
                for place in range(qualify)
                for n, g in enumerate(larger_first)
                if place < len(g)
            ]
            pairs = seed_knockout(seeds, {seed: seed[1] for seed in seeds})
            byes = sorted(one for one, other in pairs if other is None)
            assert byes == seeds[: len(byes)]
            assert sorted(side for pair in pairs for side in pair if side) == seeds
            assert all(one[1] != other[1] for one, other in pairs if other)


def test_the_two_best_can_meet_only_in_the_final():
    seeds = range(1, 14)
    pairs = seed_knockout(seeds, {side: side for side in seeds})
    assert played_out(pairs, lambda key, a, b: (1, 0) if a < b else (0, 1))[-1].sides == (1, 2)


def test_a_draw_follows_a_latecomer_and_a_leaver_and_moves_few():
    for count in EVERY_SIZE[1:]:
        before, now = range(1, count + 1), range(2, count + 2)
        for wanted in (before[1:], now, range(1, count + 2)):
            old = draw_knockout(before, Lots(1))
            new = draw_knockout(wanted, Lots(2), old)
            assert sorted(side for pair in new for side in pair if side) == list(wanted)
            assert all(pair[0] for pair in new)
            assert len(new) != len(old) or sum(a != b for a, b in zip(old, new, strict=True)) <= 2


def order(scores, tie_order=()):
    """`scores` has the games of each pair of sides, the lower number first."""

    def results(key, one, other):
        return scores[one, other] if one < other else scores[other, one][::-1]

    sides = sorted({side for pair in scores for side in pair})
    return [
        (row.place, row.who) for row in group_table(sides, group_matches(sides, results), tie_order)
    ]


def test_the_match_between_two_level_sides_counts_before_their_games():
    scores = {(1, 2): (2, 1), (1, 3): (0, 2), (1, 4): (2, 1), (2, 3): (2, 0), (2, 4): (2, 0)}
    assert order(scores | {(3, 4): (1, 2)}) == [(1, 1), (2, 2), (3, 4), (4, 3)]


def test_three_who_beat_each_other_are_parted_by_games_won_less_lost():
    assert order({(1, 2): (2, 1), (2, 3): (2, 1), (1, 3): (0, 2)}) == [(1, 3), (2, 2), (3, 1)]


def test_then_games_won_decide():
    scores = {(1, 2): (3, 2), (2, 3): (3, 1), (1, 3): (0, 3)}
    assert order(scores) == [(1, 2), (2, 3), (3, 1)]


def test_what_remains_is_the_organisers_to_settle():
    scores = {(1, 2): (2, 1), (2, 3): (2, 1), (1, 3): (1, 2)}
    assert order(scores) == [(1, 1), (1, 2), (1, 3)]
    assert order(scores, [3]) == [(1, 3), (2, 1), (2, 2)]
