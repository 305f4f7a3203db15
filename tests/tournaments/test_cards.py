"""A table's card, and hands that come after their round. test_every_route checks its rights."""

import pytest

from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.scoring import Scores
from scorekeeper.tournaments.services import rounds, tables
from tests.support.forms import text_of
from tests.tournaments.support import Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

JSON = {"Accept": "application/json"}


def hand(session, key="k" * 32, **fields):
    """As a phone's outbox sends it."""
    table = {"seats": ",".join(session.seats), "due": "p0", "rule_set": 0, "seen": 0}
    return {"action": "won", "caller": "p1", "partner": "p2", "key": key, **table, **fields}


def send(client, session, form):
    return client.post(f"/s/{session.scorer_link}/hands/?has=", form, headers=JSON)


@pytest.fixture
def closed():
    hall = Hall(5).next_round()
    hall.do(rounds.close)
    return hall


def test_one_card_opens_its_tables_sheet_in_every_round(client):
    hall = Hall(10)
    card = hall.card(2)
    assert "Nobody is drawn for this table" in text_of(client.get(card))
    hall.do(rounds.draw)
    assert " ".join(hall.seating()[1][1:]) in text_of(client.get(card))
    for _round in range(2):
        hall.next_round()
        assert client.get(card).url == f"/s/{hall.session(2).scorer_link}/"
    hall.next_round()
    assert client.get(hall.card(1)).url == f"/s/{hall.session().scorer_link}/"
    assert "Only the final is left" in text_of(client.get(card))


def test_a_cards_sheet_offers_nothing_that_it_cannot_do(client):
    hall = Hall(5).next_round()
    sheet = client.get(hall.card()).url
    pages = "".join(
        client.get(sheet + page).text for page in ("", "standings/", "share/", "rules/")
    )
    for route in ("settings/", "players/", "status/", "money/", "rules/edit/", "again/"):
        assert f'{route}"' not in pages
    assert "keeper-link" not in pages


def test_not_even_the_organiser_ends_or_deletes_one_table(client):
    session = Hall(5).next_round().session()
    for route in ("status/", "delete/", "again/", "settings/"):
        page = client.post(f"/s/{session.keeper_link}/{route}", {"action": "end"})
        assert (page.status_code, "part of a tournament" in text_of(page)) == (403, True)


def test_a_card_cannot_undo_the_organisers_change_of_seats(client):
    hall = Hall(6).next_round()
    hall.withdraw("Anna")
    session = hall.session()
    assert "the seats" not in text_of(client.get(hall.card(), follow=True))
    undo = client.post(f"/s/{session.scorer_link}/undo/", {"change": session.version}, headers=JSON)
    assert (undo.status_code, len(hall.session().seats)) == (403, 5)


def test_a_late_hand_waits_for_the_organiser_and_counts_once(client, closed):
    session, url = closed.session(round=1), closed.url(f"tables/{closed.table(round=1).pk}/")
    caller = closed.seating(1)[0][1]
    assert [send(client, session, hand(session)).status_code for _ in range(2)] == [200, 200]
    assert (closed.score_of(caller), closed.session(round=1).is_closed) == (0, True)
    assert "1 hand arrived after the round" in text_of(client.get(f"/s/{session.scorer_link}/"))
    assert "Round 1 · Table 1: 1 hand arrived late" in text_of(client.get(closed.url()))
    assert f"{caller} with" in text_of(client.get(url))
    (late,) = late_hands([session.pk])
    for _tap in range(2):
        client.post(url, {"accept": late.version})
    send(client, session, hand(session))
    assert (closed.score_of(caller), session.hands.count()) == (5, 1)
    assert "arrived late" not in text_of(client.get(closed.url()))


def test_late_hands_keep_their_order_in_whichever_they_are_accepted(client, closed):
    session = closed.session(round=1)
    for note in "abc":
        send(client, session, hand(session, note * 32, note=note))
    for late in reversed(late_hands([session.pk])):
        closed.do(tables.decide_late_hand, closed.session(round=1).pk, late.version, True)
    assert [each.note for each in session.hands.whole()] == ["a", "b", "c"]


def test_a_late_hand_that_is_left_out_stays_in_the_history(client, closed):
    session = closed.session(round=1)
    send(client, session, hand(session))
    (late,) = late_hands([session.pk])
    closed.do(tables.decide_late_hand, closed.session(round=1).pk, late.version, False)
    assert (late_hands([session.pk]), session.hands.count()) == ([], 0)
    client.post(f"/s/{session.keeper_link}/history/", {"change": late.version + 1})
    assert session.hands.count() == 1


def test_a_card_cannot_accept_its_own_late_hand_but_can_take_it_back(client, closed):
    session = closed.session(round=1)
    version = send(client, session, hand(session)).json()["version"]
    assert client.post(f"/s/{session.scorer_link}/history/", {"change": version}).status_code == 409
    send(client, session, hand(session, taken_back=1))
    assert (late_hands([session.pk]), session.hands.count()) == ([], 0)


def test_a_late_hand_that_breaks_the_rules_is_refused(client, closed):
    session = closed.session(round=1)
    assert send(client, session, hand(session, partner="p1")).status_code == 422
    with pytest.raises(Refused):
        play.add_hand(session, Scores(scores={"p0": 1, "p9": -1}))
    assert late_hands([session.pk]) == []


def test_a_contract_after_the_close_is_dropped_as_out_of_date(client, closed):
    session = closed.session(round=1)
    assert send(client, session, hand(session, action="announce")).json()["error"] == "stale"


def test_a_replaced_card_closes_its_own_tables_sheets_and_no_others(client):
    hall = Hall(10).next_round()
    old = [hall.card(1), client.get(hall.card(1)).url, hall.card(2), client.get(hall.card(2)).url]
    client.post(hall.url(f"tables/{hall.table().pk}/"), {"replace_card": "1"})
    assert [client.get(url, follow=True).status_code for url in old] == [404, 404, 200, 200]
    assert client.get(hall.card(1), follow=True).status_code == 200


@pytest.mark.parametrize("which", ["keeper", "watch"])
def test_a_replaced_link_takes_the_sheets_that_it_led_to_and_leaves_the_cards(client, which):
    hall = Hall(5).next_round()
    sheet, scorers = f"/s/{getattr(hall.session(), f'{which}_link')}/", client.get(hall.card()).url
    client.post(hall.url("share/"), {"replace": which})
    assert [client.get(url).status_code for url in (sheet, scorers)] == [404, 200]


def test_looking_at_tables_pushes_no_evening_off_the_phone(client):
    hall = Hall(5).next_round()
    client.get(f"/s/{hall.session().watch_link}/")
    assert "sessions" not in client.cookies
    client.get(hall.card(), follow=True)
    assert "In play" in text_of(client.get("/"))
    hall.do(rounds.close)
    assert "Rematch" not in text_of(client.get("/"))


def test_a_card_sends_a_hand_only_with_seats_that_the_table_has_had(client):
    hall = Hall(6).next_round()
    before = hall.session()
    hall.withdraw(hall.seating()[0][0])
    session = hall.session()
    assert send(client, session, hand(session, seats="p0,p1,p2,p3,p4")).status_code == 422
    assert send(client, session, hand(before)).status_code == 200


def test_a_late_hand_like_one_on_the_sheet_is_pointed_out_and_not_taken_by_reopening(client):
    hall = Hall(5).next_round()
    session = hall.session()
    send(client, session, hand(session, phone="one"))
    hall.do(rounds.close)
    send(client, session, hand(session, "2" * 32, phone="two"))
    send(client, session, hand(session, "3" * 32, phone="two", action="lost", note="new"))
    page = text_of(client.get(hall.url(f"tables/{hall.table(round=1).pk}/")))
    assert page.count("Hand 1 on the sheet") == 1
    hall.do(rounds.reopen)
    assert [each.note for each in session.hands.whole()] == ["", "new"]
    assert len(late_hands([session.pk])) == 1


def test_totals_from_paper_close_the_sheet_and_a_slip_in_them_is_pointed_out(client):
    hall = Hall(5).next_round()
    url = hall.url(f"tables/{hall.table().pk}/")
    typed = {f"points_{hall.id('Anna')}": "4", f"points_{hall.id('Bruno')}": "-40"}
    assert "add up to −36" in text_of(client.post(f"{url}paper/", typed, follow=True))
    hall.do(rounds.close)
    hall.do(rounds.reopen)
    assert "counts in place of this sheet" in text_of(client.get(hall.card(), follow=True))
    client.post(url, {"use_sheet": ""})
    assert not hall.session().is_closed
