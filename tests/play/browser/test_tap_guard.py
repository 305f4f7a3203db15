"""Controls stay still, and those that do are never slowed."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.api_session import ApiSession
from tests.support.play import FIVE, centre, expect_saved, name_button, open_more

A_MOMENT_MS = 700


@pytest.mark.parametrize("variant", ["chiamata", "pazza", "marianna"])
@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_opening_more_moves_no_other_control(site, new_phone, variant, size):
    page = new_phone(viewport={"width": size[0], "height": size[1]})
    ApiSession(site, FIVE[: 4 if variant == "marianna" else 5], variant).open_on(page)
    places = """() => [...entry.querySelectorAll(":is(button, label):not(.more *)")]
        .map((it) => [it.getBoundingClientRect().x, it.getBoundingClientRect().y + scrollY])"""
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    before = page.evaluate(places)
    open_more(page)
    expect(page.get_by_role("button", name="A monte")).to_be_visible()
    assert page.evaluate(places) == before


def test_hands_can_be_entered_as_fast_as_a_finger_goes(site, new_phone):
    page = ApiSession(site).open_on(new_phone(hurried=True))
    page.wait_for_timeout(A_MOMENT_MS)
    controls = [name_button(page, "Anna"), name_button(page, "Carla"), page.locator(".won")]
    for place in [centre(control) for control in controls] * 4:
        page.touchscreen.tap(*place)
    expect_saved(page, 4)


def test_a_control_that_a_live_update_puts_under_the_finger_ignores_the_tap(site, new_phone):
    session = ApiSession(site)
    session.play(caller="Anna", partners=["Carla"], result="won")
    page = session.open_on(new_phone(hurried=True))
    page.wait_for_timeout(A_MOMENT_MS)
    # The tap is made in the page, the instant that the other phone's hand is drawn.
    page.evaluate(
        """() => new MutationObserver((_, watch) => {
            watch.disconnect();
            const undo = [...document.getElementById("undo-bar").querySelectorAll("button")].pop();
            undo.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
            const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
            window.wasTaken = undo.dispatchEvent(tap);
        }).observe(board, { childList: true })"""
    )
    session.play(caller="Bruno", partners=["Dario"], result="won")
    page.wait_for_function("() => 'wasTaken' in window")
    assert page.evaluate("wasTaken") is False
    expect_saved(page, 2)


def test_a_double_tap_that_closes_a_dialog_does_not_reach_what_it_covered(site, new_phone):
    gap = 400
    page = ApiSession(site, FIVE[:4], "marianna").open_on(new_phone(hurried=True))
    for name in ("Count", "Use"):
        page.wait_for_timeout(A_MOMENT_MS)
        x, y = centre(page.get_by_role("button", name=name).first)
        tools, now = page.context.new_cdp_session(page), time.time()
        for at in (now, now + gap / 1000):
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": at}
                tools.send("Input.dispatchTouchEvent", touch)
            page.wait_for_timeout(gap)
    expect(page.locator(".results .won")).to_have_text("Save the deal 0–120")
