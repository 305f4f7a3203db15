"""A table that brings its own places, as a tournament does."""

import pytest

from scorekeeper.ranking import Formula, Night, Places, TableTallies, Tally, score_night

CUP = TableTallies("calls", {1: Tally(-4), 2: Tally(9), 3: Tally(0)}, places={1: 1, 2: 2, 3: 2})


def place_points(places, *tables):
    formula = Formula(place_points=(5, 3, 1), places=places)
    scores = score_night(formula, Night(tables), "calls", ())
    return {who: score.place_points for who, score in scores.items()}


@pytest.mark.parametrize("places", Places)
def test_given_places_count_whatever_the_points(places):
    assert place_points(places, CUP) == {1: 5, 2: 3, 3: 3}


def test_the_nights_other_tables_are_placed_among_themselves():
    others = (
        TableTallies("calls", {3: Tally(2), 4: Tally(-2)}),
        TableTallies("calls", {5: Tally(1)}),
    )
    assert place_points(Places.NIGHT, CUP, *others) == {1: 5, 2: 3, 3: 8, 4: 1, 5: 3}
