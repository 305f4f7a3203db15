import json

import pytest
from django.test import Client

from scorekeeper.tournaments.models import Round, Tournament
from tests.support.scene import everything_stored
from tests.tournaments.support import names, pairs

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def call(method, route, link="", body=None, **headers):
    headers |= {"Authorization": f"Bearer {link}"} if link else {}
    content = "" if body is None else json.dumps(body)
    return Client().generic(
        method, f"/api/v1/{route}", content, "application/json", headers=headers
    )


def create(people=10, **fields):
    body = {"variant": "chiamata", "entrants": names(people), **fields}
    return call("POST", "tournaments", body=body)


def next_round(link, **options):
    return call("POST", "tournament/rounds", link, **options)


def standings(link):
    return call("GET", "tournament/standings", link).json()["standings"]


def win(table, caller=1, partner=2):
    people = table["players"]
    hand = {"caller": people[caller], "partners": [people[partner]], "result": "won"}
    return call("POST", "session/hands", table["keeper_link"], hand)


def test_a_tournament_is_run_to_its_end():
    links = create(13, rounds=1, place_points=[3, 1.5], title="Cup").json()
    keeper, watch = links["keeper_link"], links["watch_link"]
    one, two = next_round(keeper).json()["tables"]
    assert [(table["number"], len(table["players"])) for table in (one, two)] == [(1, 7), (2, 6)]
    assert call("GET", "session", two["keeper_link"]).json()["dealer"] == two["players"][0]
    assert win(two).status_code == 201
    assert standings(watch)[:2] == [
        {"place": 1, "name": two["players"][1], "score": "3", "ranked": True},
        {"place": 2, "name": two["players"][2], "score": "1.5", "ranked": True},
    ]
    (final,) = next_round(keeper).json()["tables"]
    assert set(final["players"]) == set(two["players"][1:])
    win(final, 4, 3)
    for _time in range(2):
        assert (end := next_round(keeper)).json() == {"tables": []}
    assert end.status_code == 200
    assert [row["name"] for row in standings(watch)[:2]] == final["players"][:2:-1]


def test_a_round_that_cannot_be_drawn_changes_nothing():
    keeper = create(4).json()["keeper_link"]
    before, refusal = everything_stored(), next_round(keeper)
    assert (refusal.status_code, refusal.json()["error"]) == (422, "no_tables")
    assert everything_stored() == before


def test_a_resent_key_gives_the_same_tournament_and_the_same_round():
    body, key = {"variant": "pazza", "entrants": names(10)}, {"Idempotency-Key": "k" * 16}
    first, again = (call("POST", "tournaments", body=body, **key).json() for _ in range(2))
    assert first == again
    tables = next_round(first["keeper_link"], **key).json()
    next_round(first["keeper_link"])
    assert next_round(first["keeper_link"], **key).json() == tables
    assert Round.objects.count() == 2


def test_a_tie_at_the_cut_goes_to_those_named():
    keeper = create(rounds=1).json()["keeper_link"]
    tables = next_round(keeper).json()["tables"]
    for table in tables:
        win(table)
    assert next_round(keeper, body={"qualifiers": []}).json()["error"] == "tie_at_the_cut"
    assert next_round(keeper, body={"qualifiers": ["Ugo"]}).json()["error"] == "unknown_name"
    chosen = tables[1]["players"][4]
    assert (
        chosen in next_round(keeper, body={"qualifiers": [chosen]}).json()["tables"][0]["players"]
    )


def test_a_hand_for_a_closed_round_is_kept_but_not_counted():
    keeper = create().json()["keeper_link"]
    table = next_round(keeper).json()["tables"][0]
    next_round(keeper)
    assert win(table).status_code == 202
    assert not any(row["ranked"] for row in standings(keeper))


def test_a_table_takes_no_cost():
    table = next_round(create().json()["keeper_link"]).json()["tables"][0]
    cost = {"payer": table["players"][0], "amount": "9", "losers": 2}
    refusal = call("POST", "session/costs", table["keeper_link"], cost)
    assert (refusal.status_code, refusal.json()["error"]) == (403, "hosted")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"variant": "poker"}, "variant"),
        ({"format": "groups"}, "format"),
        ({"entrants": [{"name": "Noi", "players": ["Anna", "Bruno"]}]}, "entrants"),
        ({"rounds": 0}, "rounds"),
        ({"final": 10}, "final"),
        ({"final": -1}, "final"),
        ({"place_points": []}, "place_points"),
        ({"place_points": [-1]}, "place_points"),
        ({"place_ties": ["luck"]}, "place_ties.1"),
        ({"entrants": ["Anna", "anna"]}, "entrants"),
        ({"ending": {"kind": "clock", "value": 10**30}}, "length"),
        ({"fee": "1.234"}, "fee"),
        ({"prizes": [80, 30]}, "prizes"),
    ],
)
def test_a_refusal_names_the_field(fields, field):
    refusal = create(**fields)
    assert (refusal.status_code, refusal.json()["field"]) == (422, field)
    assert not Tournament.objects.exists()


def test_too_many_entrants_are_told_the_limit():
    assert "at most 400" in create(401).json()["message"]


def test_of_two_calls_that_give_one_version_only_the_first_advances():
    keeper = create().json()["keeper_link"]
    win(next_round(keeper).json()["tables"][0])
    route = (
        f"tournament/rounds?version={call('GET', 'tournament/standings', keeper).json()['version']}"
    )
    assert [call("POST", route, keeper).status_code for _call in range(2)] == [201, 409]
    assert Round.objects.count() == 2


def cup(count=4, **fields):
    sides = [side._asdict() for side in pairs(count)]
    body = {"variant": "briscola", "rules": {"games_to_win": 2}, "entrants": sides, **fields}
    return create(**body).json()["keeper_link"]


def matches(link):
    return call("GET", "tournament/matches", link).json()["matches"]


def put(link, match, **body):
    return call("PUT", f"tournament/matches/{match}", link, body)


def test_pairs_play_groups_and_a_knockout_to_the_end():
    keeper = cup(6, format="groups", third_place=True)
    for stage, count in (("groups", 6), ("knockout", 4)):
        assert next_round(keeper).status_code == 201
        assert next_round(keeper).json()["error"] == "unfinished"
        while due := [m for m in matches(keeper) if m["games"] is None and all(m["sides"])]:
            games = [2, 1] if due[0]["sides"] == sorted(due[0]["sides"]) else [0, 2]
            assert put(keeper, due[0]["id"], games=games).json()["games"] == games
        assert sum(match["stage"] == stage for match in matches(keeper)) == count
    assert next_round(keeper).status_code == 200
    assert [row["place"] for row in standings(keeper)] == [1, 2, 3, 4, 5, 5]
    assert standings(keeper)[0] == {
        "place": 1,
        "name": "Anna e Bruno",
        "score": "4",
        "ranked": True,
    }


def test_a_bye_is_no_match_and_a_side_may_be_a_line_of_text():
    keeper = cup(entrants=["A e B", "C / D", "Noi: E & F"])
    (table,) = next_round(keeper).json()["tables"]
    semi_final, final = matches(keeper)
    assert (len(table["players"]), semi_final["table"], final["sides"][1]) == (4, 1, None)
    assert {*semi_final["sides"], final["sides"][0]} == {"A e B", "C / D", "Noi"}


@pytest.mark.parametrize(
    ("match", "body", "error"),
    [
        ("k1-1", {"games": [2, 2]}, "games"),
        ("k1-1", {"games": [1, 0]}, "games"),
        ("k1-1", {"games": [2, -1]}, "games"),
        ("k1-1", {"games": [2]}, "too_short"),
        ("k1-1", {}, "result"),
        ("k1-1", {"walkover": "Ugo"}, "unknown_name"),
        ("k2-1", {"games": [2, 0]}, "sides_unknown"),
        ("k9-9", {"games": [2, 0]}, "missing"),
    ],
)
def test_a_result_that_cannot_be_changes_nothing(match, body, error):
    next_round(keeper := cup())
    before = everything_stored()
    assert (put(keeper, match, **body).json()["error"], everything_stored()) == (error, before)


def test_a_correction_sets_a_later_result_aside_only_when_told_to():
    next_round(keeper := cup())
    for match in ("k1-1", "k1-2", "k2-1"):
        put(keeper, match, games=[2, 0])
    right = matches(keeper)[0]["sides"][1]
    refusal = put(keeper, "k1-1", walkover=right)
    assert (refusal.status_code, matches(keeper)[0]["games"]) == (409, [2, 0])
    assert put(keeper, "k1-1", walkover=right, set_aside=True).json()["games"] == [0, 2]
    assert (matches(keeper)[2]["sides"][0], matches(keeper)[2]["games"]) == (right, None)


def test_a_result_from_an_old_version_replaces_none():
    next_round(keeper := cup())
    seen = f"?version={call('GET', 'tournament/matches', keeper).json()['version']}"
    sent = [put(keeper, match + seen, games=[2, 0]) for match in ("k1-1", "k1-2", "k1-1")]
    assert [answer.status_code for answer in sent] == [200, 200, 409]
