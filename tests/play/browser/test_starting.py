"""The screen that starts an evening, on a small phone."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import barriers
from tests.support.play import FIVE, NINE, centre, totals, wait_for_entry
from tests.support.starting import expect_chips, open_games, start_session


def chip(page, name):
    return page.locator("#seated button", has_text=name)


def start(page):
    page.locator("main .primary").click()
    wait_for_entry(page)


def test_starting_fits_the_screen_even_with_recent_players(site, phone):
    start_session(phone, site.url, NINE)
    for language, names in product(("en", "it", "ro"), (FIVE, NINE)):
        phone.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])
        phone.goto(f"{site.url}/new/?{len(names)}")  # the same address would bring the names back
        expect(phone.locator("html")).to_have_attribute("lang", language)
        phone.locator("#names").fill("\n".join(names))
        expect_chips(phone, names)
        phone.locator("[data-stake='0.5']").click()
        assert phone.evaluate("document.documentElement.scrollHeight") <= 640


@pytest.mark.service_worker
def test_names_are_typed_moved_corrected_and_removed(site, phone):
    phone.goto(f"{site.url}/new/")
    phone.get_by_label("Who is playing").press_sequentially(
        "Bruno\nUgo,Maria Pia e Anna\nCrla\nEle"
    )
    expect_chips(phone, ["Bruno", "Ugo", "Maria Pia", "Anna", "Crla"])
    chip(phone, "Ugo").click()
    phone.get_by_role("button", name="Remove").click()
    chip(phone, "Crla").click()
    phone.get_by_label("Name", exact=True).fill("Carla")
    phone.get_by_label("Move earlier").click()
    expect_chips(phone, ["Bruno", "Maria Pia", "Carla", "Anna"])
    chip(phone, "Maria Pia").press("Delete")
    phone.keyboard.press("ArrowLeft")
    phone.keyboard.press("Escape")
    expect_chips(phone, ["Carla", "Bruno", "Anna"])
    phone.mouse.move(*centre(chip(phone, "Anna")))
    phone.mouse.down()
    phone.mouse.move(*centre(chip(phone, "Carla")), steps=4)
    phone.mouse.up()
    expect_chips(phone, ["Anna", "Carla", "Bruno"])
    assert barriers(phone) == []
    start(phone)
    assert list(totals(phone))[:4] == ["Anna", "Carla", "Bruno", "Ele"]


def test_a_page_of_text_pasted_as_a_name_leaves_its_error_in_sight(site, phone):
    phone.goto(f"{site.url}/new/")
    phone.get_by_label("Who is playing").fill("\n".join([*FIVE[:4], "word " * 800]))
    expect(phone.locator("#seated button")).to_have_count(5)
    expect(phone.locator("#part-names")).to_be_hidden()
    phone.locator("main .primary").click()
    expect(phone.locator("#names-error")).to_be_in_viewport()
    assert phone.locator("#seated").bounding_box()["height"] < 200


def test_a_row_of_words_is_offered_as_people_and_a_heading_is_named(site, phone):
    phone.goto(f"{site.url}/new/")
    phone.get_by_label("Who is playing").fill("Giovedì\n1. Anna\n2. Bruno\n3.")
    expect(phone.get_by_text("Left out: Giovedì")).to_be_visible()
    expect(phone.locator("#game-note")).to_have_text("Not for 2 players")
    phone.get_by_label("Who is playing").fill("Carla Dario Elena")
    phone.get_by_role("button", name="Add").click()
    phone.get_by_role("button", name="Make it 3 people").click()
    expect_chips(phone, FIVE)
    expect(phone.locator("#game-note")).to_have_text("At 60–60 the caller wins")


@pytest.mark.service_worker
def test_back_brings_the_form_as_it_was_left(site, phone):
    start_session(phone, site.url)
    phone.goto(f"{site.url}/new/")
    for name in FIVE[::-1]:
        phone.get_by_role("checkbox", name=name).check()
    phone.get_by_label("Who is playing").fill("Fab")
    phone.get_by_label("A kitty").check()
    open_games(phone)
    phone.locator("[name=variant][value=rotonda]").check()
    phone.locator("[name=rules_for][value=rotonda]").wait_for(state="attached")
    phone.get_by_label("Nobody", exact=True).check()
    start(phone)
    phone.go_back()
    expect_chips(phone, FIVE[::-1])
    expect(phone.get_by_label("Who is playing")).to_have_value("Fab")
    expect(phone.get_by_label("A kitty")).to_be_checked()
    expect(phone.get_by_role("button", name="0.10")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#game-name")).to_have_text("Rotonda")
    expect(phone.locator("#game-note")).to_have_text("At 60–60 nobody wins")


def test_the_games_line_follows_the_match_and_the_target(site, phone):
    phone.goto(f"{site.url}/new/")
    phone.get_by_label("Who is playing").fill("Giuseppe\nGiancarlo")
    open_games(phone)
    line = phone.locator("#game > summary")
    phone.locator("[name=variant][value=briscola]").check()
    expect(line).to_contain_text("Best of 3")
    phone.get_by_label("How long a match is").select_option(label="Best of 5")
    expect(line).to_contain_text("Best of 5")
    phone.get_by_label("Find a game").fill("ciapano")
    phone.get_by_role("radio", name="Ciapanò").check()
    phone.get_by_label("Points that end a game").fill("41")
    expect(line).to_contain_text("One game · To 41 · lowest wins")
    phone.get_by_role("button", name="Start", exact=True).click()
    expect(phone).to_have_title("Ciapanò")
