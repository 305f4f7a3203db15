"""A phone says which player it is."""

import pytest
from django.test import Client
from django.urls import reverse

from scorekeeper.play import services
from tests.play.support import played, text_of
from tests.support.play import FIVE, SEVEN
from tests.support.scene import everything_stored
from tests.support.sessions import A, B, C, D, url_of, won

pytestmark = pytest.mark.django_db


def say(client, session, player, tab="sheet"):
    return client.get(url_of(session, f"me/?player={player}&tab={tab}", watch=True), follow=True)


@pytest.mark.parametrize("tab", ["sheet", "standings"])
def test_it_shows_my_place_my_amount_whom_i_pay_and_the_last_hand(client, tab):
    text = text_of(say(client, played(won(A, None), stake=50), D, tab))
    assert "Dario: place 2 of 5 You owe Anna €0.50 Your last hand: −1 −1 −€0.50" in text
    assert "Hand 1: Anna won alone." in text


def test_saying_it_writes_nothing_and_tells_no_other_phone(client):
    session = played(won(), stake=50)
    before = everything_stored(with_lists=False)
    say(client, session, D)
    assert everything_stored(with_lists=False) == before
    assert "Which one are you?" in text_of(Client().get(url_of(session, watch=True)))


def test_it_holds_through_a_rename_and_a_new_watch_link(client):
    session = played(won(A, C))
    say(client, session, A)
    session.players.filter(number=0).update(name="Annina")
    session = services.replace_link(session, keeper=False).session
    assert "You lead, Annina" in text_of(client.get(url_of(session, watch=True)))


def test_next_week_the_phone_is_known_by_its_name_until_it_says_otherwise(client):
    say(client, played(players=["Ștefăniță; 🐺", *FIVE[1:]]), A)
    later = played(won(B, C), players=["Zeno", "ștefăniță; 🐺", "Ugo"])
    assert "You lead, ștefăniță; 🐺" in text_of(client.get(url_of(later, watch=True)))
    assert "Which one are you?" in text_of(say(client, later, "none"))


def test_somebody_who_sat_out_is_told_so(client):
    assert "You sat out the last hand" in text_of(say(client, played(won(B, C), players=SEVEN), A))


@pytest.mark.parametrize("cookie", ["", "1-1:p99", "%%%", "x" * 3000])
def test_a_damaged_cookie_names_nobody(client, cookie):
    session = played()
    client.cookies["me"] = cookie.replace("1-1", session.storage_name)
    client.cookies["my_name"] = cookie
    assert "Which one are you?" in text_of(client.get(url_of(session, watch=True)))


def test_trying_a_player_of_the_sample_does_not_rename_the_phone(client):
    say(client, played(), D)
    client.get(client.post(reverse("sample"), {"key": "k"}).url + f"me/?player={A}")
    assert "Not Dario?" in text_of(client.get(url_of(played(), watch=True)))


@pytest.mark.parametrize(
    ("name", "said"), [("Anna", "ad Anna"), ("Adele", "a Adele"), ("Uno a Anna", "a Uno a Anna")]
)
def test_a_debt_in_italian_is_said_as_a_player_would(name, said):
    session = played(won(A, None), stake=50, players=[name, *FIVE[1:]])
    text = text_of(say(Client(headers={"Accept-Language": "it"}), session, D, "money"))
    assert f"Devi 0,50 € {said}" in text
    assert f"Dario paga {said}" in text
