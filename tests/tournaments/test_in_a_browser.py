"""The organiser's phone, the tables' phones and the room's screen, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.common.short_names import names_within
from tests.support.accessibility import barriers
from tests.support.layout import cut_words
from tests.support.play import enter_hand, tap_hand, wait_for_entry
from tests.support.server import wait_until
from tests.tournaments.support import names, pairs

HALL = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}
COUNT_TAPS = """addEventListener("pointerdown", () => {
    localStorage.taps = Number(localStorage.taps ?? 0) + 1;
}, true);"""
# The size of the smallest text that is showing, and any text that the screen's edge cuts off.
LEGIBILITY = """() => {
    const shown = [...document.querySelectorAll(".room :is(li, h2, h3)")]
        .filter(text => text.checkVisibility());
    const isCut = text => {
        const [box, frame] = [text, text.closest("section, .side, .floor, header")]
            .map(each => each.getBoundingClientRect());
        return box.bottom > Math.min(frame.bottom, innerHeight) + 1 || box.right > frame.right;
    };
    return [
        Math.min(...shown.map(text => parseFloat(getComputedStyle(text).fontSize))),
        shown.filter(isCut).map(text => text.textContent),
    ];
}"""


def api(site, route, link="", **body):
    with site.client(headers={"Authorization": f"Bearer {link}"} if link else {}) as client:
        return client.post(f"/api/v1/{route}", json=body).raise_for_status().json()


def started(site, people, **fields):
    fields = {"variant": "chiamata", "entrants": names(people)} | fields
    links = api(site, "tournaments", **fields)
    tables = api(site, "tournament/rounds", links["keeper_link"])["tables"]
    return links["keeper_link"], links["watch_link"], tables


def win(site, table):
    caller, partner = table["players"][1:3]
    api(
        site, "session/hands", table["keeper_link"], caller=caller, partners=[partner], result="won"
    )


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()


def cards_of(page, url):
    page.goto(f"{url}cards/")
    return page.locator("a.qr").evaluate_all("cards => cards.map(card => card.href)")


def playing(sheet):
    wait_for_entry(sheet)
    return sheet.locator(".names button:visible").evaluate_all("all => all.map(each => each.title)")


def assert_legible(screen):
    size, cut_off = screen.evaluate(LEGIBILITY)
    assert (size >= 26, cut_off) == (True, [])


@pytest.mark.service_worker
def test_23_entrants_play_two_rounds_and_a_final_in_at_most_16_taps(site, new_phone):
    organiser, scorer, entrant, screen = new_phone(), new_phone(), new_phone(), new_phone(**HALL)
    organiser.context.add_init_script(COUNT_TAPS)
    organiser.goto(site.url)
    organiser.get_by_role("link", name="Run a tournament").click()
    organiser.get_by_label("Entrants").click()
    organiser.keyboard.insert_text("\n".join(names(23)))
    for _shown_and_then_stored in range(2):
        press(organiser, "Create the tournament")
    url = organiser.url
    organiser.get_by_role("link", name="Table cards").last.click()
    organiser.get_by_role("button", name="Print").click()
    cards = cards_of(organiser, url)
    organiser.get_by_role("link", name="Back").click()
    screen.goto(f"{url}screen/")
    entrant.goto(screen.url.removesuffix("screen/"))
    entrant.get_by_role("link", name="Anna").click()
    expect(entrant.locator(".my-table")).to_contain_text("Wait for the draw")

    press(organiser, "Draw round 1")
    for number, close in ((1, "draw the next"), (2, "seat the final")):
        expect(entrant.locator(".my-table")).to_contain_text(
            re.compile(rf"Round {number}.*Table", re.S)
        )
        press(organiser, f"Start round {number}")
        expect(screen.locator(".time-left")).to_have_text("60 min")
        for card in cards:
            scorer.goto(card)
            enter_hand(scorer, *playing(scorer)[:2])
        expect(organiser.locator(".table-list strong")).to_have_text(["1 hand"] * 4)
        expect(screen.locator(".side .cut")).to_have_count(1)
        assert_legible(screen)
        press(organiser, close)
        expect(scorer.get_by_text("This round is closed")).to_be_visible()
    if organiser.get_by_role("button", name="Draw lots").count():
        press(organiser, "Draw lots")
    scorer.goto(cards[0])
    press(organiser, "Start the final")
    winner, second = playing(scorer)[3:]
    enter_hand(scorer, winner, second)
    press(organiser, "End the tournament")

    for page in (organiser, entrant, screen):
        expect(page.locator("#live")).to_contain_text(f"{winner} wins")
    expect(screen.locator(".podium .place-2")).to_contain_text(second)
    assert_legible(screen)
    assert 13 <= int(organiser.evaluate("localStorage.taps")) <= 16


def test_24_pairs_reach_the_podium_in_two_taps_a_match_and_at_most_ten_more(site, new_phone):
    organiser, pair, screen = new_phone(), new_phone(), new_phone(**HALL)
    organiser.context.add_init_script(COUNT_TAPS)
    organiser.goto(site.url)
    organiser.get_by_role("link", name="Run a tournament").click()
    organiser.get_by_label("Entrants").click()
    organiser.keyboard.insert_text("\n".join(side.name for side in pairs(24)))
    press(organiser, "Create the tournament")
    expect(organiser.locator(".list-preview li")).to_have_count(24)
    press(organiser, "Create the tournament")
    screen.goto(f"{organiser.url}screen/")
    pair.goto(screen.url.removesuffix("screen/"))
    pair.get_by_role("link", name=pairs(24)[0].name).click()
    press(organiser, "Draw the knockout")
    press(organiser, "Start the knockout")
    expect(pair.locator(".my-table")).to_contain_text("against")

    for _match in range(23):
        organiser.locator(".match-list summary").first.click()
        winner = organiser.locator("details[open] .result-row .sr").first.text_content().strip()
        press(organiser, f"{winner} 2–1")
        assert_legible(screen)
    press(organiser, "End the tournament")

    for page in (organiser, pair, screen):
        expect(page.locator("#live")).to_contain_text(f"{winner} win")
    expect(screen.locator(".podium li")).to_have_count(4)
    assert 2 * 23 < int(organiser.evaluate("localStorage.taps")) <= 2 * 23 + 10


def test_a_decided_match_offers_no_further_game_and_its_podium_breaks_no_name(site, new_phone):
    organiser, screen = new_phone(), new_phone(**HALL)
    sides = [f"Massimiliano e {name}" for name in ("Anna", "Bice", "Carla", "Dina")]
    fields = {"variant": "briscola", "entrants": sides, "rules": {"games_to_win": 2}}
    keeper, watch, _tables = started(site, 0, **fields)
    url = f"{site.url}/t/{keeper}/"
    organiser.goto(f"{url}matches/k1-1/")
    organiser.get_by_role("link", name="Open the sheet").click()
    wait_for_entry(organiser)
    winners = organiser.locator(".winners button").first
    result = organiser.get_by_role("link", name="See the result")
    for _game in range(2):
        expect(result).to_be_hidden()
        winners.click()
    expect(winners).to_be_hidden()
    expect(result).to_be_visible()
    assert barriers(organiser) == []
    organiser.locator("#undo .undo").click()
    winners.click()
    result.click()
    expect(organiser.get_by_role("heading", name="win, +1")).to_be_visible()

    organiser.goto(url)
    for _match in range(2):
        organiser.locator(".match-list summary").first.click()
        winner = organiser.locator("details[open] .result-row .sr").first.text_content().strip()
        press(organiser, f"{winner} 2–1")
    press(organiser, "End the tournament")
    screen.goto(f"{site.url}/t/{watch}/screen/")
    expect(screen.locator(".podium li")).to_have_count(4)
    assert cut_words(screen, ".podium") == []


@pytest.mark.parametrize("format", ["knockout", "groups"])
def test_the_rooms_screen_turns_through_64_pairs_in_large_type(site, new_phone, format):
    sides = [f"Giuseppe{n} Dell'Acqua{n} e Giancarlo{n} Esposito{n}" for n in range(64)]
    fields = {"variant": "briscola", "entrants": sides, "format": format, "tables": 10}
    _keeper, watch, _tables = started(site, 0, **fields)
    screen, seen, tables = new_phone(**HALL), set(), set()
    screen.clock.install()
    screen.goto(f"{site.url}/t/{watch}/screen/")
    for _page in range(8):
        seen.update(re.findall(r"Esposito\d+", screen.locator(".floor").inner_text()))
        tables.update(screen.locator(".calls .at-table:visible").all_inner_texts())
        assert_legible(screen)
        screen.clock.fast_forward(8000)
    assert (len(seen), len(tables)) == (64, 10)


def test_a_bracket_of_32_prints_on_one_a4_page(site, new_phone):
    sides = [side.name for side in pairs(32)]
    _keeper, watch, _tables = started(site, 0, variant="briscola", entrants=sides, third_place=True)
    page = new_phone(**HALL)
    page.goto(f"{site.url}/t/{watch}/list/")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_a_hand_entered_without_a_signal_reaches_the_organiser_from_the_next_table(site, new_phone):
    keeper, _watch, tables = started(site, 10)
    organiser, scorer = new_phone(), new_phone()
    cards = cards_of(organiser, f"{site.url}/t/{keeper}/")
    scorer.goto(cards[0])
    wait_for_entry(scorer)
    scorer.context.set_offline(True)
    caller, partner = tables[0]["players"][:2]
    tap_hand(scorer, caller, partner)
    scorer.locator(".sheet .waiting").wait_for()
    scorer.goto("about:blank")
    api(site, "tournament/rounds", keeper)
    organiser.goto(f"{site.url}/t/{keeper}/")
    scorer.context.set_offline(False)
    scorer.goto(cards[1])
    organiser.get_by_role("link", name="Round 1 · Table 1: 1 hand arrived late").click()
    press(organiser, "Accept it")
    expect(organiser.locator(".standings li").first).to_have_text(
        re.compile(rf"{caller}.*\+2", re.S)
    )
    expect(scorer.locator(".sheet tbody tr")).to_have_count(0)


def test_the_rooms_screen_turns_through_200_people_by_itself(site, new_phone):
    people = [*names(199), "Gianfrancesco Dell'Acquasanta di Sopra"]
    _keeper, watch, tables = started(site, 200, entrants=people)
    for table in tables:
        win(site, table)
    screen = new_phone(**HALL)
    screen.clock.install()
    screen.goto(f"{site.url}/t/{watch}/screen/")
    seen = {".floor": set(), ".side": set()}
    for _leaf in range(23):
        for part, found in seen.items():
            found.update(screen.locator(f"{part} li:visible > span").all_inner_texts())
        assert_legible(screen)
        screen.clock.fast_forward(8000)
    assert seen[".floor"] == set(names_within(people, 13).values())
    assert seen[".side"] == set(names_within(people, 14).values())
    expect(screen.locator(".time-left")).to_have_text("57 min")


@pytest.mark.parametrize(("scheme", "locale"), [("light", "ro"), ("dark", "it")])
def test_no_screen_has_a_barrier(site, new_phone, scheme, locale):
    keeper, watch, tables = started(site, 26, fee="5", title="Torneo della Sagra del Paese")
    win(site, tables[0])
    phone, url = new_phone(color_scheme=scheme, locale=locale), f"{site.url}/t/{keeper}/"
    phone.goto(url)
    table = phone.locator(".table-list a").first.evaluate("link => link.href")
    phone.goto(f"{url}me/")
    found = barriers(phone)
    phone.locator("#search").fill(tables[0]["players"][1].upper())
    phone.locator("#people a:visible").click()
    entrant = phone.locator(".standings a").evaluate("link => link.href")
    found += barriers(phone)
    light = [url, table, f"{url}entrants/", f"{url}settings/", f"{site.url}/tournaments/new/"]
    dark = [url, entrant, f"{table}paper/", f"{url}standings/", f"{site.url}/t/{watch}/screen/"]
    for address in light if scheme == "light" else dark:
        phone.goto(address)
        found += barriers(phone)
    assert found == []


@pytest.mark.parametrize(("scheme", "format"), [("light", "groups"), ("dark", "knockout")])
def test_no_screen_of_pairs_has_a_barrier(site, new_phone, scheme, format):
    sides = [side.name for side in pairs(9)]
    keeper, watch, _tables = started(site, 0, variant="briscola", entrants=sides, format=format)
    phone, url = new_phone(color_scheme=scheme, locale="it"), f"{site.url}/t/{keeper}/"
    phone.goto(url)
    phone.locator(".match-list summary").first.click()
    found, match = barriers(phone), phone.locator("details[open] a").evaluate("link => link.href")
    for address in (match, f"{url}bracket/", f"{url}settings/", f"{site.url}/t/{watch}/screen/"):
        phone.goto(address)
        found += barriers(phone)
    assert found == []


@pytest.mark.service_worker
def test_a_card_scanned_again_without_the_server_opens_its_sheet(server, new_phone):
    keeper, _watch, tables = started(server, 5)
    scorer = new_phone()
    (card,) = cards_of(scorer, f"{server.url}/t/{keeper}/")
    scorer.goto(card)
    wait_until(lambda: scorer.evaluate("card => caches.match(card).then(Boolean)", card))
    wait_until(lambda: scorer.evaluate("Boolean(navigator.serviceWorker.controller)"))
    server.kill()
    scorer.goto(card)
    assert playing(scorer) == tables[0]["players"]


def test_a_latecomer_is_offered_while_the_names_are_open(site, phone, new_phone):
    keeper, watch, _tables = started(site, 30)
    phone.goto(f"{site.url}/t/{watch}/")
    phone.get_by_label("Find a name").fill("Batt")
    organiser = new_phone()
    organiser.goto(f"{site.url}/t/{keeper}/entrants/")
    organiser.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
    organiser.locator("[name=entrants]").fill("Battista")
    organiser.locator("form:has([name=entrants]) button:not(.sr)").last.click()
    expect(phone.locator("#people a:visible")).to_have_text(["Battista"], timeout=15_000)
