from datetime import timedelta

import pytest

from scorekeeper.play import services
from scorekeeper.play.board.progress import progress_of
from scorekeeper.play.roster import Roster
from scorekeeper.play.session_data import Settings
from scorekeeper.scoring import Passed, Void
from tests.support.sessions import fresh, new_session, won

pytestmark = pytest.mark.django_db


def ending(kind, value):
    session = new_session()
    services.change_settings(session, Settings(ending=kind, ending_value=value))
    return session


def notice(session, *entries, minutes=0):
    for entry in entries:
        services.add_hand(session, entry)
    session = fresh(session)
    progress = progress_of(
        session, Roster(session), session.started_at + timedelta(minutes=minutes)
    )
    return progress.text, progress.reached


def test_the_clock_shows_the_time_left():
    session = ending("clock", 120)
    assert notice(session, minutes=54.5) == ("66 min left", False)
    assert notice(session, minutes=120)[1]


def test_passed_and_void_hands_do_not_count_and_no_hand_is_refused():
    session = ending("hands", 2)
    assert notice(session, won(), Passed(), Void()) == ("1 hand left", False)
    assert notice(session, won(), won()) == ("That was the last hand.", True)
    assert fresh(session).hands_played == 3


def test_a_target_names_who_reached_it():
    session = ending("score", 4)
    assert notice(session, won()) == ("Playing to 4", False)
    assert notice(session, won()) == ("The target of 4 is reached: Anna.", True)


def test_in_the_last_round_everybody_deals_once():
    session = new_session()
    services.add_hand(session, won())
    services.call_last_round(session)
    assert notice(session, won(), Void(), Passed(), won(), won())[0] == "Last round: 1 deal left"
    assert notice(session, won())[1]
