"""A hand that waits on a phone is scored as it was entered, and once."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.api_session import ApiSession
from tests.support.play import (
    FIVE,
    SEVEN,
    agree,
    compare,
    enter_hand,
    expect_saved,
    expect_waiting,
    has_sent_all,
    name_button,
    open_menu,
    open_more,
    start_session,
    submit,
    tap_hand,
    totals,
    wait_until_kept_for_offline,
)
from tests.support.server import wait_until

X, Y, Z = ("Anna", "Carla"), ("Bruno", "Dario"), ("Elena", "Anna")
LEFT_ON_PHONES = sorted(Path(__file__).parents[2].glob("releases/*/phone.json"))


@pytest.fixture
def session(site):
    return ApiSession(site)


@pytest.fixture
def phones(session, new_phone):
    return session.open_on(new_phone()), session.open_on(new_phone())


def callers(session):
    return [hand["row"]["caller"] for hand in session.hands]


@pytest.mark.parametrize("change", ["swap", "replace"])
def test_a_waiting_deal_keeps_its_sides(site, phone, new_phone, change):
    session, other = ApiSession(site, FIVE[:2], "briscola"), new_phone()
    session.open_on(phone).context.set_offline(True)
    phone.get_by_role("button", name="Anna").click()
    if change == "swap":
        other.goto(f"{session.url}players/")
        other.get_by_role("checkbox", name="Anna").click()
        with other.expect_navigation():
            other.get_by_role("checkbox", name="Bruno").click()
    else:
        other.goto(f"{session.url}players/new/")
        other.get_by_label("Name").fill("Zeno")
        other.get_by_label("Where they sit").select_option(label="in place of Anna")
        submit(other, "Add")
    phone.context.set_offline(False)
    expect_saved(phone, 1)
    assert session.hands[0]["payouts"] == {"Anna": 1, "Bruno": -1}


@pytest.mark.parametrize(("scope", "paid"), [("From now on", 4), ("For the whole evening", 8)])
def test_a_waiting_hand_keeps_its_rules_and_time(session, phones, scope, paid):
    mine, other = phones
    enter_hand(mine, *Y)
    mine.context.set_offline(True)
    mine.get_by_label("Cappotto").check()
    tap_hand(mine, *X)
    # By this phone's clock, the hand then waits for a long time.
    mine.evaluate("() => { const now = Date.now; Date.now = () => now() + 3_600_000; }")
    other.goto(f"{session.url}rules/edit/")
    other.get_by_label("A cappotto counts").fill("4")
    submit(other, "See the effect")
    submit(other, scope)
    mine.context.set_offline(False)
    expect_saved(mine, 2)
    assert session.hands[1]["payouts"]["Anna"] == paid
    started_at = datetime.fromisoformat(session.ask("GET", "").json()["started_at"])
    assert datetime.fromisoformat(session.hands[1]["played_at"]) - started_at < timedelta(
        seconds=0.1
    )


def test_a_dealer_chosen_while_a_hand_waited_still_deals_next(session, phones):
    mine, other = phones
    mine.context.set_offline(True)
    tap_hand(mine, *X)
    other.goto(f"{session.url}players/p3/")
    submit(other, "Deals next")
    mine.context.set_offline(False)
    expect_saved(mine, 1)
    assert (session.hands[0]["row"]["dealer"], session.dealer) == ("Anna", "Dario")


@pytest.mark.journey
def test_hands_of_two_phones_are_merged_in_the_order_played(session, phones):
    first, second = phones
    second.context.set_offline(True)
    for hand in (X, Y, Z):
        tap_hand(second, *hand)
    for hand in (Y, Z):
        enter_hand(first, *hand)
    second.context.set_offline(False)
    compare(second)
    chosen = second.locator("option:checked").all_text_contents()
    assert chosen == ["Another hand, before 1", "The same as hand 1", "The same as hand 2"]
    assert callers(session) == ["Bruno", "Elena"]
    agree(second)
    expect_saved(second, 3)
    assert callers(session) == ["Anna", "Bruno", "Elena"]
    assert [*(hand["row"]["dealer"] for hand in session.hands), session.dealer] == FIVE[:4]


def test_a_hand_set_aside_stays_in_the_history_and_can_be_brought_in(session, phones):
    first, second = phones
    name_button(second, "Anna").click()
    enter_hand(first, *X)
    name_button(second, "Carla").click()
    second.locator(".results .won").click()
    compare(second)
    agree(second)
    open_menu(second, "History")
    line = second.get_by_role("listitem").filter(has_text="Set aside, as entered twice")
    expect(line).to_contain_text("Anna with Carla: won")
    line.get_by_role("button", name="Take back").click()
    expect_saved(first, 2)


def test_an_identical_hand_from_another_phone_within_a_minute_is_asked_about(session, phones):
    first, second = phones
    enter_hand(first, *X)
    expect_saved(second, 1)
    tap_hand(second, *X)
    compare(second)
    agree(second)
    wait_until(lambda: has_sent_all(second))
    assert callers(session) == ["Anna"]


def test_a_hand_is_compared_with_all_that_arrived_since_it_was_begun(session, phones):
    first, second = phones
    name_button(second, "Anna").click()
    enter_hand(first, *X)
    enter_hand(first, *Y)
    expect_saved(second, 2)
    name_button(second, "Carla").click()
    second.locator(".results .won").click()
    compare(second)
    expect(second.locator("option:checked")).to_have_text("The same as hand 1")


def test_a_forgotten_hand_inserted_meanwhile_is_not_another_phones(session, phone):
    enter_hand(session.open_on(phone), *Y)
    name_button(phone, "Anna").click()
    session.open_on(phone, f"hands/{session.hands[0]['id']}/insert/")
    tap_hand(phone, *Z)
    phone.get_by_role("link", name="Leave them as they are").click()
    expect_saved(phone, 2)
    expect(phone.locator(".entry-head [data-hand]")).to_have_text("Hand 3")
    name_button(phone, "Carla").click()
    phone.locator(".results .won").click()
    expect_saved(phone, 3)


def test_a_save_that_arrives_after_its_undo_does_not_count(site, session, new_phone):
    page, held = session.open_on(new_phone()), []

    def hold_the_first(route):
        held.append(route.request.post_data)
        route.abort() if "taken_back" not in held[-1] else route.continue_()

    page.route("**/hands/?*", hold_the_first)
    tap_hand(page, *X)
    expect_waiting(page, 1)
    page.get_by_role("button", name="Undo").click()
    wait_until(lambda: has_sent_all(page))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    with site.form_client(Accept="application/json", **form) as client:
        assert client.post(f"{session.url}hands/?has=0", content=held[0]).status_code == 200
    assert session.hands == []


@pytest.mark.service_worker
def test_undo_and_redo_go_many_steps_without_a_signal(session, phone):
    session.open_on(phone).context.set_offline(True)
    tap_hand(phone, *X)
    name_button(phone, "Bruno").click()
    open_more(phone)
    phone.get_by_role("button", name="Show the call to everybody").click()
    name_button(phone, "Dario").click()
    phone.locator(".results .won").click()
    phone.get_by_role("button", name="Undo hand 2").click()
    expect(name_button(phone, "Bruno")).to_have_attribute("data-role", "caller")
    for step in ("Undo the call", "Undo hand 1", "Redo hand 1", "Redo the call"):
        phone.get_by_role("button", name=step).click()
    phone.get_by_role("button", name="Redo hand 2").click()
    phone.context.set_offline(False)
    expect_saved(phone, 2)
    assert callers(session) == ["Anna", "Bruno"]


@pytest.mark.parametrize("came_by", ["the home page", "a link"])
@pytest.mark.service_worker
def test_the_installed_app_leads_to_tonights_sheet_without_a_signal(server, phone, came_by):
    if came_by == "a link":
        ApiSession(server).open_on(phone)
    else:
        phone.goto(server.url)
        wait_until_kept_for_offline(phone)
        start_session(phone, server.url)
        listed = """async () => (await (await caches.match("/", { ignoreVary: true })).text())
            .includes(location.pathname)"""
        wait_until(lambda: phone.evaluate(listed), seconds=5)
    wait_until_kept_for_offline(phone)
    server.kill()
    tap_hand(phone, *X)
    phone.goto(server.url)
    expect(phone.get_by_text("hands that are not sent yet")).to_be_visible()
    phone.get_by_role("link", name="Continue").click()
    expect(phone.locator(".sheet .waiting")).to_have_count(1)


@pytest.mark.service_worker
def test_the_home_page_sends_what_waits(site, session, phone):
    session.open_on(phone).context.set_offline(True)
    tap_hand(phone, *X)
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto(site.url)
    wait_until(lambda: session.hands, seconds=10)
    expect(phone.get_by_text("not sent yet")).to_be_hidden()


@pytest.mark.parametrize("has_rival", [False, True])
def test_hands_waiting_from_the_first_release_arrive(session, phone, has_rival):
    storage_name = session.open_on(phone).evaluate("document.body.dataset.session")
    if has_rival:
        session.play(caller="Anna", partners=["Carla"], result="won")
    for order, (caller, partner) in enumerate([("p0", "p2"), ("p1", "p3")], start=1):
        values = {"caller": [caller], "partner": [partner], "band": ["61"], "action": ["won"]}
        entry = {"id": str(order) * 32, "order": order, "values": values, "label": "Won", "seen": 0}
        entry |= {"playing": "p0,p1,p2,p3,p4", "problem": None, "takenBack": False}
        key = f"outbox:{storage_name}:{entry['id']}"
        phone.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(entry)])
    phone.reload()
    if has_rival:
        compare(phone)
        agree(phone)
    expect_saved(phone, 2)
    assert callers(session) == ["Anna", "Bruno"]


@pytest.mark.parametrize("left", LEFT_ON_PHONES, ids=lambda path: path.parent.name)
def test_hands_waiting_from_later_releases_arrive(session, phone, left):
    name = session.open_on(phone).evaluate("document.body.dataset.session")
    stored = json.loads(left.read_text().replace("SESSION", name))
    phone.evaluate("stored => { Object.assign(localStorage, stored); }", stored)
    phone.reload()
    expect_saved(phone, 2)
    assert callers(session) == ["Anna", "Bruno"]


def test_keepers_who_accept_each_proposal_end_with_the_sheet_that_was_played(session, phones):
    dice = Random(0)
    played = dice.sample([(a, b) for a in FIVE for b in FIVE if a != b], 6)
    for page in phones:
        page.context.set_offline(True)
    for hand in played:
        for page in dice.sample(phones, dice.choice([1, 2])):
            tap_hand(page, *hand)
        page.wait_for_timeout(600)  # longer than a request takes, which a hand's age leaves out
    first, second = dice.sample(phones, 2)
    first.context.set_offline(False)
    wait_until(lambda: has_sent_all(first))
    second.context.set_offline(False)
    compare(second)
    agree(second)
    expect_saved(second, len(played))
    assert [(h["row"]["caller"], *h["row"]["partners"]) for h in session.hands] == played
    assert session.dealer == "Bruno"


def test_the_phone_that_missed_no_hand_says_who_sat_out(site, new_phone):
    session = ApiSession(site, SEVEN)
    first, second = session.open_on(new_phone()), session.open_on(new_phone())
    second.context.set_offline(True)
    tap_hand(second, "Carla", "Dario")
    tap_hand(second, "Elena", "Fabio")
    enter_hand(first, "Elena", "Fabio")
    second.context.set_offline(False)
    compare(second)
    agree(second)
    expect_saved(second, 2)
    assert list(totals(second).values()) == [0, -1, 1, 0, 1, 0, -1]


def test_a_hand_entered_with_the_last_hands_sitters_is_offered_the_right_ones(site, phone):
    session = ApiSession(site, SEVEN)
    name_button(session.open_on(phone), "Dario").click()
    session.play(caller="Bruno", partners=["Carla"], result="won")
    name_button(phone, "Elena").click()
    phone.locator(".results .won").click()
    compare(phone)
    phone.get_by_role("button", name="That is what we played").click()
    phone.get_by_role("button", name="Yes, change these hands").click()
    expect_saved(phone, 2)
    assert (list(session.hands[1]["payouts"]), session.dealer) == (SEVEN[2:], "Carla")


def test_a_sheet_that_changes_during_the_comparison_gets_a_new_proposal(session, phone):
    session.open_on(phone).context.set_offline(True)
    tap_hand(phone, *X)
    tap_hand(phone, *Y)
    session.play(caller=X[0], partners=X[1:], result="won")
    phone.context.set_offline(False)
    compare(phone)
    session.play(caller=Y[0], partners=Y[1:], result="won")
    submit(phone, "That is what we played")
    expect(phone.get_by_text("The sheet has changed again")).to_be_in_viewport()
    agree(phone)
    assert callers(session) == ["Anna", "Bruno"]


def test_a_contract_begun_before_the_last_hand_arrived_is_shown(session, phone):
    name_button(session.open_on(phone), "Dario").click()
    session.play(caller="Anna", partners=["Carla"], result="won")
    expect_saved(phone, 1)
    open_more(phone)
    phone.get_by_role("button", name="Show the call to everybody").click()
    expect(phone.locator(".contract")).to_contain_text("Dario calls")


def test_a_redo_in_the_middle_of_an_entry_is_not_another_phones_hand(site, phone):
    session = ApiSession(site, SEVEN)
    enter_hand(session.open_on(phone), "Dario", "Elena")
    phone.get_by_role("button", name="Undo hand 1").click()
    expect(phone.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    name_button(phone, "Carla").click()
    phone.get_by_role("button", name="Redo hand 1").click()
    expect(phone.locator("[data-lineup]")).to_contain_text("Bruno deals")
    name_button(phone, "Gina").click()
    phone.locator(".results .won").click()
    expect_saved(phone, 2)


def test_redo_goes_on_from_saved_hands_to_those_that_never_arrived(session, phone):
    enter_hand(session.open_on(phone), *X)
    phone.context.set_offline(True)
    tap_hand(phone, *Y)
    tap_hand(phone, *Z)
    phone.get_by_role("button", name="Undo hand 3").click()
    phone.context.set_offline(False)
    wait_until(lambda: has_sent_all(phone))
    for step in ("Undo hand 2", "Undo hand 1", "Redo hand 1", "Redo hand 2", "Redo hand 3"):
        phone.get_by_role("button", name=step).click()
    expect_saved(phone, 3)
    assert callers(session) == ["Anna", "Bruno", "Elena"]
