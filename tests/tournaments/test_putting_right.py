"""An organiser's remedies in a tournament of a calling game. Each is shown before it is stored."""

import json

import pytest

from scorekeeper.play import services as play
from scorekeeper.play.models import Hand
from scorekeeper.scoring import Scores
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from scorekeeper.tournaments.money import pot_of
from scorekeeper.tournaments.screens.room import screen_content
from scorekeeper.tournaments.services import entrants, rounds, seats
from tests.support.forms import agree, fields_of, text_of
from tests.support.scene import everything_stored
from tests.tournaments.support import Hall, names

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def put_right(client, url, **fields):
    """Returns the words of the preview, which stores nothing."""
    before = everything_stored(with_lists=False)
    preview = client.post(url, {"key": "k", **fields})
    assert everything_stored(with_lists=False) == before
    assert agree(client, preview).status_code == 200
    return text_of(preview)


def page_of(hall, name):
    return hall.url(f"entrants/{hall.id(name)}/")


def points_of(hall):
    return {
        line.name: line.tally.points for line in hall.state.latest.tables[0].lines if line.tally
    }


def test_somebody_who_walks_over_to_a_short_table_is_moved_and_counts(client):
    hall = Hall(11).next_round()
    six, five = hall.seating()
    hall.withdraw(five[0])
    assert "Table 1 → Table 2" in put_right(client, page_of(hall, six[2]), action="move", move=2)
    assert hall.seating() == [[*six[:2], *six[3:]], [six[2], *five[1:]]]
    hall.call(six[2], five[1])
    assert hall.score_of(six[2]) == 5


def test_hands_played_as_a_stand_in_are_credited_after_the_round(client):
    hall = Hall(11).next_round()
    six, five = hall.seating()
    hall.withdraw(five[0])
    hall.call("Stand-in", five[1])
    hall.next_round()
    url = hall.url(f"tables/{hall.table(2, round=1).pk}/")
    assert "Table 1 → Table 2 (+2)" in put_right(client, url, player="p5", was=hall.id(six[2]))
    assert hall.score_of(six[2]) == 5 and six[2] not in hall.seating(1)[0]


def test_somebody_who_never_came_wins_nothing_and_holds_no_place(client):
    hall = Hall(5).next_round()
    hall.call("Bruno", "Carla", "lost")
    hall.call("Dario", "Elena", "lost")
    hall.withdraw("Anna")
    assert hall.order[0] == "Anna"
    assert "Anna: 1 → –" in put_right(client, page_of(hall, "Anna"), action="never_came")
    assert (hall.order[-1], hall.score_of("Anna"), hall.standings[0][2]) == ("Anna", 0, 5)


def test_whoever_was_put_down_as_sitting_out_gets_the_hands_of_one_who_never_came(client):
    hall = Hall(6).next_round()
    sitter, absent, caller, partner, *_others = hall.seating()[0]
    hall.call(caller, partner, "lost")
    before = points_of(hall)
    assert (before[absent], sitter in before) == (1, False)
    put_right(client, page_of(hall, absent), action="never_came")
    assert (points_of(hall)[sitter], absent in points_of(hall)) == (1, False)
    put_right(client, page_of(hall, absent), action="come_back")
    assert points_of(hall) == before


@pytest.fixture
def wrong_finalist():
    """A correction in round 1 swaps the first and the last of a table, during the final."""
    hall = Hall(10, planned_rounds=1, fee_cents=1000).next_round().play_in_order()
    hall.wrong, *_middle, hall.right = hall.seating()[0]
    (finalists,) = hall.next_round().seating()
    hall.score(1, *(4 if name == hall.wrong else -1 for name in finalists))
    hand = (session := hall.session(round=1)).hands.get()
    swapped = hand.payouts | {"p0": hand.payouts["p4"], "p4": hand.payouts["p0"]}
    play.correct_hand(session, hand.uid, Scores(scores=swapped))
    return hall


@pytest.mark.parametrize("has_ended", [False, True])
@pytest.mark.parametrize("remedy", ["seat", "restart"])
def test_the_right_finalist_is_seated_or_the_final_restarted(
    client, wrong_finalist, remedy, has_ended
):
    hall = wrong_finalist
    if has_ended:
        assert "in place of" in put_right(client, hall.url("rounds/"), action="end")
    assert f"Seat {hall.right} in place of {hall.wrong}" in text_of(client.get(hall.url()))
    swap = f"swap:{hall.id(hall.right)}:{hall.id(hall.wrong)}"
    put_right(client, hall.url("rounds/"), action=swap if remedy == "seat" else "restart")
    assert hall.right in hall.seating()[0] and hall.wrong not in hall.seating()[0]
    assert hall.wrong not in hall.order[:5] and hall.state.changed_qualifiers is None
    assert Hand.objects.count() == 3


def test_of_two_level_finalists_only_one_has_to_make_way(client):
    hall = Hall(6, planned_rounds=1).next_round()
    *_others, d, f, a = hall.seating()[0]
    hand = hall.score(1, 9, 8, 7, 1, 1, 0)
    hall.next_round()
    turned = Scores(scores={"p0": 9, "p1": 8, "p2": 7, "p3": 1, "p4": 1, "p5": 5})
    play.correct_hand(hall.session(round=1), hand.uid, turned)
    level = " and ".join(sorted((d, f), key=hall.id))
    assert f"would seat {a} in place of 1 of {level} (level)" in text_of(client.get(hall.url()))


def test_an_early_start_is_undone_and_its_hands_follow(client):
    hall = Hall().next_round().play_in_order().play_in_order()
    standings = hall.standings
    assert "Round 1 · Table 2, 2 hands" in put_right(
        client, hall.url("rounds/"), action="undo_start"
    )
    assert hall.state.phase == "drawn"
    assert (hall.next_round().standings, hall.session().hands_played) == (standings, 2)


def test_the_hands_follow_past_a_latecomer_a_new_name_and_an_export():
    hall = Hall(5).next_round().play_in_order().play_in_order()
    hall.do(rounds.undo_start)
    hall.do(entrants.admit, ["Zeno"])
    hall.do(entrants.rename, hall.id("Anna"), "Annalisa")
    copy = Hall.of(store_tournament(read_tournament(json.loads(tournament_json(hall.tournament)))))
    assert [each.next_round().session().hands_played for each in (hall, copy)] == [2, 2]


def test_hands_that_followed_once_can_be_set_aside_and_join_later_ones(client):
    hall = Hall(5).next_round().play_in_order()
    hall.do(rounds.undo_start)
    old = hall.next_round().session()
    hall.do(rounds.undo_start, keeps_hands=False)
    hall.next_round().play_in_order().next_round()
    copy = Hall.of(store_tournament(read_tournament(json.loads(tournament_json(hall.tournament)))))
    assert all("Count it again" in client.get(each.url("set-aside/")).text for each in (hall, copy))
    put_right(client, hall.url("set-aside/"), hands=old.pk)
    assert hall.session(round=1).hands_played == 2


def test_a_start_is_undone_after_somebody_never_came():
    hall = Hall(6).next_round()
    hall.do(entrants.set_withdrawn, hall.id("Anna"), True, never_came=True)
    hall.do(rounds.undo_start)
    assert sorted(hall.seating()[0]) == names(6)[1:]


def test_a_round_restarts_from_zero_and_its_hands_can_be_brought_back(client):
    hall = Hall(5).next_round().play_in_order()
    standings, old = hall.standings, hall.session()
    put_right(client, hall.url("rounds/"), action="restart")
    assert hall.next_round().session().hands_played == 0
    assert "1 hand" in text_of(client.get(hall.url("set-aside/")))
    assert hall.order[0] in text_of(client.get(f"/s/{old.watch_link}/sheet/"))
    put_right(client, hall.url("set-aside/"), hands=old.pk)
    hall.do(rounds.bring_back_hands, old.pk)
    assert (hall.standings, hall.session().hands_played) == (standings, 1)


def test_a_hand_is_added_to_a_closed_round(client):
    hall = Hall(5).next_round().next_round().play_in_order()
    url, winner = hall.url(f"sheets/{hall.session(round=1).pk}/hand/"), hall.seating(1)[0][1]
    assert client.post(url, {"action": "won"}).status_code == 422
    before = hall.score_of(winner)
    assert "(+2)" in put_right(client, url, action="won", caller="p1", partner="p2", band="61")
    assert (hall.score_of(winner), hall.session(round=1).is_closed) == (before + 5, True)


def test_a_round_that_is_reopened_and_closed_gives_the_same_draw():
    hall = Hall(23).next_round().play_in_order()
    hall.do(rounds.close)
    hall.do(seats.swap, *(hall.id(table[0]) for table in hall.seating()[:2]))
    drawn = hall.seating()
    for step in (rounds.reopen, rounds.close):
        hall.do(step)
    assert hall.seating() == drawn


def test_a_leader_who_withdraws_unpaid_still_owes_the_fee():
    hall = Hall(5, fee_cents=1000, planned_rounds=1, final=0).next_round().play_in_order()
    hall.withdraw(leader := hall.order[0])
    pot = pot_of(hall.next_round().tournament, hall.state)
    assert (pot.total, pot.outstanding, pot.prizes[hall.id(leader)]) == (5000, 5000, 2500)


def test_a_round_of_so_many_deals_each_is_longer_at_a_larger_table(client):
    hall = Hall(11, ending="deals", length=2).next_round()
    assert [hall.session(number).ending_value for number in (1, 2)] == [12, 10]
    hall.do(seats.move, hall.id(hall.seating()[0][0]), 2)
    hall.do(rounds.lengthen, 1)
    assert "Hands: 0 of 15" in (text := text_of(client.get(hall.url()))) and "0 of 18" in text
    assert fields_of(client.get(hall.url("settings/")), "ending")["ending"] == ["deals"]


def test_the_rooms_screen_tells_people_apart_and_marks_who_has_left(client):
    hall = Hall([*names(118), "Giuseppe Esposito", "Giuseppina Esposito"]).next_round()
    hall.score(1, 4, 3, 2, 1, 0)
    hall.do(entrants.set_withdrawn, hall.id(leader := hall.order[0]), True)
    room = screen_content(hall.tournament, hall.state)
    assert [len(set(room[part].values())) for part in ("side_names", "floor_names")] == [120, 120]
    assert f"✕ {room['side_names'][leader]}" in text_of(
        client.get(hall.url("screen/", keeper=False))
    )


def test_level_finalists_stand_in_one_order_on_the_rooms_screen():
    hall = Hall(5, planned_rounds=1).next_round().play_in_order().next_round()
    hall.score(1, 0, 0, 0, 0, 0)
    ((table,),) = screen_content(hall.tournament, hall.state)["tables"]
    assert [line.name for line in table.ranking] == hall.order != hall.seating()[0]
