"""Using a session in the browser the way a player does. Pages are in English."""

import re

from playwright.sync_api import expect

from tests.support.server import wait_until
from tests.support.starting import FIVE as FIVE
from tests.support.starting import NINE as NINE
from tests.support.starting import SEVEN as SEVEN
from tests.support.starting import start_session as start_session
from tests.support.starting import wait_for_entry as wait_for_entry

RECENT_ROWS = 9


def watch_url(page):
    """The watch link of the session on screen."""
    share = page.context.new_page()
    share.goto(f"{page.url}share/")
    url = share.locator("#watch-link").input_value()
    share.close()
    return url


def name_button(page, name):
    return page.locator(f'.names button[title="{name}"]')


def tap_hand(page, caller, partner, result="won", *, band=None):
    """The taps of one hand. No partner is in mano. Does not wait for the server."""
    name_button(page, caller).click()
    if partner:
        name_button(page, partner).click()
    else:
        page.get_by_label("In mano").check()
    if band:
        if not page.locator(f".bands [value='{band}']").count():
            open_door(page, "bands")
        page.locator(f"[name=band][value='{band}']").click()
    page.locator(f".results [value={result}]").click()
    page.keyboard.press("Shift")  # readies the form now, and not under the next tap


def enter_hand(page, caller, partner, result="won", *, band=None):
    """One hand, saved on the server."""
    number = next_number(page)
    tap_hand(page, caller, partner, result, band=band)
    expect(page.locator(".sheet tbody th a").first).to_have_text(_hand(number), timeout=15_000)
    expect(page.locator(".sheet .waiting")).to_have_count(0, timeout=15_000)


def _hand(number):
    return re.compile(rf"\D{number}(\D.*)?$", re.DOTALL)


def next_number(page):
    return int(re.search(r"\d+", page.locator(".entry-head [data-hand]").inner_text())[0])


def expect_saved(page, rows):
    """Wait until the sheet has this many rows, none of them waiting."""
    saved = page.locator(".sheet tbody th a")
    if rows < RECENT_ROWS:
        expect(saved).to_have_count(rows, timeout=15_000)
    else:
        expect(saved.first).to_have_text(_hand(rows), timeout=15_000)
    expect(page.locator(".sheet .waiting")).to_have_count(0, timeout=15_000)


def expect_waiting(page, steps):
    line = page.locator("#unsent-line")
    expect(line).to_be_visible()
    expect(line).to_have_text(f"Waiting on this phone: {steps}.")


def has_sent_all(page):
    return page.evaluate("!Object.keys(localStorage).some((key) => key.startsWith('outbox:'))")


def totals(page):
    heads = page.locator(".tally [data-player]").evaluate_all(
        "heads => heads.map(head => [head.title, head.lastElementChild.textContent])"
    )
    return {name: int(total.replace("−", "-")) for name, total in heads}


def submit(page, button):
    control = page.get_by_role("button", name=button, exact=True)
    control.wait_for()  # or the page that is still loading would count as the answer
    with page.expect_navigation():
        control.click()


def save_the_evening(page):
    """Returns the file. A page that the phone draws shows the button before its script has run."""
    button = page.get_by_role("button", name="Save the evening as a file")
    button.wait_for()
    wait_until(lambda: page.evaluate("document.readyState") == "complete")
    with page.expect_download() as started:
        button.click()
    return started.value


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def open_menu(page, item):
    page.locator(".menu summary").click()
    page.locator(".menu").get_by_role("link", name=item).click()


def open_tab(page, name):
    tab = page.locator(".tabs").get_by_role("link", name=name)
    tab.wait_for()
    with page.expect_navigation():
        tab.click()


def expect_first(page, name, total):
    expect(page.locator(".ranking li").first.locator(".place :is(.rank, .name, b)")).to_have_text(
        ["1", name, total]
    )


def open_more(page):
    if not page.locator(".enhanced").count():
        if not page.locator(".more[open]").count():
            page.locator(".more > summary").click()
    elif not page.locator("#door-more[open]").count():
        close_door(page)
        page.locator("[data-door=more]").click()


def open_door(page, name):
    """Without a script, every door's fields are in the page once More is open."""
    link = page.locator(f"[data-door={name}]")
    if not link.is_visible():
        open_more(page)
    if link.is_visible():
        link.click()
    return page.locator(f"#door-{name}")


def close_door(page):
    if page.locator(".door[open]").count():
        page.keyboard.press("Escape")


def write_note(page, text):
    open_door(page, "note").get_by_role("textbox").fill(text)
    close_door(page)


def give_penalty(page, name, hand="In this hand"):
    door = open_door(page, "penalty")
    door.get_by_role("group", name=hand).get_by_label(name).check()
    door.get_by_role("button", name=f"Save the penalty {name}").click()


def type_a_note_too_long(page):
    """Which only the server refuses."""
    page.locator("[name=note]").evaluate("note => { note.value = 'x'.repeat(201); }")


def compare(page):
    page.get_by_role("button", name="Compare").click()
    page.locator("#outcome").wait_for()


def agree(page):
    page.get_by_role("button", name="That is what we played").click()
    wait_for_entry(page)


def end_session(page):
    open_tab(page, "Standings")
    page.get_by_role("button", name="End the evening").click()
    expect(page.get_by_role("heading", name="Final standings")).to_be_attached()


def scrolls_sideways(page, parts="html, #board"):
    return page.evaluate(
        """parts => [...document.querySelectorAll(parts)]
            .some(box => box.scrollWidth > box.clientWidth)
            || document.documentElement.scrollWidth > screen.width""",
        parts,
    )


def spilling_figures(page):
    """The sheet's figures that are wider than their column."""
    return page.locator(".sheet :is(td, tbody th, thead b):visible").evaluate_all(
        """cells => cells.filter(c => c.scrollWidth > c.clientWidth && c.clientWidth > 1)
            .map(c => c.textContent)"""
    )


IS_KEPT_FOR_OFFLINE = """async () => Boolean(navigator.serviceWorker.controller
    && await caches.match("/new/games/", { ignoreVary: true })
    && (await Promise.all([...document.querySelectorAll("[data-session]")]
        .map(({ dataset }) => caches.match(dataset.url, { cacheName: "evenings" })))
    ).every(Boolean))"""


def wait_until_kept_for_offline(page):
    wait_until(lambda: page.evaluate(IS_KEPT_FOR_OFFLINE))
