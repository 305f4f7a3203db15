"""A real browser that loses its connection to a real server."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.play import (
    RECENT_ROWS,
    SEVEN,
    end_session,
    enter_hand,
    expect_first,
    expect_saved,
    expect_waiting,
    has_sent_all,
    name_button,
    start_session,
    tap_hand,
    totals,
    type_a_note_too_long,
    wait_for_entry,
    wait_until_kept_for_offline,
)
from tests.support.server import wait_until


def waiting(page):
    return page.locator(".sheet .waiting")


def callers(page):
    """The column of each row's caller, oldest row first."""
    cells = page.locator(".sheet td:has(.caller)")
    return cells.evaluate_all("cells => cells.map(cell => cell.cellIndex - 1).reverse()")


def lose_replies(page, server, numbers):
    """The server gets every hand, but these requests (from 1) never get their answer."""
    counter = count(1)

    def handle(route):
        if next(counter) not in numbers:
            return route.continue_()
        request = route.request
        headers = {k: v for k, v in request.all_headers().items() if k not in ("host", "origin")}
        headers["cookie"] = f"csrftoken={headers['x-csrftoken']}"
        with server.client() as client:
            path = re.search(r"/s/.*", request.url)[0]
            assert client.post(path, content=request.post_data, headers=headers).status_code == 200
        route.abort()

    page.route("**/hands/?*", handle)
    return counter


def test_ten_hands_entered_offline_arrive_once_and_in_order_though_replies_are_lost(
    site, new_phone
):
    page = new_phone()
    start_session(page, site.insecure_url, SEVEN)
    assert not page.evaluate("isSecureContext")
    page.context.set_offline(True)
    order = [(hand + 1) % 7 for hand in range(10)]
    for hand, seat in enumerate(order):
        expect(page.locator("[data-lineup]")).to_contain_text(f"{SEVEN[hand % 7]} deals")
        tap_hand(page, SEVEN[seat], SEVEN[(seat + 1) % 7], band=[61, 71, 81][hand % 3])
    expect(waiting(page)).to_have_count(RECENT_ROWS)
    expect_waiting(page, 10)
    provisional = totals(page)

    requests = lose_replies(page, site, {1, 6})
    page.context.set_offline(False)
    expect_saved(page, 10)
    wait_until(lambda: has_sent_all(page))
    page.reload()
    expect_saved(page, 10)
    assert (callers(page), totals(page)) == (order[-RECENT_ROWS:], provisional)
    assert next(requests) > 12


def test_waiting_hands_survive_a_closed_tab_and_a_dead_server(server, phone):
    url = start_session(phone, server.insecure_url)
    server.kill()
    tap_hand(phone, "Anna", "Carla")
    tap_hand(phone, "Bruno", None, "lost")
    context = phone.context
    phone.close()
    server.start()
    page = context.new_page()
    page.goto(url)
    expect_saved(page, 2)
    assert list(totals(page).values()) == [3, -5, 2, 0, 0]


@pytest.mark.journey
def test_an_open_session_reloads_offline_and_goes_on(server, phone):
    url = start_session(phone, server.url)
    wait_until_kept_for_offline(phone)
    enter_hand(phone, "Anna", "Carla")
    server.kill()
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    tap_hand(phone, "Anna", "Carla")
    phone.goto(f"{url}standings/")
    expect_first(phone, "Anna", "+4")
    phone.goto(f"{url}history/")
    phone.get_by_role("main").get_by_role("link", name="Back").click()
    wait_for_entry(phone)
    expect(waiting(phone)).to_have_count(1)
    expect_waiting(phone, 1)
    tap_hand(phone, "Anna", "Carla")
    assert totals(phone)["Anna"] == 6
    server.start()
    expect_saved(phone, 3)


@pytest.mark.service_worker
def test_a_refused_hand_stays_to_be_corrected_and_keeps_its_place(site, phone):
    start_session(phone, site.url)
    phone.context.set_offline(True)
    type_a_note_too_long(phone)
    tap_hand(phone, "Anna", "Carla")
    tap_hand(phone, "Bruno", "Dario")
    phone.context.set_offline(False)
    expect(phone.locator("#problem")).to_contain_text("200")
    phone.reload()
    name_button(phone, "Elena").click()
    phone.get_by_role("button", name="Correct it").click()
    phone.locator("[name=note]").fill("short")
    phone.keyboard.press("Enter")
    phone.locator(".results .won").click()
    expect_saved(phone, 2)
    assert callers(phone) == [0, 1]
    expect(name_button(phone, "Elena")).to_have_attribute("data-role", "caller")


def test_undoing_a_hand_whose_reply_was_lost_removes_it_from_the_server(site, new_phone):
    page = new_phone()
    page.route("**/{events/*/?*,state/?*}", lambda route: route.abort())
    start_session(page, site.url)
    enter_hand(page, "Bruno", "Dario")
    lose_replies(page, site, range(1, 100))
    tap_hand(page, "Anna", "Carla")
    expect_waiting(page, 1)
    page.get_by_role("button", name="Undo hand 2").click()
    page.unroute_all(behavior="wait")
    wait_until(lambda: has_sent_all(page))
    page.reload()
    assert callers(page) == [1]
    page.get_by_role("button", name="Redo hand 2").click()
    expect_saved(page, 2)
    wait_until(lambda: has_sent_all(page))
    page.reload()
    assert callers(page) == [1, 0]


def test_a_hand_waiting_when_another_keeper_ends_the_session_is_still_counted(
    site, phone, new_phone
):
    url = start_session(phone, site.insecure_url)
    phone.context.set_offline(True)
    tap_hand(phone, "Anna", "Carla")
    phone.goto("about:blank")
    other = new_phone()
    other.goto(url)
    end_session(other)
    phone.context.set_offline(False)
    phone.goto(url)
    expect_saved(phone, 1)
    expect_saved(other, 1)


def test_when_storage_fails_the_message_is_shown_and_the_hand_kept(site, new_phone):
    page = new_phone()
    start_session(page, site.url)
    full = {"error": "disk_full", "message": "The disk is full."}
    page.route("**/hands/?*", lambda route: route.fulfill(status=503, json=full))
    tap_hand(page, "Anna", "Carla")
    expect(page.locator("#problem")).to_have_text("The disk is full.")
    page.unroute("**/hands/?*")
    page.context.clear_cookies()  # the CSRF cookie too
    expect_saved(page, 1)
    expect(page.locator("#problem")).to_be_empty()


@pytest.mark.service_worker
def test_an_installed_app_with_empty_storage_opens_a_pasted_link_and_lists_it(site, new_phone):
    phone = new_phone(whole=True)
    url = start_session(phone, site.url)
    tools = phone.context.new_cdp_session(phone)
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in obstacles} <= {"in-incognito"}
    start_url = site.url + phone.request.get(f"{site.url}/manifest.webmanifest").json()["start_url"]
    app = new_phone()
    app.goto(start_url)
    app.get_by_label("Open a link").fill(url)
    app.get_by_role("button", name="Open").click()
    wait_for_entry(app)
    app.goto(start_url)
    app.get_by_role("link", name="Continue").click()
    app.wait_for_url(url)


@pytest.mark.service_worker
def test_going_back_and_sending_the_start_form_again_finds_the_same_session(site, phone):
    with phone.expect_request(lambda r: r.method == "POST" and r.url.endswith("/new/")) as creation:
        url = start_session(phone, site.url)
    enter_hand(phone, "Anna", "Carla")
    phone.go_back()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    resent = phone.request.post(creation.value.url, data=creation.value.post_data, headers=form)
    assert resent.url == url
    phone.goto(site.url)
    expect(phone.get_by_role("link", name="1 hand")).to_have_count(1)
    expect(phone.get_by_role("link", name="Briscola Chiamata")).to_have_count(1)


@pytest.mark.service_worker
def test_a_page_that_the_worker_missed_is_taken_over(server, new_phone):
    page = new_phone()
    start_session(page, server.url)
    wait_until_kept_for_offline(page)
    # A hard reload always bypasses the worker. A page that loads as it activates sometimes does.
    with page.expect_navigation():
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
