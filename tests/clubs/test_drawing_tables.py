"""A night's tables, drawn among those who came."""

from datetime import date
from itertools import combinations

import pytest

from scorekeeper.clubs import limits, services
from scorekeeper.clubs.models import Draw
from scorekeeper.clubs.services.draws import drawn_tables
from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from tests.clubs.support import NAMES, Circle, enter, won
from tests.support.sessions import in_use

PEOPLE = [*NAMES, *(f"Socio {letter}" for letter in "ABCDEFGHIJKLMNOPQR")]


@pytest.fixture
def crowd(db):
    circle = Circle(stake_cents=50, rules={"tie": "defenders"})
    services.add_members(circle.club, PEOPLE)
    return circle


def ids(circle, names):
    return list(circle.club.members.filter(name__in=names).values_list("pk", flat=True))


def ticks(circle, count, **more):
    return {"member": ids(circle, PEOPLE[:count]), "variant": "chiamata", "key": "k"} | more


def draw(circle, names, **more):
    night = services.draw_tables(circle.club, ids(circle, names), **more)
    return f"{circle.url}nights/{night}/draw/"


def sessions(circle):
    return [table.session for table in drawn_tables(circle.club)]


def seating(circle):
    return [[player.name for player in each.players.all()] for each in sessions(circle)]


def latest(circle):
    return drawn_tables(circle.club)[0].draw_id


def play_a_hand(session):
    return enter(session, won(session.players.get(number=1).name))


@pytest.mark.storage
def test_everybody_who_came_gets_one_seat_however_often_the_form_is_sent(crowd, client):
    form = ticks(crowd, 21, guests="Zeno, Ugo")
    (url,) = {client.post(f"{crowd.url}draw/", form).url for _send in range(2)}
    tables = seating(crowd)
    assert [len(table) for table in tables] == [6, 6, 6, 5]
    assert sorted(name for t in tables for name in t) == sorted([*PEOPLE[:21], "Zeno", "Ugo"])
    assert crowd.roster()["Zeno"] == "guest"
    page = client.get(url).text
    assert all(f"/s/{session.keeper_link}/" in page for session in sessions(crowd))
    assert url in client.get(url.removesuffix("draw/")).text
    assert url in client.get(crowd.url).text


def test_the_tables_take_the_clubs_stake_rules_and_couples(crowd):
    services.join_households(crowd.club, crowd.id("Anna"), crowd.id("Bruno"))
    draw(crowd, PEOPLE[:5])
    (session,) = sessions(crowd)
    assert (session.title, session.stake_cents) == ("Table 1 · Il Circolo", 50)
    assert session.rule_sets[0] == crowd.club.rules
    assert len(session.households) == 1


def test_those_who_played_together_last_week_are_kept_apart(crowd):
    before = [PEOPLE[start : start + 5] for start in range(0, 25, 5)]
    for table in before:
        crowd.result(date(2020, 3, 6), **dict.fromkeys(table, 0))
    crowd.result(date(2020, 3, 13), **dict.fromkeys(PEOPLE, 0))
    draw(crowd, PEOPLE)
    met = {pair for table in before for pair in combinations(sorted(table), 2)}
    assert not met & {pair for table in seating(crowd) for pair in combinations(sorted(table), 2)}


@pytest.mark.storage
@pytest.mark.parametrize(
    ("count", "more", "message"),
    [
        (3, {"guests": "Zeno"}, "cannot be drawn for 4 people. It needs 5."),
        (13, {"variant": "pazza_siciliana"}, "It works with 12 or 15."),
        (12, {"variant": "briscola"}, "only for calling games"),
        (12, {"guests": "anna"}, "Two people are called anna"),
    ],
)
def test_a_draw_that_cannot_be_made_keeps_the_ticks_and_stores_nothing(
    crowd, client, count, more, message
):
    response = client.post(f"{crowd.url}draw/", ticks(crowd, count, **more))
    assert response.status_code == 422
    assert message in response.text
    assert response.text.count(" checked>") == count
    assert (Session.objects.count(), Draw.objects.count(), len(crowd.roster())) == (0, 0, 25)


@pytest.mark.storage
def test_all_the_tables_are_stored_or_none(crowd, monkeypatch):
    stored = []

    def fail_at_the_second(evening):
        if stored:
            raise Refused("full", "The disk is full.")
        stored.append(play.store_session(evening))
        return stored[0]

    monkeypatch.setattr(services.draws, "store_session", fail_at_the_second)
    with pytest.raises(Refused):
        draw(crowd, PEOPLE)
    assert not Session.objects.exists()


@pytest.mark.parametrize(("limit", "most"), [("DRAWN", 24), ("EVENINGS", 4)])
def test_a_draw_keeps_to_the_limits(crowd, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(Refused, match=f"at most {most}"):
        draw(crowd, PEOPLE)


def test_asking_for_a_draw_before_ticking_is_no_mistake(crowd, client):
    assert client.post(f"{crowd.url}draw/", ticks(crowd, 0)).status_code == 200


def test_too_many_for_one_table_are_led_to_the_draw(crowd, client):
    page = client.post(f"{crowd.url}start/", ticks(crowd, 12)).text
    assert "more than one table holds" in page
    assert page.count(" checked>") == 12


@pytest.mark.storage
def test_drawing_again_replaces_the_tables_once(crowd, client):
    form = ticks(crowd, 14, guests="Zeno")
    url = client.post(f"{crowd.url}draw/", form).url
    first, again = seating(crowd), {"again": latest(crowd)}
    client.post(url, again)
    second = seating(crowd)
    client.post(url, again)
    client.post(f"{crowd.url}draw/", form)
    assert first != second == seating(crowd)
    assert [table.table_number for table in drawn_tables(crowd.club)] == [1, 2, 3]
    assert (in_use().count(), crowd.club.evenings.count(), len(crowd.roster())) == (3, 3, 26)


@pytest.mark.storage
def test_undoing_removes_the_tables_and_new_guests_and_gives_the_ticks_back(crowd, client):
    url = draw(crowd, PEOPLE[:9], guests=["Zeno"])
    page = client.post(url, {"undo": latest(crowd)}, follow=True).text
    assert (in_use().count(), crowd.club.evenings.count(), len(crowd.roster())) == (0, 0, 25)
    assert page.count(" checked>") == 9
    assert "Zeno" in page


def test_a_second_draw_of_people_who_still_wait_asks_before_it_replaces_the_first(crowd, client):
    draw(crowd, PEOPLE[:10])
    first = latest(crowd)
    response = client.post(f"{crowd.url}draw/", ticks(crowd, 11))
    assert response.status_code == 409
    assert f'name="instead_of" value="{first}"' in response.text
    client.post(f"{crowd.url}draw/", ticks(crowd, 11, instead_of=first))
    assert [len(table) for table in seating(crowd)] == [6, 5]
    assert in_use().count() == 2


@pytest.mark.storage
def test_one_hand_at_one_table_keeps_the_whole_draw(crowd, client):
    url = draw(crowd, PEOPLE[:10])
    before, first = sessions(crowd), latest(crowd)
    play_a_hand(before[1])
    assert client.post(url, {"undo": first}).status_code == 409
    assert client.post(url, {"again": first}).status_code == 409
    assert client.post(f"{crowd.url}draw/", ticks(crowd, 11, instead_of=first)).status_code == 409
    assert sessions(crowd) == before
    assert "Undo the draw" not in client.get(url).text


def test_a_sheet_whose_link_was_replaced_is_neither_handed_out_nor_touched(crowd, client):
    url = draw(crowd, PEOPLE[:5])
    session = play.replace_link(sessions(crowd)[0], keeper=True).session
    assert session.keeper_link not in client.get(url).text
    client.post(url, {"undo": latest(crowd)})
    assert Session.objects.get().version == session.version


def test_latecomers_get_further_numbers_and_a_second_round_starts_at_one(crowd):
    draw(crowd, PEOPLE[:10])
    play_a_hand(sessions(crowd)[0])
    draw(crowd, PEOPLE[10:15])
    draw(crowd, PEOPLE[:10])
    assert [table.table_number for table in drawn_tables(crowd.club)] == [1, 2, 3, 1, 2]


def test_a_draw_that_is_made_again_stays_on_its_night(crowd):
    night = services.draw_tables(crowd.club, ids(crowd, PEOPLE[:10]))
    services.move_night(crowd.club, night, date(2020, 3, 6))
    services.draw_again(crowd.club, latest(crowd))
    assert {table.played_on for table in crowd.club.evenings.all()} == {date(2020, 3, 6)}


def test_a_watcher_can_neither_draw_nor_see_the_sheets_links(crowd, client):
    url = draw(crowd, PEOPLE[:10]).replace(crowd.url, crowd.watch_url)
    assert client.get(url).status_code == 403
    assert client.post(url, {"undo": latest(crowd)}).status_code == 403
    assert client.post(f"{crowd.watch_url}draw/", ticks(crowd, 10)).status_code == 403
    assert url not in client.get(url.removesuffix("draw/")).text


def test_another_clubs_keeper_can_neither_undo_the_draw_nor_seat_its_members(crowd, client):
    other = Circle()
    url = draw(crowd, PEOPLE[:10]).replace(crowd.url, other.url)
    assert "Anna" not in client.post(url, {"undo": latest(crowd)}).url
    assert client.post(f"{other.url}draw/", ticks(crowd, 10)).status_code == 422
    assert len(sessions(crowd)) == Session.objects.count() == 2
