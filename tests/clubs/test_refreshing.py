import random
from collections import Counter
from dataclasses import astuple

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.clubs import services
from scorekeeper.clubs.results import refresh, rerating
from scorekeeper.clubs.results.rating import Contest, rate
from scorekeeper.play import services as play
from tests.clubs.support import NAMES, correct, enter, lost, won
from tests.exchange.evenings import totals_of
from tests.support.sessions import fresh

pytestmark = pytest.mark.storage


def assert_rated_on(circle, *hands):
    """Each hand is its winners, its losers and its caller, by initial."""
    ids = {name[0]: circle.id(name) for name in NAMES}
    expected = rate(
        Contest(tuple(map(ids.get, winners)), tuple(map(ids.get, losers)), ids[caller])
        for winners, losers, caller in hands
    )
    assert circle.club.ratings == {
        str(key): pytest.approx(astuple(rating)) for key, rating in expected.items()
    }


def test_a_correction_reaches_the_board_and_every_later_rating(circle):
    first = circle.evening(won("Anna", "Carla"))
    circle.evening(won("Bruno"), on="2026-03-13")
    assert circle.totals()["Anna"] == 1
    assert_rated_on(circle, ("AC", "BDE", "A"), ("B", "ACDE", "B"))
    correct(first, 1, lost("Anna", "Dario"))
    assert circle.totals()["Anna"] == -3
    assert_rated_on(circle, ("BCE", "AD", "A"), ("B", "ACDE", "B"))


def test_an_old_evening_added_later_is_rated_in_its_place(circle):
    circle.evening(won("Bruno"), on="2026-03-13")
    circle.evening(won("Anna", "Carla"), on="2026-03-06")
    assert_rated_on(circle, ("AC", "BDE", "A"), ("B", "ACDE", "B"))


def test_a_deleted_session_leaves_the_board_and_the_ratings(circle):
    first = circle.evening(won("Anna", "Zeno"), players=(*NAMES[:4], "Zeno"))
    circle.evening(won("Bruno"), on="2026-03-13")
    assert circle.totals()["Anna"] == 1
    play.delete_session(first)
    assert circle.totals()["Anna"] == -1
    assert_rated_on(circle, ("B", "ACDE", "B"))
    assert circle.club.evenings.count() == 1
    assert "Zeno" not in circle.roster()


@pytest.mark.slow
def test_patched_results_equal_those_made_afresh_after_any_changes(circle):
    chance = random.Random(5)
    sessions = []
    for _step in range(50):
        if len(sessions) < 2 or chance.random() < 0.15:
            players = chance.sample(NAMES, 5)
            day, variant = (
                f"2026-03-0{chance.randint(1, 4)}",
                chance.choice(["chiamata", "rotonda"]),
            )
            sessions.append((circle.evening(players=players, on=day, variant=variant), players))
        session, players = chance.choice(sessions)
        hand = chance.choice([won, lost])(*chance.sample(players, chance.randint(1, 2)))
        if (step := chance.random()) < 0.06:
            play.delete_session(session)
            sessions.remove((session, players))
        elif step < 0.3 and session.hands.exists():
            correct(session, 1, hand)
        else:
            enter(session, hand)
        on_the_sheets = Counter()
        for session, _players in sessions:
            on_the_sheets.update(totals_of(fresh(session)))
        on_the_boards = Counter()
        for board in circle.boards():
            on_the_boards.update({row.member.name: row.points for row in board.rows})
        assert on_the_boards == on_the_sheets

    patched = circle.club.ratings
    for evening in circle.club.evenings.all():
        services.remove_evening(circle.club, evening.pk)
    assert circle.club.ratings == {}
    for session, _players in sessions:
        services.add_evening(circle.club, session)
    assert circle.club.ratings == patched != {}


def test_a_long_past_adds_no_query_to_the_board_even_after_a_new_hand(circle):
    tonight = circle.evening(won("Anna"), on="2026-12-01")

    def queries():
        circle.boards()
        enter(tonight, won("Anna"))
        with CaptureQueriesContext(connection) as captured:
            circle.boards()
        return len(captured)

    alone = queries()
    for day in range(1, 10):
        circle.evening(won("Bruno"), on=f"2026-03-0{day}")
    assert queries() == alone


def test_a_refresh_in_several_batches_gives_the_same_results(circle, monkeypatch):
    monkeypatch.setattr(refresh, "EVENINGS_AT_ONCE", 2)
    monkeypatch.setattr(rerating, "EVENINGS_AT_ONCE", 2)
    sessions = [circle.evening(won("Anna"), on=f"2026-03-0{day}") for day in range(1, 6)]
    assert circle.totals()["Anna"] == 20
    for session in sessions:
        correct(session, 1, won("Bruno"))
    assert circle.totals()["Anna"] == -5
    assert_rated_on(circle, *[("B", "ACDE", "B")] * 5)


def test_a_hand_that_lands_during_a_refresh_is_counted(circle, monkeypatch):
    session = circle.evening(won("Anna"))
    enter(session, won("Anna"))
    catch_up, late = refresh.catch_up, [won("Bruno")]

    def enter_then_catch_up(*arguments):
        if late:
            enter(session, late.pop())
        catch_up(*arguments)

    monkeypatch.setattr(refresh, "catch_up", enter_then_catch_up)
    assert circle.totals()["Anna"] == 7
