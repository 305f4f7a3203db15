"""Using a club in the browser the way its keeper does. Pages are in English."""

from playwright.sync_api import expect

from scorekeeper.common.forms import MOST_NAMES_UNSEEN
from tests.support.play import SEVEN, submit


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def found_club(page, url, names=SEVEN, stake="0,50"):
    page.goto(url)
    follow(page, "Start a club")
    page.get_by_label("Name of the club").fill("Il Circolo")
    page.get_by_label("Members").fill(", ".join(names))
    page.get_by_label("What is a point worth?").fill(stake)
    submit(page, "Start the club")
    if len(names) > MOST_NAMES_UNSEEN:
        page.locator(".list-preview").wait_for()
        submit(page, "Start the club")
    page.wait_for_url("**/c/*/")
    return page.url


def start_table(page, club, names, guests=""):
    page.goto(f"{club}start/")
    for name in names:
        page.get_by_label(name).check()
    page.get_by_label("Guests", exact=True).fill(guests)
    submit(page, "Start")


def expect_board(page, *lines):
    expect(page.locator("#choices ~ section strong, #choices ~ section b")).to_have_text(
        [text for line in lines for text in line.split()]
    )
