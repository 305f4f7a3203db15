from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import SMALL_TARGETS, run_axe
from tests.support.club import expect_board, follow, found_club, start_table
from tests.support.play import (
    FIVE,
    end_session,
    enter_hand,
    open_menu,
    scrolls_sideways,
    start_session,
    submit,
    totals,
    wait_for_entry,
)

LONG_NAME = "Maria Annunziata Buonaccorsi-Malaspina 🃏"


@pytest.mark.service_worker
def test_a_club_plays_three_evenings_and_settles_its_tab(site, phone, new_phone):
    club = found_club(phone, site.url)
    open_menu(phone, "Seasons")
    submit(phone, "Save")

    start_table(phone, club, ["Elena", "Anna", "Dario", "Bruno", "Carla"])
    wait_for_entry(phone)
    first_sheet = phone.url
    assert list(totals(phone)) == ["Elena", "Anna", "Dario", "Bruno", "Carla"]
    enter_hand(phone, "Anna", "Carla")
    enter_hand(phone, "Bruno", "Dario", "lost")
    end_session(phone)  # Anna +3, Carla +2, Elena 0, Dario −2, Bruno −3

    start_table(phone, club, ["Anna", "Bruno", "Carla", "Fabio"], guests="Zeno")
    wait_for_entry(phone)
    enter_hand(phone, "Bruno", None)
    end_session(phone)  # Bruno +4, the others −1

    start_session(phone, site.url, ["anna", "Bruno", "Carla", "Dario", "Ele"], stake="0.50")
    enter_hand(phone, "Ele", "anna")
    end_session(phone)  # Elena +2, Anna +1, the others −1
    open_menu(phone, "Settings")
    follow(phone, "Club")
    submit(phone, "Il Circolo")
    phone.get_by_label("Ele", exact=True).select_option(label="Elena")
    submit(phone, "Add the evening")
    expect(phone.get_by_role("button", name="Rematch")).to_be_visible()

    phone.goto(site.url)
    phone.locator("a[href^='/c/']").click()
    expect_board(phone, "Anna 13", "Carla 11", "Bruno 9", "Elena 8", "Dario 5", "Fabio 4")
    phone.get_by_label("Ranked by").select_option("total")
    expect_board(phone, "Anna +3", "Elena +2", "Bruno 0", "Carla 0", "Fabio −1", "Dario −3")

    follow(phone, "Tab")
    debts = phone.locator(".transfers li > p")
    owed = ["Dario pays Anna", "Fabio pays Elena", "Zeno pays Elena"]
    expect(debts).to_have_text(owed)
    expect(phone.locator(".transfers .due b")).to_have_text(["€1.50", "€0.50", "€0.50"])
    phone.get_by_text("In part").first.click()
    phone.locator(".transfers").get_by_label("Amount").first.fill("0,40")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("left of €1.50")).to_be_visible()
    for paid in (1, 2, 3):
        phone.get_by_role("button", name="Mark paid").first.click()
        expect(phone.locator(".transfers .paid")).to_have_count(paid)
    expect(debts).to_have_text(owed)

    phone.goto(f"{first_sheet}money/")
    expect(phone.get_by_role("heading", name="All paid").first).to_be_visible()
    expect(phone.get_by_role("button", name="Mark paid")).to_have_count(0)

    phone.goto(f"{club}share/")
    watcher = new_phone()
    watcher.goto(phone.locator("#watch-link").input_value())
    follow(watcher, "Tab")
    expect(watcher.get_by_role("heading", name="Nobody owes anything")).to_be_visible()
    expect(watcher.get_by_role("button", name="Remove")).to_have_count(0)


def test_the_usual_game_and_its_rules_reach_the_next_table(site, phone):
    club = found_club(phone, site.url)
    open_menu(phone, "Usual game and rules")
    phone.get_by_label("Usual game").select_option("rotonda")
    phone.locator("[name=rules_for][value=rotonda]").wait_for(state="attached")
    phone.get_by_text("House rules", exact=True).click()
    phone.get_by_label("What a hand is worth, step by step").fill("7, 8, 9, 10, 11, 12")
    expect(phone.locator("#payouts")).to_contain_text("+14")
    submit(phone, "Save")
    phone.wait_for_url(club)
    start_table(phone, club, FIVE)
    wait_for_entry(phone)
    enter_hand(phone, "Anna", "Carla")
    assert totals(phone)["Anna"] == 14


def test_a_club_works_without_javascript(site, new_phone):
    phone = new_phone(java_script_enabled=False)
    club = found_club(phone, site.url)
    start_table(phone, club, FIVE)
    phone.wait_for_url("**/s/*/")
    phone.goto(f"{club}evenings/")
    phone.locator(".list a").first.click()
    submit(phone, "Rematch")
    phone.wait_for_url("**/s/*/")
    phone.goto(club)
    expect(phone.locator("a[href^='/s/']")).to_have_count(1)  # the first table has ended


@pytest.fixture(scope="module")
def club_pages(site):
    """The address of each page of a club that has something to show on all of them."""
    return site.python(f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from tests.clubs.support import *
circle = Circle(stake_cents=50)
for day in range(1, 6):
    hands = [won(FIVE[day % 5], FIVE[day % 5 - 2], bid=60 + 7 * day), lost("Bruno", "Anna")]
    session = circle.evening(*hands, won("Anna", "Carla"), on=f"2026-03-0{{day}}")
circle.evening(won("Anna", bid=90), players=(*FIVE[:4], "Zeno"), variant="pazza")
services.start_evening(circle.club, [circle.id(name) for name in FIVE])
services.change_member(circle.club, circle.id("Carla"), "{LONG_NAME}", "member")
season = circle.season(place_points=[5, 4, 3], drop_worst=1, min_hands=5, jokers=1).pk
night = date(2026, 3, 5)
result = circle.result(night, Fabio=12, Zeno=-12).pk
services.play_joker(circle.club, night, circle.id("Anna"))
services.add_bonus(circle.club, night, circle.id("Dario"), -2, "Came late")
circle.pay(*circle.debts()[0][:2], 10)
anna, evening = circle.id("Anna"), session.club_evening.pk
for path in f'''?period=all ?period=season-{{season}} ?order=per_hand start/ evenings/
    evenings/{{evening}}/ players/ players/{{anna}}/ players/{{anna}}/edit/ seasons/ tab/
    nights/{{night}}/ results/{{result}}/ send/ settings/ rules/ share/ delete/'''.split():
    print(circle.url + path)
print(f"/s/{{session.keeper_link}}/club/ /s/{{loose_session().keeper_link}}/club/")
print("/clubs/new/")
""").split()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_fits_a_small_phone(site, new_phone, club_pages, scheme):
    phone = new_phone(color_scheme=scheme, locale="it" if scheme == "dark" else "ro")
    for path in club_pages:
        assert phone.goto(site.url + path).ok
        phone.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        # The sticky button would otherwise lie over whatever happens to be behind it.
        phone.evaluate("document.querySelector('.sticky')?.classList.remove('sticky')")
        results = run_axe(phone)
        assert not results.violations_count, f"{path}: {results.generate_report()}"
        assert phone.evaluate(SMALL_TARGETS) == [], path
        assert not scrolls_sideways(phone), path
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not scrolls_sideways(phone), path
