"""What a release served still answers, and so does what its cached pages send."""

import json
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from tests.safety.routes import Page, served_routes
from tests.safety.scene import Scene, everything_stored, undone_afterwards

LISTS = sorted(Path(__file__).parent.glob("*/addresses.json"))
RULES = {"rules_for": "chiamata", "preset": "usual"}


@pytest.fixture(params=LISTS, ids=lambda path: path.parent.name)
def served(request):
    return json.loads(request.param.read_text())


@pytest.fixture
def scene(db):
    return Scene()


def test_the_first_release_is_listed():
    assert LISTS[0].parent.name == "1.0.0"


def test_its_routes_and_static_files_are_still_there(served):
    assert {*served["pages"], *served["api"]} <= set(served_routes())
    assert [name for name in served["static"] if not finders.find(name)] == []


def test_its_pages_open_and_its_forms_are_taken(served, scene):
    for route, page in served["pages"].items():
        path = scene.path(route, scene.best_link(route))
        if page["opens"]:
            assert Client().get(path, follow=True).status_code == 200, route
        if page["form"] is not None:
            with undone_afterwards():
                scene.get_ready_for(route)
                before = everything_stored()
                status = Client().post(path, scene.form(Page("", page["form"]))).status_code
                if "<str:link>" in route:
                    assert status in (200, 303) and everything_stored() != before, route
                else:
                    # Some of these forms are listed with a wrong value in them.
                    assert status in (200, 302, 303, 422), route


@pytest.mark.parametrize(
    ("route", "form", "target", "selected"),
    [
        ("new/preview/", {"variant": "pazza"}, "house-rules", ["house-rules", "ending"]),
        ("new/preview/", RULES | {"preview": "1"}, "payouts", ["payouts"]),
        ("new/preset/", RULES, "house-rules", ["house-rules"]),
        ("s/<link>/rules/edit/", RULES, "house-rules", ["house-rules"]),
        ("s/<link>/rules/edit/", RULES | {"preview": "1"}, "payouts", ["payouts"]),
        ("s/<link>/rules/preset/", RULES, "house-rules", ["house-rules"]),
        ("c/<link>/rules/", RULES, "house-rules", ["house-rules"]),
        ("c/<link>/rules/", RULES | {"preview": "1"}, "payouts", ["payouts"]),
        ("c/<link>/rules/preset/", RULES, "house-rules", ["house-rules"]),
        ("c/<link>/rules/?variant=pazza", None, "club-rules", ["club-rules"]),
        ("c/<link>/?period=all", None, "results", ["results", "game", "order"]),
        *(
            (f"s/<link>/{page}/", None, None, ["live"])
            for page in ("history", "sheet", "standings", "story", "table")
        ),
        ("s/<link>/?play", None, None, ["lookups", "state"]),
    ],
)
def test_a_page_of_the_first_release_finds_the_parts_that_it_cuts_out(
    scene, route, form, target, selected
):
    client = Client(headers={"HX-Request": "true", "HX-Target": target} if target else {})
    path = scene.path(route, scene.best_link(route))
    response = client.get(path) if form is None else client.post(path, form)
    assert [part for part in selected if f'id="{part}"' not in response.text] == []
