"""No text, wherever it is sent, costs more than reading it."""

import json
from copy import deepcopy
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from scorekeeper.site.lengths import LIST_LENGTH, LISTS, TEXT_LENGTH
from tests.exchange.grid.samples import CLEAN, csv, xlsx
from tests.support.forms import post_list, text_of
from tests.support.marks import MOST_SWAPS, marks, watch_normalising
from tests.support.play import FIVE
from tests.support.routes import API, CLUB_API, LINKED_PAGES, OPEN_PAGES, TOURNAMENT_API
from tests.support.scene import undone_afterwards

pytestmark = pytest.mark.usefixtures("no_template_records")

PAGES = OPEN_PAGES | LINKED_PAGES
MARKS = marks(1_000)
TOO_LONG = "x" * (TEXT_LENGTH + 1)
NEW = {"variant": "chiamata", "title": "Cup", "currency": "EUR", "time_zone": "UTC"}
API_WRITES = [
    ("POST", "sessions", NEW | {"players": FIVE, "stake": "1", "households": [FIVE[:2]]}),
    ("POST", "tournaments", NEW | {"entrants": FIVE, "fee": "1"}),
    ("POST", "tournament/rounds", {"qualifiers": ["Anna"]}),
    ("POST", "session/hands", {"caller": "Anna", "partners": [], "result": "won", "note": "n"}),
    ("POST", "session/hands", {"adjustment": {"Anna": 1, "Bruno": -1}}),
    ("POST", "session/costs", {"label": "a", "payer": "Anna", "amount": "9", "sharers": ["Anna"]}),
    ("PUT", "session/households", {"households": [FIVE[:2]]}),
]


@pytest.fixture
def check(monkeypatch):
    """Makes a request, and takes back what it stored."""
    swaps = watch_normalising(monkeypatch)

    def checked(where, send, *arguments, **options):
        with undone_afterwards():
            response = send(*arguments, **options)
        assert response.status_code < 500 and max(swaps, default=0) <= MOST_SWAPS, where
        swaps.clear()
        return response

    return checked


def with_marks(value, path=()):
    """A copy for each text in a JSON value, keys included. Of a list's objects, the first two."""
    if isinstance(value, str):
        yield path, MARKS
    elif isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            for where, changed in with_marks(value[key], (*path, key)):
                copy = deepcopy(value)
                copy[key] = changed
                yield where, copy
        if isinstance(value, dict) and value:
            yield path, value | {MARKS: next(iter(value.values()))}


def upload(path, content):
    return Client().post(path, {"file": SimpleUploadedFile("scores", content), "confirm": "yes"})


def test_every_route_refuses_a_field_or_a_parameter_past_its_length(scene):
    for route in [*PAGES, *API, CLUB_API, *TOURNAMENT_API]:
        path = scene.path(route, scene.best_link(route))
        answers = [Client().get(path, {"any": TOO_LONG})]
        if not route.startswith("api/"):
            answers.append(Client().post(path, {"any": ["", TOO_LONG, ""]}))
        for answer in answers:
            assert (answer.status_code, b"too much text" in answer.content) == (413, True), route


@pytest.mark.parametrize("name", LISTS)
def test_a_list_may_be_longer(db, client, name):
    assert client.post("/language/", {name: "x" * LIST_LENGTH}).status_code == 302
    assert client.post("/language/", {name: "x" * (LIST_LENGTH + 1)}).status_code == 413


def test_a_full_roster_of_long_names_can_be_pasted(db, client):
    names = "\n".join(f"{number}. {number:x>40}" for number in range(1, 1_000))
    form = {"name": "Bar", "variant": "chiamata", "names": names}
    assert post_list(client, "/clubs/new/", form).redirect_chain


@pytest.mark.parametrize(
    ("charset", "status"), [("punycode", 400), ("IDNA", 400), ("latin-1", 200), ("unknown", 200)]
)
def test_a_charset_that_is_slow_to_decode_is_refused(site, charset, status):
    with site.client() as client:
        response = client.get("/", headers={"Content-Type": f"text/plain; charset={charset}"})
    assert response.status_code == status


def test_long_headers_and_cookies_are_refused_before_they_are_parsed(site):
    refused = [
        [("Accept", "a" * 9_000)],
        [("Content-Type", 'a; b="' + ";" * 500)] * 3,
        [("Cookie", 'a="' + "\\a" * 3_000 + '"')],
        [("Cookie", "; ".join(f"c{n}={'x' * 4_000}" for n in range(5)))],
    ]
    with site.client() as client:
        for headers in refused:
            for path in ("/", "/events/x/"):
                response = client.get(path, headers=headers)
                assert (response.status_code, "is too long" in response.text) == (431, True)
        full = "; ".join(f"c{n}={'x' * 4_090}" for n in range(3))
        assert client.get("/", headers={"Cookie": full}).status_code == 200


def test_a_title_of_marks_is_refused_for_its_length(db, client, check):
    form = {"variant": "chiamata", "names": ",".join(FIVE), "title": MARKS}
    assert "60 characters" in text_of(check("form", client.post, "/new/", form))
    body = NEW | {"players": FIVE, "title": marks(20_000)}
    answer = check("api", client.post, "/api/v1/sessions", body, "application/json").json()
    assert (answer["error"], answer["field"]) == ("too_long", "title")


@pytest.mark.slow
def test_marks_or_digits_in_any_field_or_cookie_of_any_page(scene, check):
    for route, page in PAGES.items():
        path, form = scene.path(route, scene.best_link(route)), scene.form(page)
        for name in form:
            check((route, name), Client().post, path, form | {name: MARKS})
            check((route, name), Client().post, path, form | {name: "1" * TEXT_LENGTH})
        client = Client()
        client.cookies["my_name"] = quote(MARKS[:800])
        check(route, client.get, path, dict.fromkeys(form, MARKS))


def test_marks_in_any_text_of_the_api(scene, check):
    for method, route, body in API_WRITES:
        link = {"Authorization": f"Bearer {scene.keeper[route[0]]}"}
        for where, changed in with_marks(body):
            path = f"/api/v1/{route}"
            answer = check(where, Client().generic, method, path, json.dumps(changed), headers=link)
            assert answer.status_code == 422, (route, where)
    link = {"Authorization": f"Bearer {scene.keeper['c']}"}
    check("season", Client().get, f"/{CLUB_API}", {"season": MARKS}, headers=link)


@pytest.mark.slow
@pytest.mark.parametrize(
    "export", ["s/<str:link>/export/session.json", "c/<str:link>/export/", "t/<str:link>/export/"]
)
def test_marks_in_any_text_of_a_json_file(scene, check, export):
    file = Client().get(scene.path(export, scene.best_link(export))).content
    assert check("whole", upload, "/import/", file).status_code < 400
    for where, changed in with_marks(json.loads(file)):
        check(where, upload, "/import/", json.dumps(changed).encode())


@pytest.mark.parametrize("save", [csv, pytest.param(xlsx, marks=pytest.mark.slow)])
def test_marks_in_any_cell_of_a_grid(scene, check, save):
    for page in ("/import/", scene.path("c/<str:link>/import/", scene.keeper["c"])):
        for where, rows in with_marks([list(map(str, row)) for row in CLEAN]):
            check(where, upload, page, save(rows))
