import pytest

from scorekeeper.play import services
from scorekeeper.play.roster import Roster
from tests.support.forms import fields_of, text_of
from tests.support.play import FIVE, SEVEN
from tests.support.sessions import A, B, fresh, hands_of, new_session, totals_of, url_of, won

pytestmark = pytest.mark.django_db


def press(client, session, action, page=None, **fields):
    url = url_of(session, "players/")
    form = fields_of(page or client.get(url), "seat_key")
    return client.post(url, form | fields | {"action": action})


def seated(session):
    session = fresh(session)
    return Roster(session).listed(session.seats)


@pytest.mark.parametrize(
    ("action", "fields", "seats"),
    [
        (
            "add",
            {"arrival": "Fabio", "place": "after:0"},
            "Anna, Fabio, Bruno, Carla, Dario, Elena",
        ),
        ("add", {"arrival": "Fabio", "place": "instead:1"}, "Anna, Fabio, Carla, Dario, Elena"),
        ("leave:2", {}, "Anna, Bruno, Dario, Elena"),
        ("up:4", {}, "Anna, Bruno, Carla, Elena, Dario"),
        ("done", {"seat_name": ["Bruno", "Anna", *FIVE[2:]]}, "Bruno, Anna, Carla, Dario, Elena"),
    ],
)
def test_the_table_changes_and_past_hands_do_not(client, action, fields, seats):
    session = new_session()
    services.add_hand(session, won())
    assert press(client, session, action, **fields).status_code == 303
    assert seated(session) == seats
    assert list(hands_of(session)[0].payouts.values()) == [2, -1, 1, -1, -1]


def test_somebody_who_comes_back_has_their_old_total(client):
    session = new_session()
    services.add_hand(session, won())
    press(client, session, "leave:0")
    press(client, session, "add", arrival="anna")
    assert (seated(session)[-4:], totals_of(session)) == ("Anna", [2, -1, 1, -1, -1])


def test_the_keeper_can_say_who_deals(client):
    session = new_session()
    assert fresh(session).dealer == A
    press(client, session, "deal:1")
    assert fresh(session).dealer == B


def test_two_can_leave_a_game_that_five_cannot_play(client):
    session = new_session(SEVEN[:6], "briscola")
    page = press(client, session, "leave:5")
    assert "Not saved yet. Briscola takes 2, 3, 4, 6 people, not 5." in text_of(page)
    press(client, session, "leave:0", page)
    assert seated(session) == "Bruno, Carla, Dario, Elena"
