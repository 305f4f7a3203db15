"""What older browsers and WebKit do differently, played by Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api_session import ApiSession
from tests.support.browser import UNHURRIED
from tests.support.play import expect_saved, open_more, tap_hand

LACKS = {
    "findLast": "delete Array.prototype.findLast",
    "BroadcastChannel": "delete window.BroadcastChannel",
    ":has": "const { supports } = CSS; CSS.supports = (it) => !/:has/.test(it) && supports(it)",
}


def without_has(route):
    response = route.fetch()
    route.fulfill(response=response, body=re.sub(r":has\(", ":unknown(", response.text()))


@pytest.mark.parametrize("feature", LACKS)
def test_a_browser_that_is_too_old_gets_the_plain_form(site, new_phone, feature):
    page = new_phone()
    page.add_init_script(LACKS[feature])
    if feature == ":has":
        page.route("**/*.css", without_has)
    page.goto(ApiSession(site).url)
    expect(page.locator("[name=note]")).to_be_hidden()
    open_more(page)
    page.locator("[name=note]").fill("plain")
    page.get_by_role("group", name="Caller", exact=True).get_by_label("Bruno").check()
    page.get_by_role("group", name="Partner", exact=True).get_by_label("Elena").check()
    page.get_by_role("button", name="Won").click()
    expect(page.locator("#undo-bar")).to_contain_text("Bruno with Elena: won (plain)")


def test_a_stalled_save_is_tried_again_without_abort_signal_timeout(site, new_phone):
    page, stalled = new_phone(), []
    page.clock.install()
    page.add_init_script(f"{UNHURRIED}; delete AbortSignal.timeout")
    ApiSession(site).open_on(page)
    page.route("**/hands/?*", lambda route: stalled.append(route), times=1)
    with page.expect_request("**/hands/?*"):
        tap_hand(page, "Anna", "Carla")
    page.clock.fast_forward(11_000)
    expect_saved(page, 1)
    assert len(stalled) == 1


def test_a_refused_wake_lock_is_asked_for_again_on_the_first_tap(site, phone):
    phone.add_init_script(
        """localStorage.setItem("awake", "true");
        addEventListener("pointerdown", () => { window.isTapped = true; }, true);
        navigator.wakeLock.request = async () => {
            if (!window.isTapped) throw new DOMException("No gesture", "NotAllowedError");
            window.locks = (window.locks ?? 0) + 1;
            return { release() {} };
        };"""
    )
    ApiSession(site).open_on(phone)
    tap_hand(phone, "Anna", "Carla")
    assert phone.evaluate("window.locks") == 1


@pytest.mark.parametrize("was_ticked", [False, True])
def test_a_wake_lock_that_is_refused_after_a_tap_unticks_its_box_and_says_so(
    site, phone, was_ticked
):
    phone.add_init_script(
        f"""localStorage.setItem("awake", "{str(was_ticked).lower()}");
        navigator.wakeLock.request = () => Promise.reject(new Error("Not allowed"));"""
    )
    ApiSession(site).open_on(phone)
    phone.locator(".menu summary").click()
    box = phone.get_by_label("Keep the screen awake")
    if not was_ticked:
        box.click()
    expect(phone.get_by_text("will not keep the screen awake")).to_be_visible()
    expect(box).not_to_be_checked()
