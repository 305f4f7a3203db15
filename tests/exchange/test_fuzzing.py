"""Whatever the reader is given, it refuses it in words or the whole app can show it."""

import copy
import json

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import event, example, given, settings
from hypothesis import strategies as st

from scorekeeper.exchange.files import UNREADABLE, in_words, read_file
from scorekeeper.exchange.grid import Grid
from scorekeeper.exchange.grid_sessions import GridChoices, sessions_of
from scorekeeper.exchange.importing import Import
from scorekeeper.exchange.results import scored_session
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play.session_data import SessionData
from tests.exchange.evenings import FIVE, FUZZ, SHEET, YEARS, result_of
from tests.support.cases import CASES, read_case

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

FULL = {
    "format": 1,
    "variant": "chiamata",
    "title": "Friday",
    "players": [*FIVE, "Fabio"],
    "seats": FIVE,
    "stake": "0.50",
    "currency": "RON",
    "coin": "0.10",
    "cap": "5",
    "ending": {"kind": "clock", "value": 120},
    "time_zone": "Pacific/Kiritimati",
    "started_at": "2024-03-01T21:00:00+01:00",
    "ended_at": "2024-03-01T23:00:00+01:00",
    "hands": [
        {"caller": "Anna", "partners": [], "points": 80, "card": {"rank": "due", "suit": "coppe"}},
        {"scores": {"Fabio": 3}, "seats": [*FIVE, "Fabio"], "rules": {"cappotto": 3}},
        {"void": True, "note": "twice", "played_at": "2024-03-01T22:00:00Z"},
    ],
    "costs": [{"label": "Wine", "payer": "Anna", "amount": "9", "sharers": FIVE}],
    "payments": [{"from": "Bruno", "to": "Anna", "cents": 100}],
    "next": {"seats": FIVE, "dealer": "Carla", "rules": {"tie": "draw"}},
}
PAGES = [
    *("", "sheet/", "standings/", "table/", "history/", "players/", "settings/"),
    *("rules/", "recap/", "export/session.csv", "export/session.xlsx"),
]
TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "\uffff", "\u0301", "\u200d", "%(x)s", "p0", "Morto 1"),
    *("Anna", "ANNA", "1000000", "0", "1e9", "round", "score", "XXX", "localtime"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"),
    *("1900-01-01T00:00:00+23:59", "2999-12-31T23:59:59-23:59"),
]
NUMBERS = [0, 1, -1, 60, 61, 120, 10**6, -(10**6), 2**15, 2**31, 10**15, 2**63, -(2**63), 10**400]

texts = st.sampled_from(TEXTS) | st.text(max_size=8)
numbers = st.sampled_from(NUMBERS) | st.integers(-5, 125)
values = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=8,
)


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def mutated(draw):
    case = st.sampled_from(CASES).map(lambda name: read_case(name)[0])
    document = copy.deepcopy(draw(st.just(FULL) | case))
    for _ in range(draw(st.integers(1, 2))):
        parent, key = draw(st.sampled_from(list(places(document))))
        how = draw(st.sampled_from(["alike", "alike", "any", "delete", "graft", "rename"]))
        if how == "delete":
            del parent[key]
        elif how == "graft" and isinstance(parent, dict):
            donor, field = draw(st.sampled_from(list(places(FULL))))
            parent[str(field)] = copy.deepcopy(donor[field])
        elif how == "rename":
            document = json.loads(json.dumps(document).replace('"Anna"', json.dumps(draw(texts))))
        else:
            alike = {str: texts, int: numbers}.get(type(parent[key]), values)
            parent[key] = draw(alike if how == "alike" else values)
    return document


def check(data, name=""):
    try:
        content = read_file(data, name=name)
        evenings = sessions_of(content, GridChoices()) if isinstance(content, Grid) else [content]
    except UNREADABLE as failure:
        assert in_words(failure).encode()
        event("refused")
        return
    event("accepted")
    client = Client()
    with transaction.atomic():
        for evening, session in zip(evenings, Import(evenings).store(), strict=True):
            assert isinstance(evening, SessionData) and scored_session(evening).as_text().encode()
            url = f"/s/{session.keeper_link}/"
            hands = [f"hands/{hand.uid}/" for hand in session.hands.whole()[:2]]
            for page in PAGES + hands:
                assert client.get(url + page, follow=True).status_code == 200, page
            exported = client.get(f"{url}export/session.json").json()
            assert result_of(from_document(exported)) == result_of(evening)
        transaction.set_rollback(True)


@settings(max_examples=80 * FUZZ)
@given(mutated())
@example(FULL)
@example(FULL | {"started_at": "1900-01-01T00:00:00Z", "time_zone": "America/Adak"})
@example(FULL | {"started_at": "2999-12-31T23:59:59Z", "stake": "1000000"})
@example(FULL | {"started_at": "1900-01-01T00:00:00+23:59", "title": "a\0b"})
@example(FULL | {"started_at": "2999-12-31T23:59:59-23:59"})
@pytest.mark.slow
def test_a_mutated_session_file_is_refused_or_works_everywhere(document):
    check(json.dumps(document).encode(), "a.json")


@settings(max_examples=60 * FUZZ)
@given(values.map(lambda value: json.dumps(value).encode()) | st.binary(max_size=40))
def test_arbitrary_json_or_bytes_are_refused_in_words(data):
    check(data, "a.json")


@settings(max_examples=20 * FUZZ)
@given(st.sampled_from([SHEET, YEARS]), st.integers(0, 120), st.integers(0, 6), texts)
def test_a_damaged_grid_is_refused_or_works_everywhere(sheet, start, length, text):
    check(sheet[:start] + text.encode(errors="replace") + sheet[start + length :])
