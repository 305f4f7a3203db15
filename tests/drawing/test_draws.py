from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.drawing import Lots, NoTables, TableSize, amend, draw

FIVES = TableSize(in_hand=5, most=9)


def rounds_for(people, count, seed=1):
    rounds = []
    for number in range(count):
        rounds.append(draw(range(people), FIVES, f"{seed}:{number}", rounds))
    return rounds


def meetings(rounds):
    tables = (table for tables in rounds for table in tables)
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(
    ("people", "sizes"), [(23, [6, 6, 6, 5]), (13, [7, 6]), (9, [9]), (5, [5]), (200, [5] * 40)]
)
def test_there_are_as_many_tables_as_can_play(people, sizes):
    assert FIVES.tables_for(people) == sizes


@pytest.mark.parametrize(
    ("size", "people", "more", "fewer"),
    [
        (FIVES, 4, 1, None),
        (FIVES, 0, 5, None),
        (TableSize(5, 6), 8, 2, 2),
        (TableSize(6, 9), 11, 1, 2),
    ],
)
def test_a_number_that_cannot_be_seated_names_the_nearest_that_can(size, people, more, fewer):
    with pytest.raises(NoTables) as refusal:
        draw(range(people), size, 1)
    assert (refusal.value.more, refusal.value.fewer) == (more, fewer)


@pytest.mark.parametrize(("people", "count"), [(25, 3), (30, 3), (50, 5), (200, 6)])
@pytest.mark.parametrize("seed", range(5))
def test_no_pair_meets_twice(people, count, seed):
    assert max(meetings(rounds_for(people, count, seed)).values()) == 1


def test_where_pairs_must_meet_again_they_are_as_few_as_can_be():
    first, second = rounds_for(23, 2)
    # Each old table spreads over four new ones: six people leave two pairs, and five leave one.
    assert len(meetings([second]).keys() & meetings([first]).keys()) == 3 * 2 + 1


def test_the_larger_tables_go_round_in_turn():
    rounds = rounds_for(101, 4)
    turns = Counter(who for tables in rounds for who in max(tables, key=len))
    assert (len(turns), max(turns.values())) == (4 * 6, 1)


def test_a_seed_gives_the_same_tables_on_every_machine():
    tables = [[4, 1, 3, 0, 8], [5, 2, 7, 6, 9]]
    assert draw(range(10), FIVES, "seed") == tables
    assert draw(range(10), FIVES, "another") != tables


def test_everybody_gets_to_deal_first():
    assert {draw(range(5), FIVES, seed)[0][0] for seed in range(40)} == set(range(5))


def test_lots_favour_nobody():
    lots = Lots(1)
    firsts = Counter(lots.shuffled("abc")[0] + lots.pick("xy") for _ in range(6000))
    assert len(firsts) == 6 and all(900 < count < 1100 for count in firsts.values())


def test_a_latecomer_moves_nobody():
    tables = draw(range(22), FIVES, 1)
    amended = amend(tables, range(23), FIVES, 1)
    assert [[who for who in table if who != 22] for table in amended] == tables


def test_somebody_leaving_a_small_table_moves_one_person():
    tables = draw(range(23), FIVES, 1)
    people = [who for who in range(23) if who != tables[-1][0]]
    amended = amend(tables, people, FIVES, 1)
    assert sum(len(set(new) - set(old)) for old, new in zip(tables, amended, strict=True)) == 1


@settings(max_examples=40)
@given(st.integers(5, 40), st.sets(st.integers(0, 45), min_size=5), st.integers(0, 99))
def test_an_amended_round_seats_everybody_once_at_even_tables(before, people, seed):
    amended = amend(draw(range(before), FIVES, seed), sorted(people), FIVES, seed)
    assert sorted(who for table in amended for who in table) == sorted(people)
    assert sorted(map(len, amended), reverse=True) == FIVES.tables_for(len(people))


@pytest.mark.parametrize("seed", range(4))
def test_of_31_in_three_rounds_nobody_is_always_at_the_table_of_six(seed):
    turns = Counter(who for tables in rounds_for(31, 3, seed) for who in max(tables, key=len))
    assert max(turns.values()) == 2
