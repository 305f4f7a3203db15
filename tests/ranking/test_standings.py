from decimal import Decimal

import pytest

from scorekeeper.ranking import (
    Formula,
    Night,
    Places,
    TableTallies,
    Tally,
    Tie,
    counted_nights,
    in_places,
    standings,
)


def table(family="classic", **points):
    return TableTallies(family, {who: Tally(total, hands=1) for who, total in points.items()})


def scores(formula, *nights, **options):
    return {row.who: row.score for row in standings(formula, nights, "ABC", **options).rows}


def test_those_who_are_level_get_the_higher_place():
    assert in_places({"A": 1, "B": 5, "C": 1, "D": 0}) == {"B": 1, "A": 2, "C": 2, "D": 4}


@pytest.mark.parametrize(
    ("planned", "played", "counted"),
    [(12, 3, 3), (12, 10, 10), (12, 11, 10), (12, 14, 10), (None, 5, 3), (None, 2, 1), (2, 2, 1)],
)
def test_how_many_nights_count_with_two_dropped(planned, played, counted):
    assert counted_nights(Formula(drop_worst=2, planned_nights=planned), played) == counted


def test_a_night_below_zero_is_dropped_before_a_missed_one():
    nights = Night([table(A=-5, B=5)]), Night([table(B=1, C=-1)]), Night([table(A=3, B=-3)])
    assert scores(Formula(score_share=Decimal(1), drop_worst=1), *nights)["A"] == 3


def test_over_a_night_each_family_is_placed_on_its_own():
    night = Night([table(A=2, B=-2), table("pazza", B=80, C=-80)])
    formula = Formula(place_points=(3, 1), places=Places.NIGHT)
    assert scores(formula, night) == {"A": 3, "B": 1 + 3, "C": 1}


def test_only_the_usual_familys_points_are_shared_or_break_a_tie():
    night = Night([table("pazza", A=80, B=-80), table(A=-2, B=2)])
    shared = scores(Formula(score_share=Decimal("0.5")), night, usual_family="classic")
    assert shared == {"A": -1, "B": 1}
    formula = Formula(attendance_points=1, board_ties=(Tie.POINTS,))
    assert standings(formula, [night], "AB", usual_family="classic").rows[0].who == "B"


def test_a_season_without_the_usual_family_counts_the_one_that_it_began_with():
    night = Night([table("pazza", A=80, B=-80)])
    assert scores(Formula(score_share=Decimal(1)), night, usual_family="classic")["A"] == 80


def test_a_bonus_on_a_date_without_tables_counts_and_is_no_night_to_drop():
    nights = Night([table(A=1)]), Night([], bonuses={"A": -1}), Night([table(A=1)])
    assert scores(Formula(attendance_points=5, drop_worst=1), *nights) == {"A": 4}


def test_somebody_below_the_minimum_of_hands_is_last_and_has_not_moved():
    nights = [Night([table(A=1, B=9)]), Night([table(A=1)])]
    rows = standings(Formula(score_share=Decimal(1)), nights, "AB", min_hands=2).rows
    assert [(row.who, row.place, row.movement) for row in rows] == [("A", 1, 0), ("B", None, 0)]
