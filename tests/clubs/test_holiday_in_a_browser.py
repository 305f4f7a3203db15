"""A holiday's account on real phones."""

import pytest
from playwright.sync_api import expect

from tests.clubs import screens
from tests.support.pages import send
from tests.support.play import enter_hand, wait_for_entry, wait_until_kept_for_offline
from tests.support.server import wait_until

SHARE_SHEET = """
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ text, files }) => { shared.push(text ?? files[0].type); };
"""
SCENE = """
from datetime import date
from scorekeeper.clubs.models import Kind
from tests.clubs.support import *
first = loose_session(won("Anna", "Bruno"), stake_cents=50, title="Levanto")
group = Circle(services.found_from(first, [], "", kind=Kind.GROUP))
"""
HOLIDAY = f"""{SCENE}
group.evening(lost("Carla", "Dario"), won("Elena"), on="2026-03-07")
visitors = ["Anna", "Bruno", "Carla", "Giuseppe", "Giancarlo"]
group.evening(won("Giuseppe", "Anna", bid=75), players=visitors, on="2026-03-08")
for day in ("2026-03-09", "2026-03-10"):
    pairs = {{"players": visitors[1:], "variant": "briscola", "on": day}}
    group.evening(scores(1, -1, 1, -1, players=visitors[1:]), **pairs)
ids = [group.id(name) for name in FIVE]
dinner = services.NewCost("Dinner", ids[3], 6000, "EUR", date(2026, 3, 9), ids)
services.save_cost(group.club, dinner)
print(services.start_evening(group.club, ids).keeper_link)
"""
# Totals of +3, +3, -9, -4, +5, +6 and -4 at 0.50 a point, and 12.00 each to Dario for the dinner.
BALANCES = {"Anna": -1050, "Bruno": -1050, "Carla": -1650, "Dario": 4600, "Elena": -950}
BALANCES |= {"Giuseppe": 300, "Giancarlo": -200}


@pytest.mark.service_worker
def test_six_sittings_two_games_and_a_dinner_are_sent_in_five_taps_from_the_last_hand(site, phone):
    phone.add_init_script(SHARE_SHEET)
    phone.goto(f"{site.url}/s/{site.python(HOLIDAY).strip()}/")
    wait_for_entry(phone)
    enter_hand(phone, "Bruno", "Elena")

    def tap(role, name):
        control = phone.get_by_role(role, name=name, exact=True).first
        expect(control).to_be_in_viewport(ratio=1)
        return control

    send(phone, tap("link", "Standings"))
    send(phone, tap("button", "End the evening"))
    send(phone, tap("link", "Send the account"))
    tap("button", "Share").click()
    tap("button", "Share the picture").click()

    wait_until(lambda: len(phone.evaluate("shared")) == 2)
    text, picture = phone.evaluate("shared")
    assert text.startswith("Levanto\n6 evenings · 1 cost") and "in play" not in text
    assert screens.balances(screens.listed(text.partition("Who pays whom")[2])) == BALANCES
    assert picture == "image/png"


def test_a_payment_on_one_screen_reaches_every_other_by_itself(site, new_phone):
    tab, first, recap, second = site.python(
        f"{SCENE}second = services.play_again(group.club, first.club_evening.pk)\n"
        "print(group.url + 'tab/', first.keeper_link, first.recap_link, second.watch_link)"
    ).split()
    keeper, carla = new_phone(), new_phone().context
    carla.add_cookies([{"name": "my_name", "value": "Carla", "url": site.url}])
    paths = [f"/s/{second}/", f"/s/{second}/money/", f"/s/{second}/standings/", "/", tab]
    pages = {path: carla.new_page() for path in (*paths, f"/r/{recap}/")}
    for path, page in pages.items():
        page.goto(site.url + path)
        expect(page.locator("main")).to_contain_text("You owe" if path in paths else "Carla pays")

    keeper.goto(f"{site.url}/s/{first}/money/")
    row = keeper.get_by_role("listitem").filter(has_text="Carla pays")
    send(keeper, row.get_by_role("button", name="Mark paid"))
    for path, page in pages.items():
        gone = "You owe" if path in paths else "Carla pays"
        expect(page.locator("main")).not_to_contain_text(gone, timeout=30_000)


def test_a_page_stops_asking_once_its_link_is_replaced(site, phone):
    link = site.python(f"{SCENE}print(first.watch_link)").strip()
    statuses = []
    phone.on("response", lambda each: "/money/?" in each.url and statuses.append(each.status))
    phone.goto(f"{site.url}/s/{link}/money/")
    site.python(
        "from tests.support.sessions import Session, services\n"
        f"services.replace_link(Session.objects.get(watch_link='{link}'), keeper=False)"
    )
    for _turn in range(100):
        if 404 not in statuses:
            phone.wait_for_timeout(200)
    phone.wait_for_timeout(4000)  # longer than the page waits between two requests
    assert statuses.count(404) == 1


@pytest.mark.service_worker
def test_without_a_signal_home_says_that_its_debts_may_be_old(site, phone):
    phone.goto(f"{site.url}/s/{site.python(f'{SCENE}print(first.watch_link)').strip()}/")
    wait_until_kept_for_offline(phone)
    phone.goto(site.url)
    warning = phone.get_by_text("This may be out of date")
    expect(phone.get_by_text("Carla owes")).to_be_visible()
    expect(warning).to_be_hidden()
    phone.context.set_offline(True)
    phone.reload()
    expect(warning).to_be_visible()
