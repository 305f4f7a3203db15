import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import UNHURRIED
from tests.support.play import (
    FIVE,
    NINE,
    SEVEN,
    end_session,
    enter_hand,
    expect_first,
    expect_saved,
    give_penalty,
    name_button,
    open_door,
    open_menu,
    open_more,
    open_tab,
    scrolls_sideways,
    start_session,
    tap_hand,
    totals,
    type_a_note_too_long,
    wait_for_entry,
)
from tests.support.starting import open_games


def test_seven_people_play_two_rounds_and_settle(site, phone):
    start_session(phone, site.url, SEVEN, stake="0,50")
    dice, expected = random.Random(7), dict.fromkeys(SEVEN, 0)
    for hand in range(15):
        out = (SEVEN[hand % 7], SEVEN[hand % 7 - 1])
        expect(phone.locator("[data-lineup]")).to_have_text(
            f"{out[0]} deals, and sits out with {out[1]}"
        )
        caller, partner, *defenders = dice.sample([name for name in SEVEN if name not in out], 5)
        result, band = dice.choice(["won", "lost"]), dice.choice([None, None, 71, 81])
        unit = {None: 1, 71: 2, 81: 3}[band] * (1 if result == "won" else -1)
        if hand % 5 == 4:
            partner, defenders = None, [partner, *defenders]
        enter_hand(phone, caller, partner, result, band=band)
        expected[caller] += unit * (2 if partner else 4)
        for name in defenders:
            expected[name] -= unit
        if partner:
            expected[partner] += unit
    assert totals(phone) == expected
    assert not scrolls_sideways(phone)

    end_session(phone)
    ranked = phone.locator(".ranking .name").all_inner_texts()
    assert ranked == sorted(SEVEN, key=lambda name: -expected[name])
    owed = {name: 50 * total for name, total in expected.items()}
    open_tab(phone, "Money")
    for line in phone.locator("#transfers li").all_inner_texts():
        payer, payee, euros, cents = re.search(r"(\w+) pays (\w+)\s+€(\d+)\.(\d+)", line).groups()
        owed[payer] += int(euros + cents)
        owed[payee] -= int(euros + cents)
    assert not any(owed.values())
    for _ in range(phone.locator("#transfers li").count()):
        with phone.expect_navigation():
            phone.get_by_role("button", name="Mark paid").first.click()
    expect(phone.get_by_role("heading", name="All paid").first).to_be_visible()


@pytest.mark.journey
def test_three_taps_need_no_scrolling_move_no_name_and_show_the_payout(site, phone):
    start_session(phone, site.url, NINE)
    enter_hand(phone, "Bruno", "Carla")
    buttons = phone.locator(".names button:visible, .results button")
    places = [button.bounding_box() for button in buttons.all()]
    name_button(phone, "Carla").tap()
    name_button(phone, "Fabio").tap()
    expect(phone.locator(".results .won")).to_have_text("Won Carla +2 · Fabio +1")
    phone.get_by_label("Cappotto").tap()
    expect(phone.locator(".results .lost")).to_have_text("Lost Carla −4 · Fabio −2")
    assert [button.bounding_box() for button in buttons.all()] == places
    assert phone.evaluate("document.documentElement.scrollHeight") == 640
    assert not scrolls_sideways(phone)


@pytest.mark.parametrize("locale", ["it", "ro"])
def test_longer_words_move_no_name_either(site, phone, new_phone, locale):
    page = new_phone(locale=locale)
    page.goto(start_session(phone, site.url, SEVEN, variant="monte"))
    wait_for_entry(page)
    buttons = page.locator(".names button:visible, .results button")
    places = [button.bounding_box() for button in buttons.all()]
    for name in ("Bruno", "Carla"):
        name_button(page, name).tap()
        assert [button.bounding_box() for button in buttons.all()] == places
    assert not scrolls_sideways(page, ".names button")


def test_plain_numbers_take_one_line_for_each_player(site, phone):
    start_session(phone, site.url, NINE)
    open_door(phone, "numbers")
    assert [row.bounding_box()["height"] for row in phone.locator(".number").all()] == [44] * 9


@pytest.mark.service_worker
def test_undo_and_redo_survive_a_reload(site, phone):
    start_session(phone, site.url)
    enter_hand(phone, "Anna", "Carla")
    enter_hand(phone, "Anna", "Carla")
    phone.get_by_role("button", name="Undo hand 2").click()
    expect(phone.locator("#undo-bar")).to_contain_text("Hand 2 removed")
    phone.reload()
    expect_saved(phone, 1)
    phone.get_by_role("button", name="Redo").click()
    expect_saved(phone, 2)
    assert totals(phone)["Anna"] == 4


def test_a_negative_adjustment_needs_only_digits(site, phone):
    start_session(phone, site.url)
    open_door(phone, "numbers").get_by_label("An adjustment the dealer").check()
    dario = phone.get_by_role("group", name="Dario")
    dario.get_by_label("minus").tap()
    dario.get_by_role("textbox").press("4")
    phone.get_by_role("button", name="Save as an adjustment").click()
    expect_saved(phone, 1)
    give_penalty(phone, "Anna")
    expect_saved(phone, 2)
    assert list(totals(phone).values()) == [-4, 1, 1, -3, 1]


@pytest.mark.service_worker
def test_an_impossible_hand_comes_back_into_the_form(site, phone):
    start_session(phone, site.url)
    type_a_note_too_long(phone)
    tap_hand(phone, "Anna", "Carla")
    expect(phone.locator("#note-error")).to_contain_text("200")
    expect(phone.locator("#note-error")).to_be_in_viewport(ratio=1)
    expect(phone.locator("[name=note]")).to_have_value("x" * 201)
    phone.locator("[name=note]").fill("short")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="Discard").click(trial=True)
    phone.locator(".results .lost").click()
    expect_saved(phone, 1)
    assert totals(phone)["Anna"] == -2


@pytest.mark.service_worker
def test_a_tap_on_a_row_explains_it_and_corrects_it(site, phone):
    start_session(phone, site.url)
    enter_hand(phone, "Anna", "Carla", band=71)
    phone.locator(".sheet tbody td").first.click()
    expect(phone.get_by_text("Bid 71–80, ×2 · won: caller +4")).to_be_visible()
    wait_for_entry(phone)
    name_button(phone, "Dario").click()
    phone.get_by_role("button", name="Save, still won").click()
    expect(phone.locator("#undo-bar")).to_contain_text("Hand 1 corrected")
    assert list(totals(phone).values()) == [4, -2, -2, 2, -2]


def test_undo_on_the_end_screen_reopens_play(site, phone):
    start_session(phone, site.url)
    enter_hand(phone, "Anna", "Carla")
    end_session(phone)
    phone.get_by_role("button", name="Undo the end").click()
    wait_for_entry(phone)
    expect_saved(phone, 1)


@pytest.mark.journey
def test_a_whole_session_works_without_javascript(site, new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto(f"{site.url}/new/")
    page.get_by_label("Who is playing").fill(", ".join(FIVE))
    page.get_by_role("button", name="Start").click()
    page.get_by_role("group", name="Caller", exact=True).get_by_label("Bruno").check()
    page.get_by_role("group", name="Partner", exact=True).get_by_label("Elena").check()
    open_more(page)
    page.get_by_role("textbox", name="Points taken").fill("75")
    page.keyboard.press("Enter")  # must not record a loss
    page.get_by_role("button", name="Won").click()
    expect(page.locator("#undo-bar")).to_contain_text("1. Bruno with Elena: won, took 75")
    end_session(page)
    expect_first(page, "Bruno", "+2")


def test_the_new_session_screen_suggests_finds_and_previews(site, phone):
    phone.goto(f"{site.url}/new/")
    shown = phone.locator("#variants .chip:visible input")

    def offered():
        return [radio.get_attribute("value") for radio in shown.all()]

    phone.get_by_label("Who is playing").fill("Anna, Bruno")
    open_games(phone)
    assert offered()[:5] == ["chiamata", "briscola", "scoperta", "marianna", "mariaggia"]
    phone.get_by_role("searchbox").fill("GINGO")
    assert offered() == ["chiamata", "pazza"]
    phone.get_by_text("House rules", exact=True).click()
    phone.get_by_role("button", name="Tournament").click()
    expect(phone.locator("#payouts tbody tr").nth(2)).to_have_text("81–120 +6 +3 −3 +12")
    phone.get_by_label("What a hand is worth, step by step").fill("1, 2, 10")
    expect(phone.locator("#payouts tbody tr").nth(2)).to_have_text("81–120 +20 +10 −10 +40")
    expect(phone.get_by_label("What a hand is worth, step by step")).to_be_focused()
    phone.get_by_label("Who is playing").fill(", ".join(FIVE))
    phone.get_by_role("button", name="Start").click()
    wait_for_entry(phone)
    expect(phone.locator("[value=carichi]")).to_have_count(0)
    enter_hand(phone, "Anna", "Bruno", band=81)
    assert totals(phone)["Anna"] == 20


def test_the_clock_runs_down_and_then_only_announces_the_end(site, phone):
    phone.clock.install()
    phone.add_init_script(UNHURRIED)  # again, on top of the false clock
    start_session(phone, site.url, variant="pazza")
    notice = phone.locator("[data-ends-at]")
    expect(notice).to_contain_text(re.compile("18[01] min left"))
    phone.clock.fast_forward("03:01:00")
    expect(notice).to_contain_text("Time is up")
    phone.get_by_label("Exact bid").fill("70")
    enter_hand(phone, "Anna", "Bruno")
    open_menu(phone, "Table view")
    expect_first(phone, "Anna", "+70")
