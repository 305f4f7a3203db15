"""Choices made on a page that is on screen while its scripts are still on their way."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.recording.tables import Table
from tests.support.club import found_club, start_table
from tests.support.play import (
    FIVE,
    agree,
    compare,
    end_session,
    enter_hand,
    expect_saved,
    name_button,
    submit,
    wait_for_entry,
)
from tests.support.starting import open_games


@pytest.fixture
def page(new_phone):
    return new_phone(service_workers="block")


@contextmanager
def scripts_held(page):
    """htmx starts only after every module has arrived."""
    held = []
    page.route("**/js/app.*js", lambda route: held.append(route))
    yield
    assert page.evaluate("performance.getEntriesByType('navigation')[0].domComplete") == 0
    (route,) = held
    route.continue_()
    page.unroute("**/js/app.*js")


def test_an_answer_about_another_phones_hand_is_shown_on_the_sheet(site, page):
    table = Table(site)
    name_button(table.open_on(page), "Anna").click()
    table.play(caller="Anna", partners=["Carla"], result="won")
    expect_saved(page, 1)
    name_button(page, "Carla").click()
    page.locator(".results .won").click()
    with scripts_held(page):
        compare(page)
        page.get_by_role("combobox").select_option(label="Another hand, at the end")
    expect(page.locator("#outcome li")).to_have_count(2)
    agree(page)
    expect_saved(page, 2)


def test_a_game_brings_its_house_rules(site, page):
    with scripts_held(page):
        page.goto(f"{site.url}/new/", wait_until="commit")
        open_games(page)
        page.locator("[name=variant][value=rotonda]").check()
    expect(page.locator("[name=rules_for]")).to_have_value("rotonda")


def test_a_house_rule_reaches_the_payouts(site, page):
    with scripts_held(page):
        page.goto(f"{Table(site).url}rules/edit/", wait_until="commit")
        page.get_by_label("The unit of each band").fill("7, 8, 9, 10, 11, 12")
    expect(page.locator("#payouts")).to_contain_text("+14")


def test_a_clubs_usual_game_is_the_one_saved(site, page):
    club = found_club(page, site.url)
    with scripts_held(page):
        page.goto(f"{club}rules/", wait_until="commit")
        page.get_by_label("Usual game").select_option("rotonda")
    expect(page.locator("[name=rules_for]")).to_have_value("rotonda")
    submit(page, "Save")
    page.goto(f"{club}rules/")
    expect(page.get_by_label("Usual game")).to_have_value("rotonda")


def test_a_board_is_ranked_as_its_label_says(site, page):
    club = found_club(page, site.url, FIVE)
    start_table(page, club, FIVE)
    wait_for_entry(page)
    enter_hand(page, "Anna", "Carla")
    end_session(page)
    with scripts_held(page):
        page.goto(club, wait_until="commit")
        page.get_by_label("Ranked by").select_option(label="Evenings won")
    expect(page.locator("#results h2")).to_have_text("Evenings won")
