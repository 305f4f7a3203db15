"""From the first draw to the end, through the organiser's main screen."""

import re
from datetime import timedelta
from itertools import combinations

import pytest
from django.db.models import F

from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.services import hosting
from scorekeeper.scoring import VARIANTS, Scores
from scorekeeper.tournaments.models import Round, Tournament
from scorekeeper.tournaments.services import entrants, rounds, setup
from tests.support.forms import fields_of, post_list, text_of
from tests.support.scene import everything_stored
from tests.support.sessions import in_use
from tests.tournaments.support import Hall, names

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def tap(client, hall, action, **fields):
    form = fields_of(client.get(hall.url()), "seen")
    return client.post(hall.url("rounds/"), form | {"action": action, **fields}, follow=True)


def started_ago(hall, minutes):
    for model in (Round, Session):
        model.objects.update(started_at=F("started_at") - timedelta(minutes=minutes))
    hall.do(entrants.admit, [])


def test_a_pasted_list_becomes_a_tournament_with_the_usual_settings(client):
    pasted = "Torneo:\n" + "\n".join(f"{n}. {name}" for n, name in enumerate(names(120), start=1))
    form = fields_of(client.get("/tournaments/new/"), "entrants") | {"entrants": pasted}
    form = fields_of(client.post("/tournaments/new/", form), "entrants_shown")
    assert not Tournament.objects.exists()
    for _sending in range(2):
        page = client.post("/tournaments/new/", form, follow=True)
    assert [entrant.name for entrant in Tournament.objects.get().entrants.all()] == names(120)
    assert "2 rounds of 60 min · a final of 5" in text_of(page)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"entrants": "Anna, Bruno, anna"}, "Two people are called anna"),
        ({"entrants": ",".join(names(401))}, "at most 400 entrants"),
        ({"variant": "monte", "final": "5"}, "one table of 6 to 9 people"),
        ({"rounds": "13"}, "less than or equal to 12"),
    ],
)
def test_a_refused_tournament_keeps_what_was_typed(client, typed, cause):
    form = fields_of(client.get("/tournaments/new/"), "entrants") | {"title": "Sagra"} | typed
    page = client.post("/tournaments/new/", form)
    if "entrants_shown" in page.text:
        page = post_list(client, "/tournaments/new/", form)
    assert (page.status_code, Tournament.objects.count()) == (422, 0)
    assert cause in text_of(page) and fields_of(page, "title")["title"] == ["Sagra"]


def test_four_entrants_get_a_message_and_nothing_half_drawn(client):
    hall = Hall(4)
    before, page = everything_stored(with_lists=False), tap(client, hall, "draw")
    assert "cannot be drawn for 4 people. It needs 5." in text_of(page)
    assert (page.status_code, everything_stored(with_lists=False)) == (422, before)


def test_a_draw_that_is_sent_twice_draws_once(client):
    hall = Hall(23)
    form = fields_of(client.get(hall.url()), "seen") | {"action": "draw"}
    client.post(hall.url("rounds/"), form)
    before = everything_stored()
    assert client.post(hall.url("rounds/"), form).status_code == 303
    assert everything_stored() == before
    assert [len(table) for table in hall.seating()] == [6, 6, 6, 5]


def test_a_second_organisers_old_page_closes_no_second_round(client):
    hall = Hall().next_round()
    old = fields_of(client.get(hall.url()), "seen") | {"action": "close"}
    hall.next_round()
    assert "has moved on" in text_of(client.post(hall.url("rounds/"), old))
    assert hall.state.latest.is_in_play


def test_each_table_starts_as_it_was_drawn_with_the_rooms_clock_and_rules(client):
    hall = Hall(11, rules={"tie": "draw"}, length=45)
    tap(client, hall, "draw")
    drawn = hall.seating()
    tap(client, hall, "start")
    sessions = [hall.session(1), hall.session(2)]
    assert [[player.name for player in s.players.all()] for s in sessions] == drawn
    shared = {(s.started_at, s.ending_value, s.dealer, s.rules.tie) for s in sessions}
    assert shared == {(hall.state.latest.started_at, 45, "p0", "draw")}


def test_stored_rounds_seat_no_pair_twice():
    hall = Hall(25, planned_rounds=3).next_round().next_round().next_round()
    pairs = [p for n in (1, 2, 3) for t in hall.seating(n) for p in combinations(sorted(t), 2)]
    assert len(pairs) == len(set(pairs)) == 3 * 5 * 10


@pytest.mark.parametrize(
    "game", [game for game in VARIANTS.values() if game.is_calling], ids=lambda game: game.key
)
def test_every_calling_game_is_played_to_the_end(client, game):
    hall = Hall(12, variant=game.key, planned_rounds=1, ending="hands", length=6).next_round()
    for number in (1, 2):
        session = hall.session(number)
        caller, partner = session.seats[1:3]
        form = {"action": "won", "caller": caller, "partner": partner, "bid": "91"}
        assert client.post(f"/s/{session.scorer_link}/hands/", form).status_code == 303
    winners = {table[1] for table in hall.seating()}
    assert set(hall.order[:2]) == winners
    assert len(hall.next_round().seating()[0]) == (game.in_hand or 5)
    assert hall.next_round().state.phase == "ended"


def test_the_final_starts_from_zero_and_decides_the_first_places():
    hall = Hall(10, planned_rounds=1).next_round().play_in_order()
    qualifying = hall.order
    (finalists,) = hall.next_round().seating()
    assert set(finalists) == set(qualifying[:5])
    hall.score(1, -2, -1, 0, 1, 2)
    assert hall.order == [*finalists[::-1], *qualifying[5:]]


def test_without_a_final_the_last_round_ends_it(client):
    hall = Hall(5, planned_rounds=1, final=0).next_round().play_in_order()
    assert "End the tournament" in text_of(client.get(hall.url()))
    assert f"{hall.seating()[0][0]} wins" in text_of(tap(client, hall, "end"))
    assert hall.session().is_closed
    assert f"{hall.order[0]} 1" in text_of(client.get(hall.url("screen/", keeper=False)))


@pytest.fixture
def tied(client):
    """Two tables with the same result leave two people level for the fifth seat."""
    hall = Hall(10, planned_rounds=1).next_round()
    for number in (1, 2):
        hall.score(number, 2, 1, 0, -1, -2)
    hall.level = [table[2] for table in hall.seating()]
    hall.page = tap(client, hall, "close")
    return hall


def test_a_tie_at_the_cut_is_the_organisers_to_settle(client, tied):
    assert "1 seat in the final is left" in text_of(tied.page)
    both = [tied.id(name) for name in tied.level]
    assert "Choose 1 of those" in text_of(tap(client, tied, "draw", qualifier=both))
    page = tap(client, tied, "draw", qualifier=both[1])
    assert set(tied.level) & set(tied.seating()[0]) == {tied.level[1]}
    assert f"went to {tied.level[1]}, and not to {tied.level[0]}" in text_of(page)
    tap(client, tied, "draw")
    assert set(tied.level) & set(tied.seating()[0]) == {tied.level[1]}


def test_lots_settle_a_tie_at_the_cut(client, tied):
    tap(client, tied, "lots")
    assert (len(tied.seating()[0]), len(set(tied.level) & set(tied.seating()[0]))) == (5, 1)


def test_closing_a_round_can_be_undone(client):
    hall = Hall().next_round().play_in_order()
    standings = hall.standings
    tap(client, hall, "close")
    assert (hall.state.phase, hall.session(round=1).is_closed) == ("drawn", True)
    tap(client, hall, "reopen")
    assert (hall.state.phase, len(hall.state.rounds), hall.standings) == ("playing", 1, standings)
    assert hall.score(1, 1, 0, 0, 0, -1).topic == "hand"


def test_the_end_can_be_undone(client):
    hall = Hall().next_round()
    tap(client, hall, "end")
    tap(client, hall, "reopen")
    assert (hall.state.phase, hall.session().is_closed) == ("playing", False)


def test_a_start_is_undone_with_the_same_tables_and_a_higher_version(client):
    hall = Hall().next_round()
    hall.do(rounds.lengthen, 5)
    seating, version = hall.seating(), hall.tournament.version
    tap(client, hall, "undo_start")
    assert (hall.state.phase, hall.seating(), in_use().count()) == ("drawn", seating, 0)
    assert hall.tournament.version > version


def test_added_minutes_reach_every_sheet_and_are_no_step_for_undo(client):
    hall = Hall().next_round()
    hand = hall.score(1, 1, 0, 0, 0, -1)
    assert "65 min left" in text_of(tap(client, hall, "add_minutes"))
    sheet = client.get(hall.card(), follow=True)
    assert "65 min left" in text_of(sheet) and f'value="{hand.version}:' in sheet.text


def test_minutes_added_after_time_is_up_count_from_now(client):
    hall = Hall().next_round()
    started_ago(hall, 72)
    assert "Time is up" in text_of(client.get(hall.url()))
    assert "Time is up. Finish this hand." in text_of(client.get(hall.card(), follow=True))
    assert "5 min left" in text_of(tap(client, hall, "add_minutes"))


def test_a_round_of_hands_shows_which_tables_have_finished(client):
    hall = Hall(ending="hands", length=1).next_round()
    hall.score(1, 1, 0, 0, 0, -1)
    assert "1 table is still playing" in text_of(client.get(hall.url()))
    assert "2 tables are still playing" in text_of(tap(client, hall, "add_hand"))


def test_the_organiser_sees_which_table_is_slow(client):
    hall = Hall(15).next_round()
    for number, hands in ((1, 4), (2, 4), (3, 1)):
        for _hand in range(hands):
            hall.score(number, 1, 0, 0, 0, -1)
    assert text_of(client.get(hall.url())).count("3 hands behind") == 1
    slow = Session.objects.filter(pk=hall.session(3).pk)
    slow.update(last_row_at=F("last_row_at") - timedelta(minutes=12))
    hosting.set_length(hall.session(3), 61)  # any change, so that the state is read again
    assert "1 hand · No hand for 12 min" in text_of(client.get(hall.url()))


@pytest.mark.parametrize("rounds_on", [1, 2])
def test_a_corrected_hand_of_round_1_moves_the_standings_and_no_seat(client, rounds_on):
    hall = Hall(10, planned_rounds=3 - rounds_on).next_round().play_in_order()
    first, *_middle, last = hall.seating()[0]
    seating, session = hall.next_round().seating(), hall.session(round=1)
    assert "would seat" not in text_of(client.get(hall.url()))
    hand = session.hands.get()
    turned = Scores(scores={key: -points for key, points in hand.payouts.items()})
    play.correct_hand(session, hand.uid, turned)
    assert (hall.score_of(first), hall.score_of(last), hall.seating()) == (1, 5, seating)
    notice = re.search(
        r"the final would seat (.*) in place of (.*?)\.", text_of(client.get(hall.url()))
    )
    assert (last in notice[1] and first in notice[2]) if rounds_on == 2 else notice is None


def test_a_table_that_played_on_paper_is_typed_in_and_can_go_back_to_its_sheet(client):
    hall = Hall(5).next_round().play_in_order()
    first, second, *_others = hall.seating()[0]
    url, minus = hall.url(f"tables/{hall.table().pk}/"), f"minus_{hall.id(first)}"
    typed = {f"points_{hall.id(first)}": "3", minus: "on", f"points_{hall.id(second)}": "3"}
    client.post(f"{url}paper/", typed)
    assert hall.standings[:2] == [(1, second, 5), (2, first, 4)]
    assert minus in fields_of(client.get(f"{url}paper/"), "key")
    assert client.post(f"{url}paper/", {}).status_code == 422
    client.post(url, {"use_sheet": ""})
    assert hall.order[0] == first


def test_a_closed_table_without_a_result_is_pointed_out(client):
    hall = Hall().next_round()
    hall.score(1, 1, 0, 0, 0, -1)
    assert "Round 1 · Table 2 has no result" in text_of(tap(client, hall, "close"))


def test_settings_cannot_unsay_what_was_played(client):
    hall = Hall().next_round().next_round()
    form = fields_of(client.get(hall.url("settings/")), "rounds")
    assert "Round 2 has already started" in text_of(
        client.post(hall.url("settings/"), form | {"rounds": "1"})
    )
    with pytest.raises(Refused, match="game cannot change"):
        hall.do(setup.change_setup, setup.Setup(variant="pazza"))


def test_one_more_round_takes_the_place_of_a_seated_final(client):
    hall = Hall(10, planned_rounds=1).next_round().play_in_order()
    tap(client, hall, "close")
    form = fields_of(client.get(hall.url("settings/")), "rounds") | {"rounds": "2"}
    assert "Draw round 2" in text_of(client.post(hall.url("settings/"), form, follow=True))


def test_another_game_takes_its_own_tables_worth_for_the_final(client):
    hall = Hall(12)
    client.post(
        hall.url("rules/"),
        fields_of(client.get(hall.url("rules/?variant=monte")), "rules_for") | {"variant": "monte"},
    )
    assert (hall.tournament.variant, hall.tournament.final) == ("monte", 6)


def test_a_page_left_open_is_told_that_the_game_can_no_longer_change(client):
    hall = Hall(12)
    url = hall.url("rules/?variant=monte")
    form = fields_of(client.get(url), "rules_for")
    hall.next_round()
    assert "The game cannot change once a round has started." in text_of(client.post(url, form))


def test_undoing_an_end_between_two_rounds_reopens_neither(client):
    hall = Hall().next_round()
    for action in ("close", "end", "reopen"):
        page = tap(client, hall, action)
    assert "Draw round 2" in text_of(page) and hall.session(round=1).is_closed
