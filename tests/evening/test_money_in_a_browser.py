import pytest
from playwright.sync_api import expect

from tests.recording.forms_support import send
from tests.support.accessibility import barriers

TABLES = """
from tests.clubs.support import loose_session, play, scores
from tests.support.play import NINE
from scorekeeper.play.evening import SharedCost
staked = loose_session(scores(-7, 4, 3, 0, 0), stake_cents=100)
hand = scores(20, 16, -1, -2, -3, -4, -5, -10, -11, players=NINE)
kitty = loose_session(hand, players=NINE, stake_cents=100, kitty=True)
play.save_cost(kitty, SharedCost("Birre", "p0", 2400, losers=3))
play.join_households(kitty, "p3", "p7")
play.add_payment(kitty, "p4", "", 100)
print(staked.keeper_link, staked.watch_link, kitty.keeper_link)
"""


@pytest.fixture(scope="module")
def urls(site):
    addresses = (f"{site.url}/s/{link}/" for link in site.python(TABLES).split())
    return dict(zip(("keeper", "watcher", "kitty"), addresses, strict=True))


def test_paying_my_own_debt_moves_no_row_and_reaches_the_one_who_is_owed(urls, new_phone):
    anna, bruno = new_phone(), new_phone()
    anna.goto(f"{urls['keeper']}me/?player=p0&tab=money")
    bruno.goto(f"{urls['watcher']}me/?player=p1&tab=money")
    expect(bruno.get_by_role("heading", name="Anna owes you €4.00")).to_be_visible()
    row = anna.locator("#debt-p0-p1")
    before = row.bounding_box()
    send(anna, row.get_by_role("button", name="Mark paid"))
    expect(anna.get_by_role("heading", name="You owe Carla €3.00")).to_be_visible()
    assert row.bounding_box() == pytest.approx(before, abs=1)
    expect(bruno.get_by_role("heading", name="You are square")).to_be_visible()


def test_nine_players_with_a_kitty_and_a_couple_meet_no_barrier(urls, new_phone):
    page = new_phone(locale="it", color_scheme="dark")
    page.goto(f"{urls['kitty']}me/?player=p7&tab=money")
    assert barriers(page) == []
