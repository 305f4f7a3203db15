from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.ranking import in_places
from scorekeeper.settling import share_pot

IN_ORDER = {who: who for who in range(1, 6)}


def test_prizes_are_whole_euros_that_add_up():
    assert share_pot(23 * 500, [50, 30, 20], IN_ORDER) == {1: 5800, 2: 3400, 3: 2300}


def test_a_pot_with_a_half_is_paid_in_halves():
    assert share_pot(23 * 250, [50, 30, 20], IN_ORDER) == {1: 2900, 2: 1700, 3: 1150}


def test_those_level_split_the_places_that_they_cover():
    places = {1: 1, 2: 2, 3: 2, 4: 2, 5: 5}
    assert share_pot(12000, [50, 30, 20], places) == {1: 6000, 2: 2000, 3: 2000, 4: 2000}


def test_shares_that_nobody_wins_stay_in_the_pot():
    assert share_pot(10000, [40, 20, 10], {7: 1, 8: 2}) == {7: 4000, 8: 2000}


@given(st.integers(0, 10**7), st.lists(st.integers(0, 3), min_size=3, max_size=8))
def test_whole_shares_give_out_exactly_the_pot(pot, merits):
    prizes = share_pot(pot, [55, 30, 15], in_places(dict(enumerate(merits))))
    assert sum(prizes.values()) == pot and min(prizes.values()) >= 0
