"""Drinks, a kitty and couples in the session file, the command, the exports and the API."""

import json

import pytest

from scorekeeper.common.errors import Refused
from scorekeeper.exchange.results import scored_session
from scorekeeper.exchange.session_file import from_document, to_document
from scorekeeper.exchange.spreadsheets import to_csv
from scorekeeper.play import services
from tests.exchange.evenings import result_of
from tests.support.play import FIVE

HAND = {"scores": dict(zip(FIVE, (4, 1, -1, -1, -3), strict=True))}
PLAIN = {"format": 1, "variant": "chiamata", "players": FIVE, "hands": [HAND]}
BEER = {"label": "Beer", "payer": "Anna", "amount": "12.00", "losers": 2}
EXTRAS = {
    "played_on": "2025-11-28",
    "stake": "1.00",
    "kitty": True,
    "for_drinks": True,
    "households": [["Dario", "Elena"]],
    "costs": [BEER],
    "payments": [
        {"from": "Carla", "kitty": True, "cents": 150},
        {"to": "Carla", "kitty": True, "cents": 50},
    ],
}


def result(**fields):
    return result_of(from_document(PLAIN | fields))


def api(client, session, method="GET", path="settlement", body=None, **headers):
    headers["Authorization"] = f"Bearer {session.keeper_link}"
    url = f"/api/v1/session/{path}".rstrip("/")
    return client.generic(method, url, json.dumps(body) if body else "", headers=headers)


def test_balances_appear_with_a_stake_or_a_cost():
    assert result().keys() == {"hands", "totals"}
    drinks = result(costs=[BEER])
    assert list(drinks["balances"].values()) == [1200, 0, -300, -300, -600]
    assert drinks.keys() == {"hands", "totals", "balances", "transfers"}


def test_with_a_kitty_the_balances_and_transfers_hold_only_the_costs():
    scored = result(**EXTRAS)
    assert scored["to_kitty"] == {"Carla": 100, "Dario": 100, "Elena": 300}
    assert scored["paid_to_kitty"] == {"Carla": 100}
    assert list(scored["balances"].values()) == [1200, 0, -300, -300, -600]
    assert [tuple(t.values()) for t in scored["transfers"]] == [
        ("Carla", "Anna", 300),
        ("Dario", "Anna", 900),
    ]


def test_the_readable_sheet_and_the_spreadsheet_count_the_kitty_and_have_the_date():
    evening = from_document(PLAIN | EXTRAS)
    assert (
        scored_session(evening)
        .as_text()
        .endswith("Dario pays Anna €9.00\nDario pays the kitty €4.00")
    )
    lines = to_csv(evening).decode().splitlines()
    assert "2025-11-28" in lines[0]
    assert lines[-1].startswith("EUR,12.00,0.00,-4.00,-4.00,-9.00")


def test_a_player_called_kitty_is_a_person():
    payment = {"from": "Anna", "to": "kitty", "cents": 100}
    scored = result(players=[*FIVE, "Kitty"], stake="1", kitty=True, payments=[payment])
    assert scored["transfers"] == [{"from": "Kitty", "to": "Anna", "cents": 100}]


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"costs": [BEER | {"sharers": ["Anna"]}]}, "sharers_and_losers", "losers"),
        ({"costs": [BEER | {"losers": 0}]}, "losers_out_of_range", "losers"),
        ({"costs": [BEER | {"losers": 6}]}, "losers_out_of_range", "losers"),
        ({"costs": [BEER | {"losers": None}]}, "nobody_shares", "sharers"),
        ({"households": [["Anna"]]}, "household_of_one", "households"),
        ({"households": [["Anna", "Ugo"]]}, "not_at_table", "households"),
        ({"households": [["Anna", "Bruno"], ["Carla", "anna"]]}, "named_twice", "households"),
        ({"kitty": True}, "kitty_needs_stake", "stake"),
        ({"payments": [{"from": "Anna", "cents": 1}]}, "missing", "payments.1.to"),
        ({"payments": [{"kitty": True, "cents": 1}]}, "kitty_payment", "payments.1"),
        ({"played_on": "1800-01-01"}, "bad_date", "played_on"),
        ({"played_on": 0}, "date_type", "played_on"),
    ],
)
def test_a_fault_is_named(fields, code, field):
    with pytest.raises(Refused) as raised:
        result(**fields)
    assert (raised.value.code, raised.value.field) == (code, field)


@pytest.mark.storage
@pytest.mark.django_db
def test_everything_comes_back_out_of_storage_and_the_api_agrees(client):
    session = services.store_session(from_document(PLAIN | EXTRAS))
    exported = json.loads(json.dumps(to_document(services.read_session(session))))
    assert {field: exported[field] for field in EXTRAS} == EXTRAS
    settled, scored = api(client, session).json(), result(**EXTRAS)
    for field in ("balances", "transfers", "to_kitty", "paid_to_kitty"):
        assert settled[field] == scored[field]


@pytest.mark.django_db
def test_a_session_that_uses_none_of_it_writes_none_of_it(client):
    session = services.store_session(from_document(PLAIN))
    assert to_document(services.read_session(session)).keys().isdisjoint(EXTRAS)
    assert api(client, session).json().keys() == {"version", "currency", "balances", "transfers"}


@pytest.mark.django_db
@pytest.mark.parametrize("absent", [0, 8])
def test_the_app_and_the_command_pair_transfers_alike_by_seat(client, absent):
    seats = FIVE[::-1]
    players = [*seats[:2], *(f"Guest {number}" for number in range(absent)), *seats[2:]]
    hand = {"caller": "Elena", "partners": ["Dario"], "result": "won"}
    evening = from_document(
        PLAIN | {"players": players, "seats": seats, "stake": "0.50", "hands": [hand]}
    )
    transfers = result_of(evening)["transfers"]
    assert api(client, services.store_session(evening)).json()["transfers"] == transfers
    pairs = [(transfer["from"], transfer["to"]) for transfer in transfers]
    assert pairs == [("Carla", "Dario"), ("Bruno", "Elena"), ("Anna", "Elena")]


@pytest.mark.django_db
def test_the_api_starts_a_session_with_a_kitty_couples_and_a_date(client):
    given = {name: EXTRAS[name] for name in ("played_on", "stake", "kitty", "households")}
    body = {"variant": "chiamata", "players": FIVE} | given
    link = client.post("/api/v1/sessions", body, "application/json").json()["watch_link"]
    facts = client.get("/api/v1/session", headers={"Authorization": f"Bearer {link}"}).json()
    assert {name: facts[name] for name in given} == given


@pytest.mark.storage
@pytest.mark.django_db
def test_the_api_adds_a_cost_once_sets_couples_and_removes_the_cost(client):
    session = services.store_session(from_document(PLAIN))
    for _send in range(2):
        added = api(client, session, "POST", "costs", BEER, **{"Idempotency-Key": "beer"}).json()
    (cost,) = api(client, session, path="costs").json()["costs"]
    assert cost["shares"] == {"Carla": 300, "Dario": 300, "Elena": 600}
    api(client, session, "PUT", "households", {"households": [["carla", "Dario", "Elena"]]})
    assert api(client, session).json()["transfers"] == [
        {"from": "Carla", "to": "Anna", "cents": 1200}
    ]
    removals = [api(client, session, "DELETE", f"costs/{added['id']}") for _send in range(2)]
    assert [answer.status_code for answer in removals] == [200, 410]


@pytest.mark.storage
@pytest.mark.django_db
def test_the_api_takes_no_part_of_a_yen_for_a_cost(client):
    session = services.store_session(from_document(PLAIN | {"currency": "JPY"}))
    refused = api(client, session, "POST", "costs", BEER | {"amount": "10.50"})
    assert (refused.status_code, "no cents" in refused.text) == (422, True)
    assert api(client, session, "POST", "costs", BEER).status_code == 201
