"""People who come, go, move and pay."""

from decimal import Decimal

import pytest

from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.tournaments.money import pot_of
from scorekeeper.tournaments.services import entrants, rounds, seats, setup
from tests.support.forms import agree, fields_of, post_list, text_of
from tests.tournaments.support import Hall, names

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def press(client, hall, name, action, /, **fields):
    return client.post(
        hall.url(f"entrants/{hall.id(name)}/"), {"action": action, **fields}, follow=True
    )


def drawn(people=10, **settings):
    hall = Hall(people, **settings)
    hall.do(rounds.draw)
    return hall


def seated(hall):
    return sorted(name for table in hall.seating() for name in table)


def test_a_penalty_stays_when_the_round_is_drawn_again(client):
    hall = drawn(23)
    first = hall.seating()
    press(client, hall, "Anna", "penalise", points="-1,5", note="late")
    hall.do(rounds.draw)
    assert hall.seating() != first and seated(hall) == sorted(names(23))
    assert hall.score_of("Anna") == Decimal("-1.5")


def test_a_penalty_is_taken_back(client):
    hall = Hall()
    assert "−2 penalty late" in text_of(
        press(client, hall, "Anna", "penalise", points="2", note="late")
    )
    press(
        client, hall, "Anna", f"lift:{hall.tournament.entrants.get(name='Anna').penalties.get().pk}"
    )
    assert hall.score_of("Anna") == 0


def test_somebody_who_withdraws_mid_round_keeps_their_result_and_misses_the_rest(client):
    hall = Hall(12).next_round().play_in_order()
    leader = hall.order[0]
    press(client, hall, leader, "withdraw")
    assert leader not in seated(hall) and len(seated(hall)) == 11
    assert leader not in seated(hall.next_round())
    assert (hall.order[0], hall.score_of(leader)) == (leader, 5)
    assert leader not in seated(hall.next_round()) and len(seated(hall)) == 5


def test_a_round_closes_even_if_too_few_are_left_for_the_next(client):
    hall = Hall(5).next_round().play_in_order()
    hall.withdraw("Anna")
    hall.do(rounds.close)
    assert (hall.state.phase, hall.session().is_closed) == ("between", True)
    assert "cannot be drawn for 4 people" in text_of(client.get(hall.url()))


def test_a_stand_ins_hands_count_for_nobody_else(client):
    hall = Hall(5).next_round()
    hall.call("Anna", "Bruno")
    hall.withdraw("Anna")
    for _hand in range(3):
        hall.call("Stand-in", "Carla")
    tallies = {hall.state.people[row.who].name: row.tally for row in hall.state.standings}
    assert (tallies["Anna"].points, tallies["Anna"].hands) == (2, 1)
    assert sorted(hall.order) == names(5)
    assert max(place for place, _name, _score in hall.standings) <= 5
    assert "Stand-in a stand-in" in text_of(client.get(hall.url(f"tables/{hall.table().pk}/")))


def test_a_stand_in_with_an_entrants_name_scores_nothing_for_that_entrant():
    hall = Hall(10).next_round()
    one, two = hall.seating()
    play.arrange_table(hall.session(1), [two[0], *one[1:]])
    hall.call(two[0], one[1], session=hall.session(1))
    assert hall.score_of(two[0]) == hall.score_of(one[0]) == 0


def test_a_sheet_cannot_hand_an_entrants_seat_on_by_renaming_it():
    hall = Hall(5).next_round()
    with pytest.raises(Refused, match="Names are changed among"):
        play.arrange_table(hall.session(), ["Zeno", *hall.seating()[0][1:]], renames={"p0": "Zeno"})


def test_somebody_who_comes_back_takes_their_seat_from_the_stand_in(client):
    hall = Hall(5).next_round()
    seating = hall.seating()
    hall.withdraw("Carla")
    press(client, hall, "Carla", "come_back")
    assert hall.seating() == seating


@pytest.mark.parametrize("is_drawn", [True, False])
def test_two_who_are_excused_are_at_no_table_and_on_no_screen_twice(client, is_drawn):
    hall = drawn(12) if is_drawn else Hall(12)
    for name in ("Anna", "Bruno"):
        press(client, hall, name, "excuse")
    assert seated(hall.next_round().play_in_order()) == sorted(names(12)[2:])
    for page in ("tables/", "standings/", "entrants/", "screen/", "list/"):
        text = text_of(client.get(hall.url(page), follow=True))
        assert max(text.count("Anna"), text.count("Bruno")) <= 1, page
    assert seated(hall.next_round()) == sorted(names(12))


def test_a_latecomer_joins_a_drawn_round_and_moves_nobody(client):
    hall = drawn()
    before = hall.seating()
    page = client.post(hall.url("entrants/"), {"entrants": "Zeno"}, follow=True)
    assert hall.seating() == [[*before[0], "Zeno"], before[1]]
    assert "Round 1 · Table 1" in text_of(page)


def test_a_latecomer_is_offered_the_smallest_table_in_play(client):
    hall = Hall(11).next_round()
    page = client.post(hall.url("entrants/"), {"entrants": "Zeno"}, follow=True)
    press(client, hall, "Zeno", "move", **fields_of(page, "move"))
    assert hall.table_of("Zeno") == 2
    hall.call("Zeno", hall.seating()[1][1])
    assert hall.score_of("Zeno") == 5


def test_latecomers_who_make_another_table_get_a_card_for_it():
    hall = drawn(14)
    hall.do(entrants.admit, ["Zeno"])
    assert len(hall.seating()) == hall.tournament.cards.count() == 3


def test_a_name_that_is_taken_is_refused_and_kept_in_the_box(client):
    page = post_list(client, Hall().url("entrants/"), {"entrants": "Zeno, ANNA"})
    assert "Two people are called ANNA" in text_of(page)
    assert "Zeno, ANNA" in fields_of(page, "entrants")["entrants"][0]


def test_people_are_swapped_and_moved_before_a_round_starts(client):
    hall = drawn(11)
    one, two = hall.seating()
    press(client, hall, one[0], "swap", swap=hall.id(two[1]))
    press(client, hall, one[5], "move", move=2)
    assert hall.seating() == [[two[1], *one[1:5]], [two[0], one[0], *two[2:], one[5]]]
    assert "Swap two people instead" in text_of(press(client, hall, one[1], "move", move=2))
    old = fields_of(client.get(hall.url(f"entrants/{hall.id(one[0])}/")), "swap")
    hall.do(rounds.start)
    assert press(client, hall, one[0], "swap", **old).status_code == 409


def test_the_next_best_takes_the_seat_of_a_finalist_who_withdraws_before_it_starts():
    hall = Hall(10, planned_rounds=1).next_round().play_in_order()
    order = hall.order
    hall.do(rounds.close)
    hall.withdraw(order[0])
    assert seated(hall) == sorted(order[1:6])


def test_a_new_name_reaches_every_sheet(client):
    hall = Hall(5).next_round().next_round()
    press(client, hall, "Anna", "rename", name="Annalisa")
    for session in Session.objects.all():
        assert session.players.filter(name="Annalisa").exists()
        assert "Name changed" in text_of(client.get(f"/s/{session.watch_link}/history/"))


def test_only_a_name_that_never_sat_is_removed(client):
    hall = drawn(11)
    press(client, hall, "Anna", "remove")
    assert seated(hall) == sorted(hall.order) == sorted(names(11)[1:])
    hall.do(rounds.start)
    assert "can only withdraw" in text_of(press(client, hall, "Bruno", "remove"))


def test_the_pot_leaves_out_those_who_left_without_paying(client):
    hall = Hall(10, fee_cents=500)
    for name in ("Anna", "Bruno", "Carla"):
        client.post(hall.url("entrants/"), {"paid": hall.id(name)})
    client.post(hall.url("entrants/"), {"unpaid": hall.id("Carla")})
    hall.withdraw("Anna")
    hall.withdraw("Dario")
    pot = pot_of(hall.tournament, hall.state)
    assert (pot.total, pot.collected, pot.outstanding) == (4500, 1000, 3500)


def test_the_winners_get_their_shares_and_the_rest_is_kept(client):
    hall = Hall(5, planned_rounds=1, final=0)
    form = fields_of(client.get(hall.url("settings/")), "fee") | {"fee": "7", "prizes": "70% - 40%"}
    assert "add up to 110" in text_of(client.post(hall.url("settings/"), form))
    client.post(hall.url("settings/"), form | {"prizes": "50%, 30%"})
    first, second = hall.next_round().play_in_order().next_round().order[:2]
    assert pot_of(hall.tournament, hall.state).prizes == {
        hall.id(first): 1800,
        hall.id(second): 1000,
    }
    assert "Kept by the organiser €7.00" in text_of(client.get(hall.url("standings/")))


def test_a_stand_in_holds_a_place_on_paper_too(client):
    hall = Hall(5).next_round()
    hall.withdraw("Anna")
    lines = {line.name: line.who for line in hall.state.latest.tables[0].lines}
    typed = {f"points_{lines['Stand-in']}": "4", f"points_{lines['Bruno']}": "1"}
    client.post(hall.url(f"tables/{hall.table().pk}/paper/"), typed)
    assert hall.standings[0] == (1, "Bruno", 4)


def test_an_excuse_from_an_old_page_hits_no_later_round(client):
    hall = Hall().next_round()
    old = fields_of(client.get(hall.url(f"entrants/{hall.id('Anna')}/")), "seen")
    hall.next_round()
    assert press(client, hall, "Anna", "excuse", **old).status_code == 409


@pytest.mark.parametrize(("before", "after", "excused_from"), [(2, 1, None), (1, 2, 3), (2, 3, 2)])
def test_an_excuse_keeps_its_meaning_when_the_rounds_change(before, after, excused_from):
    hall = Hall(planned_rounds=before).next_round()
    hall.do(entrants.set_excused, hall.id("Anna"), True)
    hall.do(setup.change_setup, setup.Setup(planned_rounds=after))
    assert hall.state.people[hall.id("Anna")].excused_from == excused_from


def test_a_reopened_round_follows_those_who_have_left_or_come_back(client):
    hall = Hall(6).next_round()
    hall.withdraw("Anna")
    hall.do(rounds.close)
    press(client, hall, "Anna", "come_back")
    hall.withdraw("Bruno")
    hall.do(rounds.reopen)
    form = fields_of(client.get(hall.url(f"entrants/{hall.id('Anna')}/")), "move")
    agree(client, press(client, hall, "Anna", "move", **form))
    assert seated(hall) == sorted({*names(6)} - {"Bruno"})


def test_a_start_is_undone_after_a_withdrawal_and_a_latecomer():
    hall = Hall(5).next_round()
    hall.withdraw("Anna")
    hall.do(entrants.admit, ["Zeno"])
    hall.do(seats.move, hall.id("Zeno"), 1)
    hall.do(rounds.undo_start)
    hall.next_round().call("Zeno", "Bruno")
    assert (hall.order[:2], seated(hall)) == (["Zeno", "Bruno"], [*names(5)[1:], "Zeno"])


def test_a_chats_stamps_marks_and_phone_numbers_are_no_part_of_a_name(client):
    hall = Hall(0)
    pasted = "[27/12/26, 18:03] Mario Rossi: Fabio\n*Pino*\n@Rita\nȘtefan +39 333 1234567\nAnna 2"
    post_list(client, hall.url("entrants/"), {"entrants": pasted})
    assert hall.order == ["Fabio", "Pino", "Rita", "Ștefan", "Anna 2"]
