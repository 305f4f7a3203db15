"""What people type stays text. Spreadsheet formulas are in tests/exchange/test_export.py."""

import io
import json
import random

import pytest
from django.test import Client
from PIL import Image

from tests.exchange.evenings import FUZZ
from tests.play.offline.markup import parsed
from tests.support.databases import this_databases_half
from tests.support.play import enter_hand, expect_saved, wait_for_entry
from tests.support.routes import LINKED_PAGES, NOBODY, OPEN_PAGES, STEPS, Page
from tests.support.scene import Scene, undone_afterwards
from tests.support.settings import ON_POSTGRESQL

pytestmark = pytest.mark.usefixtures("no_template_records")

# Each would make a <u> element, or an attribute `u`, where it was not escaped.
NAMES = [
    "<u>\"' u=1",
    "</script></title></textarea><u>",
    "' u=1 $& %s {0}{{7}}",
    '" u="',
    "-->]]><u>",
]
TEXT = "<u>\r\nSet-Cookie: u=1;\"'); DROP--../%n"
READABLE = [route for route, page in (OPEN_PAGES | LINKED_PAGES).items() if page.reader != NOBODY]
ODD_VALUES = [
    "",
    "\0",
    "-1",
    "9" * 30,
    "²",
    "1e9",
    "p99",
    "a:b",
    "0001-01-01",
    "🃏" * 300,
    NAMES[0],
]


def test_no_name_becomes_markup_on_any_page(site, phone):
    paths = site.python(
        "from tests.site.test_hostile_text import *\n"
        "scene = Scene(NAMES, TEXT)\n"
        "print(*(scene.path(route, scene.best_link(route)) for route in READABLE))"
    ).split()
    pages_with_names = 0
    # The home page comes last as well, when it lists what this phone has opened.
    for path in [*paths, "/"]:
        if "text/html" in phone.request.get(site.url + path).headers["content-type"]:
            phone.goto(site.url + path)
            assert phone.locator("u, [u]").count() == 0, path
            pages_with_names += "<u>" in phone.locator("body").text_content()
    assert pages_with_names >= 30


def test_no_name_becomes_markup_in_a_live_or_waiting_hand(site, phone, new_phone):
    keeper, watch = site.python(
        "from tests.site.test_hostile_text import *\n"
        "scene = Scene(NAMES, TEXT)\n"
        "print(scene.keeper['s'], scene.watcher['s'])"
    ).split()
    watcher = new_phone()
    watcher.goto(f"{site.url}/s/{watch}/")
    phone.goto(f"{site.url}/s/{keeper}/")
    wait_for_entry(phone)
    enter_hand(phone, NAMES[4], None)
    expect_saved(watcher, 3)
    phone.context.set_offline(True)
    for seat in (0, 2):
        phone.locator(f".names [data-player=p{seat}]").click()
    phone.locator(".results .won").click()
    phone.locator(".sheet .waiting").wait_for()
    assert [page.locator("u, [u]").count() for page in (phone, watcher)] == [0, 0]
    assert NAMES[4] in watcher.locator("#news").text_content()


@pytest.mark.storage
@pytest.mark.slow
def test_headers_files_and_the_picture_hold_any_text(db, client):
    scene = Scene(NAMES, TEXT)
    session, club = f"/s/{scene.keeper['s']}/", f"/c/{scene.keeper['c']}/"
    for path in [f"{club}export/", *(f"{session}export/session.{x}" for x in ("csv", "xlsx"))]:
        name = client.get(path)["Content-Disposition"].removeprefix("attachment; filename=")
        assert not set(name[1:-1]) & set("\r\n\"';/\\<%"), name
    assert json.loads(client.get(f"{session}export/session.json").content)["players"] == NAMES
    members = json.loads(client.get(f"{club}export/").content)["members"]
    assert {member["name"] for member in members} == set(NAMES)
    picture = client.get(f"/r/{scene.watcher['r']}/recap.png").content
    assert Image.open(io.BytesIO(picture)).format == "PNG"


@pytest.mark.slow
@pytest.mark.storage
def test_no_odd_value_in_a_form_is_a_server_error(scene):
    client, dice, faults = Client(raise_request_exception=False), random.Random(1), []
    steps = [("s/<str:link>/steps/", Page(NOBODY, form)) for form in STEPS.values()]
    for route, page in [*(OPEN_PAGES | LINKED_PAGES).items(), *steps]:
        path, form = scene.path(route, scene.best_link(route)), scene.form(page)
        for field in [*form, "key", "seen"] if form else []:
            values = this_databases_half(dice.sample(ODD_VALUES, min(len(ODD_VALUES), 2 * FUZZ)))
            # Only PostgreSQL cannot store a NUL.
            for value in [*values, "\0"] if ON_POSTGRESQL else values:
                with undone_afterwards():
                    if client.post(path, form | {field: value}).status_code >= 500:
                        faults.append((route, field, value[:12]))
    assert faults == []


@pytest.mark.slow
@pytest.mark.storage
def test_no_odd_value_in_an_address_is_a_server_error(scene):
    client, faults = Client(raise_request_exception=False), []
    for route in READABLE:
        link = scene.best_link(route)
        for value in ["9" * 30, "\0"] if ON_POSTGRESQL else ["9" * 30, "-1", "²"]:
            query = dict.fromkeys(["page", "since", "lang", "variant", "order", "names"], value)
            query |= dict.fromkeys(["player", "tab", "to", "who", "round", "has"], value)
            # Only a club's pages read a period.
            periods = [f"season-{value}", f"year-{value}"] if route.startswith("c/") else []
            for period in (value, *periods):
                status = client.get(scene.path(route, link), query | {"period": period}).status_code
                faults += [(route, period)] * (status >= 500)
    scene.parts = dict.fromkeys(scene.parts, "9" * 30)
    for route in LINKED_PAGES:
        for ask in (client.get, client.post):
            with undone_afterwards():
                status = ask(scene.path(route, scene.best_link(route))).status_code
                faults += [route] * (status >= 500)
    assert faults == []


def test_no_name_becomes_markup_on_a_screen_that_the_phone_draws(node_phone):
    scene = Scene(NAMES, TEXT)
    for session in (scene.session, scene.tonight):
        phone = node_phone().open(session)
        uid = phone.call(NAMES[0], NAMES[3])
        phone.submit("costs/", label=TEXT, payer="p1", amount="9", split="some", sharers=["p2"])
        paths = ["", "sheet/", "standings/", "money/", "recap/", "unsent/", f"hands/{uid}/"]
        paths += ["players/", "players/new/", "players/p0/", "costs/"]
        for markup in [*map(phone.page, paths), phone.do("lead", phone.link)]:
            assert "&lt;u&gt;" in markup
            elements = parsed(markup).descendants()
            assert not [each.opening for each in elements if "u" in (each.tag, *each.attributes)]
