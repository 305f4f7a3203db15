"""The sheet with long, similar names, at each size of text."""

import pytest
from playwright.sync_api import expect

from tests.support.api_session import ApiSession
from tests.support.layout import cut_words, set_text_size, touching_words, words_in
from tests.support.pages import IS_IN_VIEW
from tests.support.play import (
    expect_saved,
    name_button,
    open_door,
    open_more,
    scrolls_sideways,
    tap_hand,
    totals,
    wait_for_entry,
)

NAMES = [
    *("Gianfranco", "Giancarlo", "Alessandro", "Alessandra", "Margherita"),
    *("Mariarosa", "Annunziata", "Giuseppe", "Giuseppina"),
]
SHOWN_TOTALS = ".tally, .sheet thead"
ZOOMED = {"viewport": {"width": 180, "height": 320}, "device_scale_factor": 2}


def phone_at(new_phone, size):
    """Some Android browsers enlarge text by zooming the whole page."""
    page = new_phone(locale="it", **(ZOOMED if size == "zoomed" else {}))
    if size != "zoomed":
        set_text_size(page, size)
    return page


def assert_all_in_view(page, names):
    assert not scrolls_sideways(page)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert cut_words(page) == []
    assert touching_words(page, "#board .scores") == touching_words(page, ".dock") == []
    shown = words_in(page, SHOWN_TOTALS)
    assert [word["text"] for word in shown[::2]] == names
    board = page.locator("#board").bounding_box()
    assert max(word["boxes"][0]["bottom"] for word in shown) <= board["y"] + board["height"] + 1
    for button in page.locator(".dock :is(button:not(.sr), .chip):visible").all():
        assert button.evaluate(IS_IN_VIEW)
        box, zoom = button.bounding_box(), page.evaluate("devicePixelRatio")
        assert min(box["width"], box["height"]) * zoom >= 43.9
    return min(word["size"] for word in shown) * page.evaluate("devicePixelRatio")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["100%", "150%", "200%", "zoomed"])
@pytest.mark.parametrize("people", [5, 7, 9])
def test_a_hand_is_three_taps_with_everything_whole_and_in_view(site, new_phone, people, size):
    names, page = NAMES[:people], phone_at(new_phone, size)
    session = ApiSession(site, names)
    session.play(caller=names[1], partners=[names[2]], bid=115, result="won")
    session.open_on(page)
    for control in (
        *(name_button(page, name) for name in names[2:4]),
        page.locator(".won:enabled"),
    ):
        smallest = assert_all_in_view(page, names)
        control.tap()
    expect_saved(page, 2)
    assert_all_in_view(page, names)
    assert smallest >= (13 if size == "100%" else 21)
    assert session.hands[1]["row"]["partners"] == [names[3]]


@pytest.mark.slow
@pytest.mark.parametrize("people", [7, 9])
def test_the_figures_of_pazza_can_be_read_at_a_full_table(site, phone, people):
    session = ApiSession(site, NAMES[:people], "pazza")
    for _ in range(3):
        session.play(scores=dict.fromkeys(NAMES[:5], 410))
    session.open_on(phone)
    assert assert_all_in_view(phone, NAMES[:people]) >= 13
    assert min(word["size"] for word in words_in(phone, ".sheet td")) >= 12.5


@pytest.mark.slow
def test_the_large_switch_is_remembered_and_asks_one_question_at_a_time(site, phone):
    ApiSession(site, NAMES[:5]).open_on(phone)
    assert phone.locator(".entry > :not(.more) :is(button, .chip):visible").count() == 14
    phone.locator(".menu summary").click()
    phone.get_by_label("Large text").check()
    phone.reload()
    wait_for_entry(phone)
    assert phone.evaluate("getComputedStyle(document.body).fontSize") == "24px"
    expect(phone.locator(".results .won")).to_be_hidden()
    for name in NAMES[:2]:
        expect(phone.locator("[data-door=more]")).to_be_in_viewport(ratio=1)
        name_button(phone, name).click()
    expect(phone.locator(".entry-head")).to_contain_text(
        "Gianfranco + Giancarlo", use_inner_text=True
    )
    expect(name_button(phone, NAMES[2])).to_be_hidden()
    phone.get_by_role("button", name="Back to the names").click()
    name_button(phone, NAMES[2]).click()
    phone.locator(".results .won").click()
    expect_saved(phone, 1)
    assert list(totals(phone).values()) == [2, -1, 1, -1, -1]


@pytest.mark.slow
@pytest.mark.parametrize("size", ["100%", "200%"])
def test_each_door_is_a_whole_screen_with_one_save_button_in_view(site, new_phone, size):
    page = ApiSession(site, NAMES).open_on(phone_at(new_phone, size))
    open_more(page)
    assert cut_words(page, "#door-more") == []
    for name in ("bid", "multiplier", "note", "penalty", "numbers", "lineup"):
        door = open_door(page, name)
        assert door.bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 640}
        assert door.locator(".primary:visible").evaluate(IS_IN_VIEW)
        assert cut_words(page, f"#door-{name}") == []


@pytest.mark.slow
@pytest.mark.parametrize(("people", "part"), [(5, "thead"), (9, ".tally")])
def test_without_a_signal_the_leader_is_marked(site, phone, people, part):
    ApiSession(site, NAMES[:people]).open_on(phone).context.set_offline(True)
    tap_hand(phone, "Giancarlo", "Alessandro")
    expect(phone.locator(f"{part} .leads b:visible")).to_have_text("+2")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["100%", "200%"])
def test_a_name_of_twelve_letters_stays_whole_on_its_button(site, new_phone, size):
    names, page = ["Massimiliano", "Mariagrazia", *NAMES[:3]], phone_at(new_phone, size)
    ApiSession(site, names).open_on(page)
    for name in names[:2]:
        assert cut_words(page, ".names") == []
        name_button(page, name).tap()
    assert cut_words(page, ".names") == []
