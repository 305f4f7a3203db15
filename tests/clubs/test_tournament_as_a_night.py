"""A tournament that counts as a night of a club."""

import json
from datetime import date

import pytest

from scorekeeper.clubs import services
from scorekeeper.clubs.club_file.reading import read_club
from scorekeeper.clubs.club_file.storing import store_club
from scorekeeper.clubs.club_file.writing import club_json
from scorekeeper.clubs.models import Kind
from scorekeeper.clubs.results.profile import Rate
from scorekeeper.common.errors import Refused
from scorekeeper.play.models import Session
from scorekeeper.site.trash import purge
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services import entrants, rounds, tables
from scorekeeper.tournaments.services.setup import set_deleted
from tests.clubs.support import FIVE, Circle
from tests.tournaments.support import Cup, Hall

ROUND = {"Anna": 20, "Bruno": 10, "Carla": 0, "Dario": -5, "Elena": -10, "Zeno": -15}
FINAL = {"Anna": -1, "Bruno": -2, "Carla": 5, "Dario": 1, "Elena": -3}
RESULT = [(1, "Carla", 5), (2, "Dario", -4), (3, "Anna", 19), (4, "Bruno", 8), (5, "Elena", -13)]
RESULT += [(6, "Zeno", -15)]


@pytest.fixture
def hall(db):
    """Carla wins the final, Anna scores most, Zeno is no member and Ugo never plays."""
    hall = Hall([*FIVE, "Zeno", "Ugo"], title="Coppa", planned_rounds=1)
    hall.withdraw("Ugo")
    on_paper = {hall.id(name): points for name, points in ROUND.items()}
    hall.next_round().do(tables.set_paper_result, hall.table().pk, on_paper)
    hall.next_round().score(1, *(FINAL[name] for name in hall.seating()[0]))
    return hall.next_round()


def result(circle):
    seats = circle.club.evenings.get().seats.order_by("place")
    return [(seat.place, seat.member.name, seat.points) for seat in seats]


def add(circle, hall):
    return services.add_tournament(circle.club, hall.tournament)


def league(circle, **formula):
    return circle.league(circle.season(ends="2999-01-01", place_points=[9, 6, 4, 2], **formula))


def let_elena_win_the_final(hall):
    hand = hall.score(1, *(40 if name == "Elena" else -10 for name in hall.seating()[0]))
    hall.do(tables.decide_late_hand, hall.session().pk, hand.version, True)


def test_a_group_that_only_settles_at_the_end_cannot_be_chosen(circle, hall, client):
    group = Circle(services.create_club(services.Defaults("Levanto", kind=Kind.GROUP), FIVE))
    for url in (f"{group.url}tab/", circle.url):
        client.get(url)
    page = client.get(hall.url("club/")).text
    assert "Il Circolo" in page and "Levanto" not in page
    assert client.post(hall.url("club/"), {"club": group.url, "confirm": ""}).status_code == 422


@pytest.mark.storage
def test_the_standings_become_one_result_however_often_they_are_added(circle, hall, client):
    form = {"club": f"http://testserver{circle.url}", "confirm": "", f"e{hall.id('Zeno')}": "guest"}
    (url,) = {client.post(hall.url("club/"), form).url for _send in range(2)}
    add(circle, hall)
    assert result(circle) == RESULT
    assert (circle.roster()["Zeno"], len(circle.roster())) == ("guest", 8)
    assert "Coppa" in client.get(url).text
    assert url in client.get(hall.url("club/")).text


@pytest.mark.parametrize("places", ["table", "night"])
def test_a_league_gives_its_place_points_by_the_standings(circle, hall, places):
    add(circle, hall)
    expected = {"Carla": 9, "Dario": 6, "Anna": 4, "Bruno": 2, "Elena": 0}
    assert league(circle, places=places) == expected
    assert circle.totals()["Anna"] == 19
    assert circle.profile("Carla").rate(f"ahead:{circle.id('Anna')}") == Rate(1, 1)


@pytest.mark.storage
def test_it_follows_corrections_and_outlives_the_tournament(circle, hall):
    add(circle, hall)
    before = circle.club.version
    let_elena_win_the_final(hall)
    assert result(circle)[0] == (1, "Elena", 27)
    assert circle.club.version == circle.club.version > before
    corrected = result(circle)
    set_deleted(hall.tournament, True)
    purge(Tournament.with_deleted.get())
    assert result(circle) == corrected


def test_a_reopened_tournament_counts_as_it_was_until_it_ends_again(circle, hall):
    add(circle, hall)
    hall.do(rounds.reopen)
    let_elena_win_the_final(hall)
    assert result(circle) == RESULT
    hall.next_round()
    assert result(circle)[0] == (1, "Elena", 27)


@pytest.mark.storage
def test_who_is_who_can_be_corrected_and_holds_through_later_changes(circle, hall, client):
    evening = add(circle, hall)
    form = dict(evening.seats.values_list("player", "member"))
    form[f"e{hall.id('Zeno')}"] = circle.id("Fabio")
    client.post(f"{circle.url}evenings/{evening.pk}/", form)
    hall.do(entrants.rename, hall.id("Zeno"), "Zenone")
    assert result(circle)[-1] == (6, "Fabio", -15)
    assert len(circle.roster()) == 7


def test_two_entrants_cannot_be_one_member(circle, hall, client):
    form = {f"e{hall.id(name)}": circle.id("Anna") for name in ("Anna", "Zeno")}
    response = client.post(hall.url("club/"), form | {"club": circle.url, "confirm": ""})
    assert "cannot take two seats" in response.text
    assert not circle.club.evenings.exists()


@pytest.mark.storage
def test_it_can_be_moved_and_taken_out_but_not_typed_over(circle, hall, client):
    evening = add(circle, hall)
    assert client.get(f"{circle.url}results/{evening.pk}/").status_code == 422
    move = dict.fromkeys(("night", "confirmed"), "2020-03-06")
    client.post(f"{circle.url}evenings/{evening.pk}/", move)
    let_elena_win_the_final(hall)
    assert circle.club.evenings.get().played_on == date(2020, 3, 6)
    client.post(f"{circle.url}evenings/{evening.pk}/remove/")
    assert (circle.club.evenings.count(), len(circle.roster())) == (0, 7)
    assert add(circle, hall).seats.count() == 6


@pytest.mark.storage
def test_it_survives_the_club_file_and_is_not_counted_twice_there(circle, hall):
    add(circle, hall)
    copy = Circle(store_club(read_club(json.loads(club_json(circle.club)))))
    assert club_json(copy.club) == club_json(circle.club)
    assert league(copy) == league(circle)
    add(copy, hall)
    let_elena_win_the_final(hall)
    assert result(copy) == result(circle) != RESULT


@pytest.mark.parametrize(
    "evening",
    [
        {"results": {"Anna": 1, "Bruno": 2}, "tournament": {"places": {"Anna": 1}}},
        {"results": {"Anna": 1}, "tournament": {"places": {"Anna": 0}}},
        {"results": {"Anna": 1}, "tournament": {"places": {"Anna": 1}, "title": "x" * 500}},
        {"session": {}, "tournament": {"places": {}}},
    ],
)
def test_a_faulty_tournament_in_a_file_is_refused_by_its_place(evening):
    document = {"club_format": 1, "name": "Bar", "evenings": [evening | {"night": "2026-03-06"}]}
    with pytest.raises(Refused, match=r"evenings\.1: tournament"):
        read_club(document)


@pytest.mark.parametrize(("has_ended", "why"), [(False, "once it has ended"), (True, "Nobody has")])
def test_only_an_ended_tournament_with_places_can_count(circle, client, has_ended, why):
    hall = Hall(5).next_round()
    if has_ended:
        hall.do(rounds.end)
    assert why in client.post(hall.url("club/"), {"club": circle.url, "confirm": ""}).text
    with pytest.raises(Refused, match=why):
        add(circle, hall)


def test_it_takes_both_keepers_links(circle, hall, client):
    form = {"club": circle.url, "confirm": ""}
    assert client.post(hall.url("club/", keeper=False), form).status_code == 403
    assert client.post(hall.url("club/"), form | {"club": circle.watch_url}).status_code == 422
    assert not circle.club.evenings.exists()
    assert "club/" in client.get(hall.url()).text
    assert "club/" not in client.get(hall.url(keeper=False)).text


def test_neither_side_reveals_the_others_links(circle, hall, client):
    evening = add(circle, hall)
    assert "Il Circolo" not in client.get(hall.url("club/")).text
    linked = [hall.tournament, *Session.objects.all()]
    links = [link for each in linked for link in (each.keeper_link, each.watch_link)]
    for page in ("", f"evenings/{evening.pk}/", f"nights/{evening.played_on}/", "export/"):
        text = client.get(circle.url + page).text
        assert not any(link in text for link in links)


def test_an_imported_copy_of_a_counted_tournament_is_asked_about(circle, hall, client):
    add(circle, hall)
    copy = Hall.of(store_tournament(read_tournament(json.loads(tournament_json(hall.tournament)))))
    form = {"club": circle.club.keeper_link, "confirm": ""}
    assert "A copy of this tournament counts on" in client.post(copy.url("club/"), form).text
    assert circle.club.evenings.count() == 1
    client.post(copy.url("club/"), form | {"twice": "on"})
    assert circle.club.evenings.count() == 2


def test_the_players_of_a_pair_share_its_place(circle):
    add(circle, Cup(2).next_round().play_stage().next_round())
    assert sorted(result(circle)) == [
        (1, "Anna", 1),
        (1, "Bruno", 1),
        (2, "Carla", -1),
        (2, "Dario", -1),
    ]
