"""From a first visit to next week, on the keeper's phone, a friend's and a television."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import barriers
from tests.support.play import (
    FIVE,
    end_session,
    enter_hand,
    expect_saved,
    name_button,
    start_session,
    wait_for_entry,
    watch_url,
)

COUNTS_TAPS = """addEventListener("pointerdown", () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""


def taps_since_last_asked(page):
    return int(page.evaluate("[sessionStorage.taps, sessionStorage.taps = 0][0]"))


@pytest.mark.service_worker
def test_six_taps_to_a_first_hand_and_four_to_next_weeks(site, new_phone):
    keeper, friend, television = new_phone(), new_phone(), new_phone()
    keeper.context.add_init_script(COUNTS_TAPS)
    start_session(keeper, site.url, stake="0.50")
    question = keeper.locator(".entry-head h2")
    expect(question).to_have_text("Who called?")
    name_button(keeper, "Anna").click()
    expect(question).to_have_text("With whom?")
    name_button(keeper, "Carla").click()
    expect(question).to_have_text("How did it go?")
    keeper.locator(".results .won").click()
    expect_saved(keeper, 1)
    assert taps_since_last_asked(keeper) <= 6

    watched = watch_url(keeper)
    television.goto(f"{watched}table/")
    friend.goto(watched)
    friend.get_by_text("Which one are you?").click()
    friend.get_by_role("link", name="Dario").click()
    expect(friend.locator(".sheet .me")).to_contain_text("Dario")
    enter_hand(keeper, "Anna", "Bruno")
    expect(friend.locator("#last-hand")).to_have_text("Hand 2: Anna called, and won with Bruno.")
    expect(friend.locator("#mine")).to_contain_text("Dario: place 4 of 5")
    expect(friend.locator("#mine")).to_contain_text("You owe Anna €1.00")
    assert barriers(friend) == []

    end_session(keeper)
    for page in (keeper, friend, television):
        expect(page.get_by_role("heading", name="Anna wins, +4")).to_be_visible()
    assert barriers(keeper) == []
    expect(keeper.locator(".sticky").get_by_role("button", name="Rematch")).to_be_in_viewport()

    keeper.goto(site.url)
    taps_since_last_asked(keeper)
    keeper.get_by_role("button", name="Rematch").click()
    wait_for_entry(keeper)
    expect(keeper.locator("#unpaid")).to_contain_text("Dario owes Anna €1.00")
    enter_hand(keeper, "Dario", "Elena")
    assert taps_since_last_asked(keeper) <= 4
    expect(friend.locator("#mine")).to_contain_text("You lead, Dario")
    expect(television.get_by_role("heading", name="Dario leads, +2")).to_be_visible()
    assert television.url == f"{friend.url}table/" == f"{watch_url(keeper)}table/"


def test_without_a_signal_a_race_is_announced_and_counted(site, phone):
    start_session(phone, site.url, FIVE[:2], variant="marianna")
    phone.context.set_offline(True)
    for announced in ("", "Bruno wins the game, 160–80", ""):
        phone.locator("#points1").fill("80")
        phone.get_by_role("button", name="Save the deal").click()
        expect(phone.locator("#points1")).to_have_value("")
        expect(phone.locator(".game-news:visible")).to_have_text([announced] if announced else [])
    expect(phone.locator("[data-score=matches]")).to_have_text(["0", "1"])


def test_a_notice_leaves_the_sheet_and_the_panel_in_view_on_a_wide_screen(site, phone):
    phone.set_viewport_size({"width": 640, "height": 360})
    phone.goto(site.url)
    phone.get_by_role("button", name="Try a sample evening").click()
    expect(phone.get_by_text("This is a sample.")).to_be_in_viewport()
    for part in (".sheet thead", ".names", ".results"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
