"""Without a signal the score stays readable, and what needs the server says so on our page."""

import pytest
from playwright.sync_api import expect

from tests.support.api_session import ApiSession
from tests.support.play import (
    enter_hand,
    open_menu,
    tap_hand,
    wait_for_entry,
    wait_until_kept_for_offline,
    watch_url,
)
from tests.support.server import wait_until

NEEDS_A_CONNECTION = "This needs a connection"


def has_kept_amounts(page, version):
    kept = "Object.entries(localStorage).find(([key]) => key.startsWith('amounts:'))?.[1] ?? '{}'"
    return page.evaluate(f"JSON.parse({kept}).version") == version


def transfers(session):
    return session.ask("GET", "/settlement").json()["transfers"]


def lines(page):
    places = page.get_by_role("dialog").get_by_role("listitem")
    expect(places).to_have_count(5)
    return [" ".join(text.split()) for text in places.all_inner_texts()]


@pytest.mark.parametrize("variant", ["chiamata", "pazza"])
@pytest.mark.service_worker
def test_the_provisional_standings_are_what_the_server_then_says(site, phone, variant):
    session = ApiSession(site, variant=variant, stake="0.50")
    session.play(caller="Bruno", partners=["Dario"], bid=70, result="won")
    session.open_on(phone)
    wait_until(lambda: has_kept_amounts(phone, 1), seconds=5)
    phone.context.set_offline(True)
    if variant == "pazza":
        phone.get_by_label("Exact bid").fill("85")
    tap_hand(phone, "Anna", "Bruno")
    phone.get_by_role("link", name="Standings", exact=True).click()
    provisional = lines(phone)
    phone.context.set_offline(False)
    wait_until(lambda: len(session.hands) == 2)
    phone.goto(f"{session.url}standings/")
    parts = phone.locator(".place :is(.rank, .name, b)").all_inner_texts()
    phone.goto(f"{session.url}money/")
    accounts = phone.locator("#accounts summary :is(.who, b)").all_inner_texts()
    amounts = dict(zip(accounts[::2], accounts[1::2], strict=True))
    final = [" ".join([*parts[at : at + 3], amounts[parts[at + 1]]]) for at in range(0, 15, 3)]
    assert provisional == final


def test_a_watcher_keeps_the_standings_too(site, phone, new_phone):
    ApiSession(site, stake="1").open_on(phone)
    watcher = new_phone()
    watcher.goto(watch_url(phone))
    enter_hand(phone, "Anna", "Carla")
    wait_until(lambda: has_kept_amounts(watcher, 1), seconds=5)
    watcher.context.set_offline(True)
    watcher.get_by_role("link", name="See the standings").click()
    assert lines(watcher)[0] == "1 Anna +2 +€2.00"


@pytest.mark.service_worker
def test_mark_paid_says_so_and_keeps_the_page(site, phone):
    session = ApiSession(site, stake="1")
    session.play(caller="Anna", partners=["Carla"], result="won")
    phone.goto(f"{session.url}money/")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Mark paid").first.click()
    expect(phone.get_by_text(NEEDS_A_CONNECTION)).to_be_in_viewport()
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Mark paid").first.click()
    expect(phone.get_by_text("✓ Paid")).to_have_count(1)


def test_on_a_plain_address_a_link_does_not_take_the_sheet_away(site, phone):
    phone.goto(ApiSession(site).url.replace(site.url, site.insecure_url))
    wait_for_entry(phone)
    enter_hand(phone, "Anna", "Carla")
    phone.context.set_offline(True)
    open_menu(phone, "History")
    expect(phone.get_by_text(NEEDS_A_CONNECTION)).to_be_in_viewport()
    expect(phone.locator(".sheet tbody tr")).to_have_count(1)


@pytest.mark.parametrize("leaving_by", ["a link", "going back"])
@pytest.mark.service_worker
def test_leaving_while_the_connection_is_checked_does_not_lose_the_form(site, phone, leaving_by):
    session = ApiSession(site, stake="1")
    session.play(caller="Anna", partners=["Carla"], result="won")
    wait_until_kept_for_offline(session.open_on(phone))
    phone.goto(f"{session.url}money/")
    owed = len(transfers(session))
    phone.evaluate(
        """() => { window.fetch = () => new Promise((resolve) => {
            window.answerTheCheck = () => resolve(new Response());
        }); }"""
    )
    phone.get_by_role("button", name="Mark paid").first.click()
    if leaving_by == "a link":
        phone.get_by_role("link", name="Home").click()
        phone.evaluate("answerTheCheck()")
        expect(phone.get_by_text("✓ Paid")).to_have_count(1)
    else:
        phone.go_back()
    wait_until(lambda: len(transfers(session)) == owed - 1, seconds=5)
