"""Hands for a sheet that was withdrawn, or that was followed by a rematch."""

import pytest
from django.test import Client

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.services.draws import drawn_tables
from scorekeeper.play import services
from scorekeeper.play.models import Hand, Session
from scorekeeper.tournaments.services import rounds
from tests.clubs.support import FIVE, Circle
from tests.play.support import played, text_of
from tests.support.keeping import Keeper
from tests.support.sessions import fresh, url_of, won
from tests.tournaments.support import Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def rematch_of(session):
    Client().post(url_of(session, "again/"))
    return fresh(session).rematch


def answer(keeper, where):
    (url,) = keeper.questions()
    keeper.answer(url, lambda choices: choices[choices.index(where)])
    assert not keeper.questions()


def draw(circle):
    clubs.draw_tables(circle.club, [circle.id(name) for name in FIVE])
    return drawn_tables(circle.club).first()


@pytest.mark.parametrize("sent_before_the_start", [False, True])
def test_a_phone_and_its_hands_follow_a_start_that_was_undone_and_made_again(sent_before_the_start):
    hall = Hall().next_round()
    keeper = Keeper(hall.card())
    hall.do(rounds.undo_start)
    assert "has undone the start" in text_of(keeper.client.get(keeper.url))
    notes = [keeper.enter().note, keeper.enter(action="lost").note]
    if sent_before_the_start:
        keeper.send()
    hall.do(rounds.start)
    keeper.send()
    assert [hand.note for hand in hall.session().hands.order_by("position")] == notes
    assert keeper.client.get(keeper.url).url == f"/s/{hall.session().scorer_link}/"
    assert Hand.objects.count() == 2


def test_undo_of_a_hand_that_was_moved_takes_it_off_its_new_sheet():
    hall = Hall().next_round()
    keeper = Keeper(hall.card())
    hall.do(rounds.undo_start)
    hall.do(rounds.start)
    keeper.post(hand := keeper.enter())
    assert hall.session().row_count == 1
    keeper.post(hand, taken_back=1)
    assert hall.session().row_count == 0


def test_a_hand_that_another_phone_may_have_entered_is_not_moved_without_asking():
    hall = Hall().next_round()
    slow = Keeper(hall.card())
    hall.do(rounds.undo_start)
    hall.do(rounds.start)
    for keeper in (Keeper(hall.card()), slow):
        keeper.enter()
        keeper.send()
    assert hall.session().row_count == 1
    assert "already has one like it" in text_of(slow.client.get(slow.url))
    assert "hands arrived late" in text_of(Client().get(hall.url("tables/")))
    answer(slow, "there")
    assert hall.session().row_count == 2


def test_a_redraw_takes_the_hand_to_the_same_people_in_their_new_seats():
    table = draw(circle := Circle())
    keeper = Keeper(url_of(table.session))
    winners = [player.name for player in table.session.players.all()][:2]
    clubs.draw_again(circle.club, table.draw_id)
    keeper.enter()
    keeper.send()
    assert [circle.totals()[name] for name in winners] == [2, 1]
    assert circle.club.evenings.count() == 1


def test_a_table_that_played_although_its_draw_was_undone_returns_to_the_club():
    table = draw(circle := Circle())
    keeper = Keeper(url_of(table.session))
    clubs.undo_draw(circle.club, table.draw_id)
    keeper.enter()
    keeper.send()
    assert not circle.club.evenings.exists()
    answer(keeper, "here")
    assert sorted(circle.totals().values()) == [-1, -1, -1, 1, 2]
    assert fresh(table.session).ended_at is None


def test_a_hand_does_not_move_by_itself_into_an_evening_that_has_ended():
    table = draw(circle := Circle())
    keeper = Keeper(url_of(table.session))
    keeper.enter(age_ms=60_000)
    clubs.draw_again(circle.club, table.draw_id)
    latest = rematch_of(fresh(table.session).successor)
    keeper.send()
    assert not Hand.objects.exists()
    assert "(already ended)" in text_of(keeper.client.get(keeper.url))
    answer(keeper, "latest")
    assert Hand.objects.get().session == latest


def test_a_successors_replaced_link_is_not_handed_on():
    table = draw(circle := Circle())
    keeper = Keeper(url_of(table.session))
    clubs.draw_again(circle.club, table.draw_id)
    new = services.replace_link(fresh(table.session).successor, keeper=True).session
    keeper.enter()
    keeper.send()
    assert new.keeper_link not in keeper.client.get(keeper.url, follow=True).text
    assert fresh(new).row_count == 0


@pytest.mark.parametrize(
    ("where", "rows"), [("here", (2, 1)), ("there", (1, 2)), ("nowhere", (1, 1))]
)
def test_a_keeper_who_missed_the_rematch_is_asked_and_the_paid_evening_stays_ended(where, rows):
    first = played(won(), stake=50)
    offline = Keeper(url_of(first))
    second = rematch_of(first)
    for keeper in (Keeper(url_of(second)), offline):
        keeper.enter()
        keeper.send()
    assert (fresh(first).row_count, fresh(second).row_count) == (1, 1)
    assert "Where do these hands belong?" in text_of(offline.client.get(offline.url))
    answer(offline, where)
    assert (fresh(first).row_count, fresh(second).row_count) == rows
    assert fresh(first).ended_at


def test_an_unplayed_rematch_gives_way_to_reopen_and_its_watchers_come_back(client):
    first = played(won(), ended=True)
    client.get(url_of(first, watch=True))
    second = rematch_of(first)
    client.get(url_of(second, watch=True))
    services.reopen_session(first)
    assert client.get(url_of(first, "next/", watch=True)).url == url_of(first, watch=True)
    assert client.get(url_of(second, watch=True)).url == url_of(first, watch=True)
    stranger = Client().get(url_of(second), follow=True).text
    assert first.keeper_link not in stranger and first.watch_link not in stranger
    assert rematch_of(first) not in (None, second)
    assert Session.objects.count() == 3


def test_the_api_says_that_a_withdrawn_sheet_has_only_accepted_a_hand(client):
    second = rematch_of(first := played(won(), ended=True))
    services.reopen_session(first)
    headers = {"Authorization": f"Bearer {second.keeper_link}"}
    sent = client.post(
        "/api/v1/session/hands", {"passed": True}, "application/json", headers=headers
    )
    assert sent.status_code == 202
