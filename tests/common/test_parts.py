"""htmx is sent the part that it will swap, and no page around it."""

import re

import pytest

from tests.support.scene import Scene

RULES = {"rules_for": "chiamata", "preset": "usual"}


@pytest.mark.parametrize(
    ("route", "form", "target", "out_of_band"),
    [
        ("new/preview/", {"variant": "pazza", "rules_for": "chiamata"}, "house-rules", ["ending"]),
        ("new/preview/", RULES, "house-rules", []),
        ("new/preview/", RULES, "payouts", []),
        # A rule was ticked while another game's editor was still on its way.
        ("new/preview/", {"variant": "pazza", "rules_for": "chiamata"}, "payouts", []),
        ("s/<link>/rules/edit/", RULES, "house-rules", []),
        ("c/<link>/rules/preset/", RULES, "house-rules", []),
        ("c/<link>/rules/?variant=pazza", None, "club-rules", []),
        ("c/<link>/", None, "live", []),
        ("c/<link>/nights/<day:night>/", None, "live", []),
        *(
            (f"s/<link>/{page}/", None, "live", [])
            for page in ("history", "sheet", "standings", "table")
        ),
    ],
)
def test_the_answer_is_the_target_alone(db, client, route, form, target, out_of_band):
    scene, headers = Scene(), {"HX-Request": "true", "HX-Target": target}
    path = scene.path(route, scene.watcher["s"] if "table" in route else scene.best_link(route))
    response = (client.post if form else client.get)(path, form, headers=headers)
    assert re.match(rf'\s*<\w+[^>]*\sid="{target}"', response.text)
    assert re.findall(r'id="(\w+)"[^>]*hx-swap-oob', response.text) == out_of_band
    assert "</main>" not in response.text
    assert "HX-Request" in response["Vary"]
    assert "</main>" in (client.post if form else client.get)(path, form).text


def test_a_part_carries_the_pages_title(db, client):
    path = f"/s/{Scene(text='Friday').keeper['s']}/standings/"
    assert re.search(r"<title>\s*Friday", client.get(path, headers={"HX-Request": "true"}).text)


def test_a_page_without_a_part_answers_with_its_content(db, client):
    path = f"/c/{Scene().keeper['c']}/players/"
    assert "Anna" in client.get(path, headers={"HX-Request": "true"}).text
