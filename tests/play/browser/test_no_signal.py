"""Without a signal an evening goes on, and what needs the server says so on our own page."""

import json

import pytest
from playwright.sync_api import expect

from scorekeeper.exchange.session_file import from_document
from tests.site.engines.relay import Relay
from tests.support.api_session import ApiSession
from tests.support.play import (
    FIVE,
    end_session,
    enter_hand,
    expect_first,
    expect_saved,
    expect_waiting,
    has_sent_all,
    open_menu,
    open_tab,
    save_the_evening,
    submit,
    tap_hand,
    totals,
    wait_for_entry,
    wait_until_kept_for_offline,
    watch_url,
)
from tests.support.server import wait_until
from tests.support.starting import expect_chips, open_games

NEEDS_A_CONNECTION = "This needs a connection"
WON = {"caller": "Anna", "partners": ["Carla"], "result": "won"}


@pytest.fixture
def signal(site):
    with Relay(site.port) as relay:
        yield relay


def open_by(signal, page, path):
    """Opens the page over a signal that the test can take away."""
    page.goto(signal.url + path)
    wait_until_kept_for_offline(page)
    return page


def open_sheet(signal, page, session):
    wait_for_entry(open_by(signal, page, f"/s/{session.link}/"))
    return page


def transfers(session):
    return session.ask("GET", "/settlement").json()["transfers"]


def texts(page, selector):
    page.locator(selector).first.wait_for()
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def standings_and_money(page):
    open_tab(page, "Standings")
    places = texts(page, ".ranking .place")
    open_tab(page, "Money")
    return places, texts(page, "#accounts summary")


def name_the_players(page):
    page.get_by_label("Who is playing").fill("".join(f"{name}\n" for name in FIVE))
    expect_chips(page, FIVE)


def start(page):
    page.get_by_role("button", name="Start", exact=True).click()


def on_the_server(site, page, path=""):
    """What the API says about the evening on screen, once that has arrived."""
    wait_until(lambda: "/s/new-" not in page.evaluate("location.href") and has_sent_all(page))
    link = page.evaluate("document.body.dataset.link")
    with site.client(headers={"Authorization": f"Bearer {link}"}) as client:
        return client.get(f"/api/v1/session{path}").raise_for_status().json()


@pytest.mark.parametrize("variant", ["chiamata", "pazza"])
@pytest.mark.service_worker
def test_the_standings_and_the_money_are_what_the_server_then_says(
    site, signal, phone, new_phone, variant
):
    session = ApiSession(site, variant=variant, stake="0.50")
    session.play(caller="Bruno", partners=["Dario"], bid=70, result="won")
    open_sheet(signal, phone, session)
    signal.cut()
    if variant == "pazza":
        phone.get_by_label("Exact bid").fill("85")
    tap_hand(phone, "Anna", "Bruno")
    provisional = standings_and_money(phone)
    expect_waiting(phone, 1)
    signal.mend()
    wait_until(lambda: len(session.hands) == 2)
    assert provisional == standings_and_money(session.open_on(new_phone(service_workers="block")))


@pytest.mark.service_worker
def test_a_watcher_opens_the_standings_and_the_money(site, signal, new_phone):
    keeper = ApiSession(site, stake="1").open_on(new_phone(service_workers="block"))
    watcher = open_by(signal, new_phone(), watch_url(keeper).removeprefix(site.url))
    enter_hand(keeper, "Anna", "Carla")
    expect_saved(watcher, 1)
    signal.cut()
    open_tab(watcher, "Standings")
    expect_first(watcher, "Anna", "+2")
    open_tab(watcher, "Money")
    expect(watcher.locator("#accounts summary").first).to_contain_text("+€2.00")
    expect(watcher.locator("#offline")).to_be_visible()
    expect(watcher.get_by_role("button", name="Mark paid")).to_have_count(0)


@pytest.mark.service_worker
def test_a_hanging_connection_still_opens_the_sheet_and_the_tabs(site, signal, phone):
    session = ApiSession(site, stake="1")
    session.play(**WON)
    open_sheet(signal, phone, session)
    signal.hang()
    phone.reload()
    wait_for_entry(phone)
    # More than the browser has connections to one server.
    for _round in range(3):
        open_tab(phone, "Standings")
        expect_first(phone, "Anna", "+2")
        open_tab(phone, "Money")
        expect(phone.locator("#accounts summary").first).to_contain_text("+€2.00")
        open_tab(phone, "Sheet")
        wait_for_entry(phone)
    tap_hand(phone, "Bruno", "Dario")
    expect_waiting(phone, 1)
    signal.mend()
    expect_saved(phone, 2)


@pytest.mark.service_worker
def test_home_sends_two_waiting_hands_and_then_shows_the_new_totals(site, signal, phone):
    session = ApiSession(site)
    session.play(**WON)
    open_sheet(signal, phone, session)
    signal.cut()
    for _hand in range(2):
        tap_hand(phone, "Bruno", "Dario")
    expect_waiting(phone, 2)
    phone.goto("about:blank")
    signal.mend()
    phone.goto(signal.url)
    wait_until(lambda: len(session.hands) == 3)
    expect(phone.get_by_text("not sent yet")).to_be_hidden()
    expect(phone.locator(".lead .totals strong")).to_have_text(["+3", "+1", "0", "−1", "−3"])
    expect(phone.locator(".lead")).to_contain_text("3 hands")


@pytest.mark.service_worker
def test_the_stored_home_page_catches_up_with_new_debts_and_follows_them(
    site, signal, phone, new_phone
):
    session = ApiSession(site, stake="1")
    open_sheet(signal, phone, session)
    signal.cut()
    session.play(**WON)
    phone.goto(signal.url)
    phone.evaluate("window.isSamePage = true")
    other = session.open_on(new_phone(service_workers="block"))
    end_session(other)
    signal.mend()
    debts = phone.locator("#live .owed")
    expect(debts).to_have_count(3, timeout=15_000)
    open_tab(other, "Money")
    other.get_by_role("button", name="Mark paid").first.click()
    expect(debts).to_have_count(2, timeout=30_000)
    assert phone.evaluate("window.isSamePage")


@pytest.mark.service_worker
def test_a_replaced_link_gives_one_notice_and_the_new_link_rescues_the_hands(
    site, signal, phone, new_phone
):
    session, other = ApiSession(site), new_phone(service_workers="block")
    open_sheet(signal, phone, session)
    signal.cut()
    tap_hand(phone, "Anna", "Carla")
    expect_waiting(phone, 1)
    other.goto(f"{session.url}share/")
    other.get_by_text("A link has leaked").click()
    submit(other, "Replace the keeper's link")
    signal.mend()
    notices = phone.locator(":is(.notice, .problem, #unreachable):visible")
    expect(notices).to_contain_text(["Open the new keeper's link"], timeout=15_000)
    expect(notices).to_have_count(1)
    expect(phone.locator(".tabs")).to_be_in_viewport(ratio=1)
    phone.goto(other.url.replace(site.url, signal.url))
    expect_saved(phone, 1)
    expect_saved(other, 1)


@pytest.mark.service_worker
def test_a_correction_that_conflicts_is_compared_and_mine_can_be_right(site, signal, phone):
    session = ApiSession(site)
    hand = session.play(**WON)
    open_sheet(signal, phone, session)
    signal.cut()
    phone.locator(".sheet tbody th a").click()
    phone.locator(".results .lost").click()
    expect_waiting(phone, 1)
    session.ask("PUT", f"/hands/{hand}", json=WON | {"partners": ["Elena"]})
    signal.mend()
    phone.get_by_role("link", name="Have a look", exact=True).click()
    card = phone.locator("section", has=phone.get_by_role("heading", name="Compare"))
    expect(card.locator("p")).to_contain_text(["Anna with Elena: won", "Anna with Carla: lost"])
    card.get_by_role("button", name="Mine is right").click()
    expect(phone.get_by_text("Nothing is waiting on this phone.")).to_be_visible()
    (saved,) = (each["row"] for each in session.hands)
    assert (saved["partners"], saved["result"]) == (["Carla"], "lost")
    phone.get_by_role("link", name="Done").click()
    expect_saved(phone, 1)
    assert totals(phone)["Anna"] == -2


@pytest.mark.service_worker
def test_an_evening_that_waits_can_be_saved_as_a_session_file(site, signal, phone):
    session = ApiSession(site, stake="1")
    session.play(**WON)
    open_sheet(signal, phone, session)
    signal.cut()
    tap_hand(phone, "Bruno", "Dario", "lost")
    phone.get_by_role("link", name="Waiting on this phone: 1.").click()
    file = save_the_evening(phone)
    assert file.suggested_filename.endswith(".json")
    document = json.loads(file.path().read_text())
    from_document(document)
    assert [(row["caller"], row["result"]) for row in document["hands"]] == [
        ("Anna", "won"),
        ("Bruno", "lost"),
    ]


@pytest.mark.service_worker
def test_another_game_and_a_preset_can_be_chosen(site, signal, phone):
    open_by(signal, phone, "/")
    signal.cut()
    phone.locator("main a[href='/new/']").click()
    name_the_players(phone)
    open_games(phone)
    phone.locator("[name=variant][value=rotonda]").check()
    phone.locator("[name=rules_for][value=rotonda]").wait_for(state="attached")
    phone.get_by_role("radio", name="Plain").check()
    expect(phone.locator("#game-note")).to_have_text("Plain")
    start(phone)
    wait_for_entry(phone)
    expect(phone.locator("#unsent-line")).to_have_text("No signal. The evening is on this phone.")
    signal.mend()
    evening = on_the_server(site, phone)
    assert (evening["variant"], evening["rules"]["raise_from"]) == ("rotonda", [])


@pytest.mark.service_worker
def test_rules_edited_by_hand_are_refused_and_a_preset_is_offered(site, signal, phone):
    open_by(signal, phone, "/new/")
    name_the_players(phone)
    open_games(phone)
    phone.get_by_text("House rules", exact=True).click()
    with phone.expect_response("**/preview/"):
        phone.get_by_label("A cappotto counts").fill("4")
    signal.cut()
    start(phone)
    expect(phone.get_by_text("These house rules need a connection.")).to_be_in_viewport()
    usual = phone.get_by_role("radio", name="Usual")
    expect(usual).to_be_in_viewport()
    expect(phone.locator("[name=kept_preset]:checked")).to_have_count(0)
    usual.check()
    start(phone)
    wait_for_entry(phone)
    assert list(totals(phone)) == FIVE


@pytest.mark.service_worker
def test_the_stored_starting_screen_has_another_key_at_each_visit(signal, phone):
    open_by(signal, phone, "/")
    signal.cut()
    keys = set()
    for _visit in range(2):
        phone.goto("about:blank")
        phone.goto(f"{signal.url}/new/")
        keys.add(phone.locator("#start [name=key]").input_value())
    assert len(keys) == 2


@pytest.mark.service_worker
def test_a_rematch_starts_from_the_stored_home_page(site, signal, phone):
    session = ApiSession(site, stake="1")
    session.play(**WON)
    end_session(open_sheet(signal, phone, session))
    wait_until(lambda: has_sent_all(phone))
    open_by(signal, phone, "/")
    is_stored = """async () => (await (await caches.match("/", { ignoreVary: true })).text())
        .includes("Rematch")"""
    wait_until(lambda: phone.evaluate(is_stored))
    signal.cut()
    phone.reload()
    phone.get_by_role("button", name="Rematch").click()
    wait_for_entry(phone)
    tap_hand(phone, "Bruno", "Dario")
    signal.mend()
    assert [hand["row"]["caller"] for hand in on_the_server(site, phone, "/hands")["hands"]] == [
        "Bruno"
    ]
    rematch = phone.url
    phone.goto(f"{signal.url}/s/{session.link}/next/")
    phone.wait_for_url(rematch)


@pytest.mark.service_worker
def test_a_payment_is_marked_and_sent_later(site, signal, phone):
    session = ApiSession(site, stake="1")
    session.play(**WON)
    owed = len(transfers(session))
    open_by(signal, phone, f"/s/{session.link}/money/")
    signal.cut()
    phone.get_by_role("button", name="Mark paid").first.click()
    expect_waiting(phone, 1)
    expect(phone.get_by_text("✓ Paid")).to_have_count(1)
    signal.mend()
    expect(phone.locator("#unsent-line")).to_be_hidden(timeout=15_000)
    expect(phone.get_by_text("✓ Paid")).to_have_count(1)
    assert len(transfers(session)) == owed - 1


def test_without_a_service_worker_mark_paid_says_so_and_keeps_the_page(site, phone):
    session = ApiSession(site, stake="1")
    session.play(**WON)
    phone.goto(f"{session.url}money/")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Mark paid").first.click()
    expect(phone.get_by_text(NEEDS_A_CONNECTION)).to_be_in_viewport()
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Mark paid").first.click()
    expect(phone.get_by_text("✓ Paid")).to_have_count(1)


def test_on_a_plain_address_a_link_does_not_take_the_sheet_away(site, phone):
    phone.goto(ApiSession(site).url.replace(site.url, site.insecure_url))
    wait_for_entry(phone)
    enter_hand(phone, "Anna", "Carla")
    phone.context.set_offline(True)
    open_menu(phone, "History")
    expect(phone.get_by_text(NEEDS_A_CONNECTION)).to_be_in_viewport()
    expect(phone.locator(".sheet tbody tr")).to_have_count(1)


@pytest.mark.service_worker
def test_leaving_while_a_payment_is_on_its_way_does_not_lose_it(site, signal, phone):
    session = ApiSession(site, stake="1")
    session.play(**WON)
    owed = len(transfers(session))
    open_tab(open_sheet(signal, phone, session), "Money")
    signal.hang()
    phone.get_by_role("button", name="Mark paid").first.click()
    wait_until(lambda: not has_sent_all(phone))
    phone.go_back()
    signal.mend()
    wait_until(lambda: len(transfers(session)) == owed - 1)


@pytest.mark.parametrize("leaving_by", ["a link", "going back"])
@pytest.mark.service_worker
def test_leaving_while_the_connection_is_checked_does_not_lose_the_form(site, phone, leaving_by):
    session = ApiSession(site)
    wait_until_kept_for_offline(session.open_on(phone))
    phone.goto(f"{session.url}settings/")
    phone.locator("[name=title]").fill("In the hut")
    phone.evaluate(
        """() => { window.fetch = () => new Promise((resolve) => {
            window.answerTheCheck = () => resolve(new Response());
        }); }"""
    )
    phone.get_by_role("button", name="Save", exact=True).click()
    wait_until(lambda: phone.evaluate("'answerTheCheck' in window"))
    if leaving_by == "a link":
        phone.get_by_role("link", name="Back").click()
        phone.evaluate("answerTheCheck()")
    else:
        phone.go_back()
    wait_until(lambda: session.ask("GET", "").json()["title"] == "In the hut")
