"""Pairs in a knockout or in groups: results, tables, sheets and prizes."""

import json
from io import BytesIO

import pytest
from django.test import TestCase
from PIL import Image

from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.models import Hand, Session
from scorekeeper.scoring import VARIANTS, Deal
from scorekeeper.site.trash import purge
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from scorekeeper.tournaments.forms.setup import PrizesField
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services import entrants, matches, rounds, setup
from scorekeeper.tournaments.services.entrants import Named, side_sizes
from tests.play.offline.markup import parsed
from tests.support.forms import agree, fields_of, text_of
from tests.tournaments.support import Cup, names, pairs

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def tap(client, cup, page="rounds/", **fields):
    return client.post(cup.url(page), {"key": str(cup.state.version), **fields}, follow=True)


def result(cup, key, side, score="2:0"):
    return ":".join(filter(None, (key, str(cup.match(key).sides[side].id), score)))


def change(cup, **settings):
    cup.do(setup.change_setup, setup.Setup(**vars(setup.setup_of(cup.tournament)) | settings))


def places(cup):
    return [place for place, _name, _score in cup.standings]


def test_six_pairs_play_a_knockout_with_two_byes():
    cup = Cup(6).next_round()
    assert (len(cup.state.matches), len(cup.called)) == (5, 2)
    cup.play_stage().next_round()
    assert (places(cup), cup.order[0], cup.state.phase) == (
        [1, 2, 3, 3, 5, 5],
        "Anna e Bruno",
        "ended",
    )


def test_those_who_go_out_in_the_groups_follow_by_their_place():
    cup = Cup(8, format="groups", third_place=True).next_round().play_stage().next_round()
    groups = [{row.who for row in group.rows} for group in cup.state.rounds[0].groups]
    assert not any(cup.match(key).ids <= group for key in ("k1-1", "k1-2") for group in groups)
    assert places(cup.play_stage().next_round()) == [1, 2, 3, 4, 5, 5, 7, 7]


def test_no_two_sides_of_uneven_groups_meet_at_once():
    cup = Cup(5, format="groups", groups=2, qualify=3).next_round().play_stage().next_round()
    (one, other), *_none = (pair for pair in cup.tournament.rounds.last().draw if all(pair))
    assert one[0] != other[0]


def test_the_next_match_waits_for_a_free_table_and_a_free_side():
    cup = Cup(8, format="groups", tables=3).next_round()
    first = cup.called
    assert list(first) == [1, 2, 3]
    now = cup.win(first[2]).called
    assert (now[1], now[3]) == (first[1], first[3]) and now[2] not in first.values()
    assert len({who for key in now.values() for who in cup.match(key).ids}) == 6


def test_a_stage_with_matches_to_play_does_not_close():
    with pytest.raises(Refused, match="3 matches have no result yet"):
        Cup(4).next_round().next_round()


def test_a_tie_in_a_group_is_settled_by_the_organiser(client):
    cup = Cup(3, format="groups", qualify=0).next_round()
    a, b, c = cup.state.people
    for winner, loser in ((a, b), (b, c), (c, a)):
        key = next(m.key for m in cup.state.undecided if m.ids == {winner, loser})
        cup.do(matches.set_result, key, winner, (2, 1))
    assert "Who goes ahead?" in text_of(client.get(cup.url()))
    tap(client, cup, action=f"ahead:{c}")
    assert "End the tournament" in text_of(tap(client, cup, action="group_lots"))
    assert (places(cup), cup.id(cup.order[0])) == ([1, 2, 3], c)
    tap(client, cup, action="reopen_ties")
    assert places(cup) == [1, 1, 1]


def test_a_card_scores_a_match_and_then_leads_to_the_next(client):
    cup = Cup(4, tables=1).next_round()
    first = cup.sheet("k1-1")
    assert client.get(cup.card()).url == f"/s/{first.scorer_link}/"
    for side in (1, 0):
        cup.deal("k1-1", side)
    assert (cup.match("k1-1").score, cup.match("k1-1").games) == ((1, 1), None)
    cup.deal("k1-1", 1)
    assert (cup.match("k1-1").games, cup.sides("k2-1")[0]) == ((1, 2), cup.sides("k1-1")[1])
    assert client.get(cup.card()).url == f"/s/{cup.sheet('k1-2').scorer_link}/"
    assert "The match is over" in text_of(client.get(f"/s/{first.scorer_link}/"))


def test_a_decided_sheet_names_its_winners_and_counts_no_further_match(client, node_phone):
    cup = Cup(4).next_round()
    url = f"/s/{cup.sheet('k1-1').scorer_link}/"
    cup.deal("k1-1", 1)
    assert "data-decided" not in client.get(url).text
    cup.deal("k1-1", 1)
    phone = node_phone().open(cup.sheet("k1-1"))
    for draw in (phone.page, lambda path: client.get(url + path).text):
        for path in ("", "sheet/"):
            words = parsed(draw(path)).find("data-decided").words
            assert [word for word in words if word in {"✓", "–", "0"}] == ["–", "✓"]
        assert " win, +1" in draw("standings/")


@pytest.mark.parametrize(
    ("language", "lines"),
    [("it", ["Avete lasciato", "Non siete"]), ("ro", ["V-ați retras", "Nu sunteți"])],
)
def test_a_pair_is_spoken_to_in_the_plural(client, language, lines):
    cup = Cup(4).next_round()
    name = pairs(4)[0].name
    cup.withdraw(name)
    url = cup.url(f"me/?who={cup.id(name)}", keeper=False)
    text = text_of(client.get(url, follow=True, headers={"Accept-Language": language}))
    assert [line for line in lines if line in text] == lines


def test_a_table_takes_back_its_last_game_and_keeps_its_table():
    cup = Cup(4, tables=1).next_round()
    cup.deal("k1-1")
    last = cup.deal("k1-1")
    with TestCase.captureOnCommitCallbacks(execute=True):
        play.take_back(cup.sheet("k1-1"), last.version)
    assert (cup.called, cup.sides("k2-1")) == ({1: "k1-1"}, [None, None])
    assert cup.sheet("k1-2").is_closed


def test_a_sheet_closes_once_its_winner_plays_again(client):
    cup = Cup(4).next_round().win("k1-2")
    assert [cup.deal("k1-1").topic for _game in range(3)] == ["hand", "hand", "aside"]
    assert (cup.match("k1-1").games, cup.sheet("k1-1").is_closed) == ((2, 0), False)
    cup.deal("k2-1")
    assert cup.sheet("k1-1").is_closed
    assert "1 hand arrived late" in text_of(client.get(cup.url()))


def test_a_correction_moves_the_right_side_on_and_says_what_it_sets_aside(client):
    cup = Cup(4).next_round().win("k1-1").win("k1-2")
    cup.deal("k2-1")
    before, (wrong, right) = cup.state.version, cup.sides("k1-1")
    preview = tap(client, cup, result=result(cup, "k1-1", 1))
    assert f"Set aside: The final: {wrong}" in text_of(preview) and cup.state.version == before
    agree(client, preview)
    assert (cup.sides("k2-1")[0], cup.match("k2-1").score, Hand.objects.count()) == (right, None, 1)
    assert wrong in text_of(client.get(cup.url("set-aside/")))
    agree(client, tap(client, cup, result=result(cup, "k1-1", 0)))
    assert (cup.match("k2-1").score, cup.sheet("k2-1").is_closed) == ((1, 0), False)


def test_consent_does_not_cover_a_match_that_has_begun_since(client):
    cup = Cup(4).next_round().win("k1-1").win("k1-2")
    preview = tap(client, cup, result=result(cup, "k1-1", 1))
    cup.deal("k2-1")
    assert "Set aside: The final" in text_of(agree(client, preview))
    assert cup.match("k1-1").games == (2, 0)


def test_a_corrected_sheet_waits_for_the_organiser_if_later_matches_have_begun(client):
    cup = Cup(4, rules={"games_to_win": 1}).next_round().win("k1-2", games=(1, 0))
    hand = cup.deal("k1-1")
    cup.win("k2-1", games=(1, 0))
    with TestCase.captureOnCommitCallbacks(execute=True):
        play.correct_hand(cup.sheet("k1-1"), hand.uid, Deal(won_by="p1"))
    assert cup.match("k1-1").games == (1, 0) and "says otherwise" in text_of(client.get(cup.url()))
    agree(client, tap(client, cup, "matches/k1-1/", action="use_sheet"))
    assert (cup.match("k1-1").games, cup.match("k2-1").games) == ((0, 1), None)


def test_a_correction_after_the_end_opens_what_is_left_to_play():
    cup = Cup(4).next_round().win("k1-1").win("k1-2").win("k2-1").next_round()
    assert cup.win("k1-1", games=(2, 1)).state.phase == "ended"
    assert (cup.win("k1-1", 1).state.phase, list(cup.called.values())) == ("playing", ["k2-1"])


def test_a_corrected_group_changes_who_plays_the_knockout():
    cup = Cup(3, format="groups").next_round().play_stage().next_round()
    _a, b, c = cup.state.people
    cup.do(matches.set_result, f"g{b}-{c}", c, (2, 0))
    assert cup.sides("k1-1") == ["Anna e Bruno", "Elena e Fabio"]


def test_a_restarted_match_can_be_brought_back(client):
    cup = Cup(2).next_round()
    cup.deal("k1-1")
    old = cup.match("k1-1").row
    agree(client, tap(client, cup, "matches/k1-1/", action="restart"))
    assert cup.match("k1-1").score is None and cup.sheet("k1-1").pk != old.session
    agree(client, tap(client, cup, "set-aside/", match=old.id))
    assert cup.match("k1-1").score == (1, 0)


def test_a_walkover_is_a_win_to_nil_and_a_withdrawal_gives_them(client):
    cup = Cup(4).next_round()
    tap(client, cup, result=result(cup, "k1-1", 1, ""))
    cup.withdraw(cup.sides("k1-2")[0])
    assert [cup.match(key).games for key in ("k1-1", "k1-2")] == [(0, 2), (0, 2)]
    assert text_of(client.get(cup.url())).count("walkover") == 2


def test_a_pair_that_never_came_loses_what_it_was_given_and_has_no_place():
    cup = Cup(4).next_round().win("k1-1")
    absent = cup.match("k1-1").sides[0]
    cup.do(entrants.set_withdrawn, absent.id, True, never_came=True)
    assert (cup.match("k1-1").games, cup.order[-1]) == ((0, 2), absent.name)
    assert not cup.state.standings[-1].is_ranked


def test_a_late_pair_takes_a_bye(client):
    cup = Cup(3).next_round()
    page = tap(client, cup, "entrants/", entrants="Zeno e Zita")
    assert "not in the draw" in text_of(page)
    client.post(page.request["PATH_INFO"], fields_of(page, "move") | {"action": "move"})
    assert (len(cup.called), cup.sides("k1-1")[1]) == (2, "Zeno e Zita")


def test_a_player_is_replaced_and_the_side_stays(client):
    cup = Cup(2).next_round()
    url = cup.url(f"entrants/{cup.id('Anna e Bruno')}/")
    client.post(url, fields_of(client.get(url), "name") | {"action": "rename", "player_2": "Carla"})
    assert "Anna e Carla" in cup.sides("k1-1")
    assert sorted(map(str, cup.sheet("k1-1").players.all())) == [
        "Anna",
        "Carla",
        "Carla 2",
        "Dario",
    ]


def test_a_sheet_cannot_change_its_sides():
    sheet = Cup(2).next_round().sheet("k1-1")
    with pytest.raises(Refused, match="players of a side"):
        play.arrange_table(sheet, [player.name for player in sheet.players.all()][::-1])


def test_a_longer_match_holds_for_those_that_have_not_begun():
    cup = Cup(4).next_round()
    cup.deal("k1-1")
    change(cup, rules={"games_to_win": 3})
    assert [cup.sheet(key).rules.games_to_win for key in ("k1-1", "k1-2")] == [2, 3]
    with pytest.raises(Refused, match="The winner has 3"):
        cup.win("k1-2")


def test_an_event_goes_on_another_evening(client):
    cup = Cup(4).next_round().win("k1-1")
    tap(client, cup, action="pause")
    assert cup.called == {2: "k1-2"}
    tap(client, cup, action="cancel_calls")
    form = fields_of(client.get(cup.url("settings/")), "place")
    client.post(cup.url("settings/"), form | {"starts_at": "2027-03-06T21:00", "place": "Al bar"})
    assert cup.called == {} and "March 6, 2027, 21:00 · Al bar" in text_of(client.get(cup.url()))
    tap(client, cup, action="resume")
    assert cup.called == {1: "k1-2"}


def test_before_the_draw_the_public_page_says_when_where_and_who(client):
    cup = Cup(2, place="Oratorio", prizes=["Un prosciutto"])
    text = text_of(client.get(cup.url(keeper=False)))
    assert all(part in text for part in ("Oratorio", "Un prosciutto", "Carla e Dario", "Best of 3"))


def test_a_pairs_phone_shows_its_next_match(client):
    cup = Cup(4, tables=1).next_round()
    for key, status in (("k1-1", "Table 1"), ("k1-2", "Wait to be called")):
        own, other = cup.match(key).sides
        page = client.get(cup.url(f"me/?who={own.id}", keeper=False), follow=True)
        assert f"{status} Semi-finals · against {other.name}" in text_of(page)


def test_prizes_are_money_or_things(client):
    cup = Cup(4, fee_cents=1000)
    form = fields_of(client.get(cup.url("settings/")), "prizes")
    client.post(cup.url("settings/"), form | {"prizes": "1° 60%\n2° Due salami\n6 bottiglie"})
    text = text_of(client.get(cup.next_round().play_stage().next_round().url("standings/")))
    assert "Anna e Bruno €24.00" in text and f"{cup.order[1]} Due salami" in text
    assert text.count("6 bottiglie, shared") == 2


@pytest.mark.parametrize(
    "game", [g for g in VARIANTS.values() if not g.is_calling], ids=lambda g: g.key
)
def test_every_game_between_sides_has_two_sides_on_its_sheet(game):
    for size in side_sizes(game):
        sides = [Named("Noi", names(8)[:size]), Named("Voi", names(8)[4 : 4 + size])]
        cup = Cup(sides, variant=game.key, rules={}).next_round()
        assert [len(side) for side in cup.sheet("k1-1").table.sides] == [size, size]


def test_sides_of_different_sizes_are_refused():
    with pytest.raises(Refused, match="“Ugo”: a side here is 2 players"):
        Cup([*pairs(2), "Ugo"])


def test_the_file_comes_back_whole_and_is_played_on():
    cup = Cup(7, format="groups", tables=2, third_place=True, prizes=["Un prosciutto", 20])
    steps = [
        lambda: cup.do(rounds.draw),
        lambda: cup.next_round().deal(cup.called[1]),
        lambda: cup.do(matches.restart, cup.called[1]),
        lambda: cup.do(entrants.set_withdrawn, cup.id("Gina e Ivo"), True, never_came=True),
        lambda: cup.play_stage().next_round().win("k1-1", games=None),
    ]
    for step in steps:
        step()
        content = tournament_json(cup.tournament)
        copy = Cup.of(store_tournament(read_tournament(json.loads(content))))
        assert (tournament_json(copy.tournament), copy.standings) == (content, cup.standings)
    assert copy.play_stage().standings == cup.play_stage().standings


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: f["draws"][0]["draw"].pop(), "1, 2, 4, 8"),
        (lambda f: f["draws"][0]["draw"].__setitem__(0, ["Ugo", None]), "Ugo is not listed"),
        (lambda f: f["matches"][0].update(games=[1, 1]), "Match 1: games: The winner has 2"),
        (lambda f: f["matches"][0]["session"]["players"].__delitem__(3), "keep their seats"),
    ],
)
def test_a_file_whose_matches_do_not_fit_says_why(spoil, cause):
    spoil(file := json.loads(tournament_json(Cup(8).next_round().tournament)))
    with pytest.raises(Refused, match=cause):
        read_tournament(file)


@pytest.mark.parametrize("format", ["knockout", "groups"])
def test_the_draw_is_on_every_screen_and_in_the_picture(client, format):
    cup = Cup(11, format=format, third_place=True).next_round()
    for page in ("bracket/", "list/", "screen/"):
        text = text_of(client.get(cup.url(page, keeper=False)))
        assert [side.name for side in pairs(11) if side.name not in text] == []
    assert Image.open(BytesIO(client.get(cup.url("export/results.png")).content)).height > 1200


def test_its_sheets_are_deleted_and_purged_with_it():
    cup = Cup(4).next_round().win("k1-1").win("k1-2").win("k1-1", 1)
    setup.set_deleted(cup.tournament, True)
    assert (Session.objects.count(), Session.with_deleted.count()) == (0, 4)
    purge(Tournament.with_deleted.get())
    assert not Session.with_deleted.exists()


def test_a_forfeit_stands_when_its_winner_withdraws_too_or_the_length_changes():
    cup = Cup(4).next_round().win("k1-2")
    first, second = cup.sides("k1-1")
    cup.withdraw(first)
    change(cup, rules={"games_to_win": 3})
    cup.withdraw(second)
    assert (cup.match("k1-1").games, cup.order[1]) == ((0, 2), second)
    cup.do(entrants.set_withdrawn, cup.id(first), False)
    assert cup.sides("k2-1")[0] == first


def test_a_corrected_group_never_sends_on_a_side_that_had_withdrawn():
    cup = Cup(3, format="groups").next_round().play_stage()
    a, b, c = cup.state.people
    cup.withdraw("Anna e Bruno")
    cup.next_round().do(matches.set_result, f"g{a}-{b}", b, (2, 0))
    assert cup.match("k1-1").match.sides == (b, c)


def test_a_late_pair_joins_a_full_bracket_and_every_result_stays():
    cup = Cup(4).next_round().win("k1-1")
    played, host = cup.match("k1-1").match, cup.match("k1-2").sides[0]
    cup.do(entrants.admit, [Named("Noi", ["Zeno", "Zita"])])
    cup.do(matches.move_side, cup.id("Noi"), host.id)
    assert cup.match("k2-1").match[2:] == played[2:]
    assert [cup.sides(key) for key in cup.called.values()] == [[host.name, "Noi"]]
    assert places(cup.play_stage()) == [1, 2, 3, 3, 5]


def test_an_undone_start_keeps_its_draw_and_asks_before_another(client):
    cup = Cup(4).next_round().win("k1-1")
    played = cup.match("k1-1").match
    cup.do(rounds.undo_start)
    cup.do(entrants.admit, [Named("Noi", ["Zeno", "Zita"])])
    assert "Noi has no place in the draw" in text_of(client.get(cup.url()))
    assert "would no longer count" in text_of(tap(client, cup, action="draw"))
    assert cup.next_round().match("k1-1").match == played


def test_a_typed_result_is_shown_and_undone_and_its_table_goes_on(client):
    cup = Cup(4, tables=1).next_round()
    page = tap(client, cup, result=result(cup, "k1-1", 1))
    assert f"{cup.sides('k1-1')[1]}, 0–2 Undo" in text_of(page)
    tap(client, cup, "matches/k1-1/", undo="")
    assert cup.called == {1: "k1-1"}


def test_ending_with_matches_to_play_asks_first(client):
    cup = Cup(4).next_round()
    assert "Matches to play: 3" in text_of(tap(client, cup, action="end"))
    assert not cup.state.has_ended


@pytest.mark.parametrize("typed", ["1 - 50%\n2 - 30%", "50 - 30", "1° 50\n2° 30", "- 50%\n- 30%"])
def test_a_places_number_is_no_share_of_the_pot(typed):
    assert PrizesField().clean(typed) == [50, 30]


def test_a_side_is_removed_only_if_the_draw_can_do_without_it():
    cup = Cup(6)
    cup.do(rounds.draw)
    cup.do(entrants.remove, cup.id("Anna e Bruno"))
    with_a_bye = cup.next_round().win(cup.called[1]).state.latest.bracket[0].match.winner
    cup.do(rounds.undo_start)
    with pytest.raises(Refused, match="can only withdraw"):
        cup.do(entrants.remove, with_a_bye)
    assert len(cup.state.latest.entrants) == 5
