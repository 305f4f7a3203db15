from fractions import Fraction

import pytest

from scorekeeper.clubs.results.leaderboards import Order
from scorekeeper.scoring import Adjustment, Passed
from tests.clubs.support import FIVE, lost, scores, won

WITH_FABIO = ("Anna", "Bruno", "Carla", "Dario", "Fabio")


@pytest.fixture
def two_evenings(circle):
    # Anna +2+2, Bruno −1−4, Carla +1+2, Dario −1−2, Elena −1+2
    circle.evening(won("Anna", "Carla"), Passed(), lost("Bruno", "Dario", bid=75))
    # Fabio +4, the others −1
    circle.evening(won("Fabio"), players=WITH_FABIO, on="2026-03-13")
    return circle


def test_the_total_adds_evenings_and_equal_totals_share_a_rank(two_evenings):
    assert two_evenings.board() == [
        (1, "Fabio", 4),
        (2, "Anna", 3),
        (3, "Carla", 2),
        (4, "Elena", 1),
        (5, "Dario", -4),
        (6, "Bruno", -6),
    ]
    assert two_evenings.board("evenings_won", order=Order.EVENINGS_WON)[:3] == [
        (1, "Anna", 1),
        (1, "Fabio", 1),
        (None, "Bruno", 0),
    ]


def test_points_per_hand_leave_out_passed_hands(two_evenings):
    assert two_evenings.board("per_hand", order=Order.PER_HAND)[:4] == [
        (1, "Fabio", 4),
        (2, "Anna", 1),
        (3, "Carla", Fraction(2, 3)),
        (4, "Elena", Fraction(1, 2)),
    ]


def test_somebody_below_the_minimum_of_hands_is_listed_last_without_a_rank(two_evenings):
    board = two_evenings.board("hands", season=two_evenings.season(min_hands=3))
    assert board[0] == (1, "Anna", 3)
    assert board[-2:] == [(None, "Fabio", 1), (None, "Elena", 2)]


def test_sitting_out_is_not_a_hand_played(circle):
    circle.evening(won("Bruno", "Carla"), won("Carla", "Dario"), players=(*FIVE, "Fabio"))
    assert {name: hands for _, name, hands in circle.board("hands")}["Anna"] == 1


def test_somebody_who_played_no_hand_has_no_place_and_takes_none(circle):
    circle.evening(won("Bruno", "Carla"), players=(*FIVE, "Fabio"))
    points = place_points(circle, place_points=[6, 5, 4, 3])
    assert points == {"Bruno": 6, "Carla": 5, "Dario": 4, "Elena": 4, "Fabio": 4}


def test_points_of_different_families_are_never_added(circle):
    circle.evening(won("Anna", "Carla"))
    circle.evening(won("Anna", "Carla"), variant="subito_al_due")
    circle.evening(won("Anna", "Carla", bid=80), variant="pazza")
    assert {board.selection: board.rows[0].points for board in circle.boards()} == {
        "family:classic": 4,
        "family:pazza": 80,
    }
    assert circle.totals(selection="subito_al_due")["Anna"] == 2
    (shared,) = circle.boards(order=Order.EVENINGS_WON)
    assert (shared.rows[0].evenings_won, shared.rows[0].points) == (3, 0)


def test_half_past_midnight_on_1_january_in_rome_is_in_the_new_season(circle):
    circle.evening(won("Anna"), on="2027-01-01T00:30")
    assert circle.boards(season=circle.season()) == []
    new_year = circle.season("Next", "2027-01-01", "2027-12-31")
    assert circle.totals(season=new_year)["Anna"] == 4


def test_carried_over_points_count_but_win_no_evening(circle):
    circle.evening(Adjustment(amounts={"Anna": 30}))
    (line,) = circle.boards()[0].rows
    assert (line.member.name, line.points, line.evenings, line.evenings_won) == ("Anna", 30, 0, 0)


def test_a_guest_takes_a_place_at_the_table_but_none_on_the_board(circle):
    circle.evening(won("Zeno", "Anna"), players=(*FIVE[:4], "Zeno"))
    season = circle.season(place_points=[5, 4, 3, 2, 1])
    assert circle.board("score", season=season, order=Order.PLACES) == [
        (1, "Anna", 4),
        (2, "Bruno", 3),
        (2, "Carla", 3),
        (2, "Dario", 3),
    ]


def place_points(circle, **rules):
    return circle.league(circle.season(**rules))


@pytest.fixture
def three_nights(circle):
    circle.evening(scores(2, 1, 0, -1, -2), on="2026-03-06")
    circle.evening(scores(-20, 10, 20, 0, -10), on="2026-03-13", variant="pazza")
    circle.evening(scores(1, -2, -1, 0, 2, players=WITH_FABIO), players=WITH_FABIO, on="2026-03-20")
    return circle


def test_places_let_variants_share_a_board(three_nights):
    assert place_points(three_nights, place_points=[5, 4, 3, 2, 1], attendance_points=1) == {
        "Anna": 6 + 2 + 5,
        "Bruno": 5 + 5 + 2,
        "Carla": 4 + 6 + 3,
        "Dario": 3 + 4 + 4,
        "Elena": 2 + 3,
        "Fabio": 6,
    }


def test_a_missed_night_is_dropped_before_a_bad_one(three_nights):
    assert place_points(three_nights, place_points=[5, 4, 3, 2, 1], drop_worst=1) == {
        "Anna": 5 + 4,
        "Bruno": 4 + 4,
        "Carla": 3 + 5,
        "Dario": 3 + 3,
        "Elena": 1 + 2,
        "Fabio": 5,
    }


def test_the_best_night_counts_however_many_are_dropped(three_nights):
    points = place_points(three_nights, place_points=[10, 1], drop_worst=8)
    assert (points["Anna"], points["Bruno"], points["Dario"]) == (10, 1, 0)


def test_two_tables_on_one_night_give_two_places_and_one_attendance(circle):
    circle.evening(won("Anna"), on="2026-03-06T20:00")
    circle.evening(won("Anna"), players=WITH_FABIO, on="2026-03-06T22:00")
    points = place_points(circle, place_points=[5, 4], attendance_points=100)
    assert (points["Anna"], points["Bruno"], points["Fabio"]) == (110, 108, 104)


def test_a_tie_on_place_points_goes_to_hands_won_then_calls_made(circle):
    # Hands won: Carla 2, Anna 1, Bruno 1, Dario 1, Elena 0. Calls: Bruno 1, Elena 1.
    circle.evening(won("Bruno", "Carla"), lost("Elena", "Bruno"))
    season = circle.season(attendance_points=1)
    assert circle.board("score", season=season, order=Order.PLACES) == [
        (1, "Carla", 1),
        (2, "Bruno", 1),
        (3, "Anna", 1),
        (3, "Dario", 1),
        (5, "Elena", 1),
    ]
