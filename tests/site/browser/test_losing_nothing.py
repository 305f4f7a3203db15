"""A new phone, forgetting, and hands whose sheet has gone, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.api_session import ApiSession
from tests.support.play import (
    centre,
    end_session,
    enter_hand,
    expect_saved,
    save_the_evening,
    start_session,
    submit,
    tap_hand,
    wait_for_entry,
    wait_until_kept_for_offline,
)
from tests.support.server import wait_until

HALL = """
from scorekeeper.tournaments.services import rounds
from tests.tournaments.support import Hall
"""


def test_a_club_and_a_hundred_evenings_reach_an_empty_profile_in_two_taps(site, new_phone):
    club, *sheets = site.python(
        "from tests.clubs.support import Circle, loose_session, won\n"
        "sessions = [loose_session(won('Anna')) for _evening in range(100)]\n"
        "print(Circle().url, *(f'/s/{each.keeper_link}/' for each in sessions))"
    ).split()
    old, new = new_phone(), new_phone()
    for path in (club, *sheets):
        old.request.get(site.url.rstrip("/") + path)
    old.goto(site.url)

    old.get_by_role("link", name="Don't lose your evenings").tap()
    new.goto(old.locator("#private-link").input_value())  # what the code beside it holds
    expect(new.locator(".hero")).to_contain_text("100 evenings · 1 club")
    new.get_by_role("button", name="It is mine").tap()

    expect(new.locator(f"a[href='{club}']")).to_be_visible()
    found = set()
    for page in range(1, 5):
        new.goto(f"{site.url.rstrip('/')}/list/?page={page}")
        found |= {link.get_attribute("href") for link in new.locator("main a[href^='/s/']").all()}
    assert found == set(sheets)


def test_copying_the_private_link_ends_the_offer(site, phone):
    start_session(phone, site.url)
    enter_hand(phone, "Anna", "Carla")
    end_session(phone)
    phone.get_by_role("link", name="Don't lose your evenings").click()
    phone.get_by_role("button", name="Copy").click()
    expect(phone.locator("#saved")).to_be_hidden()
    phone.goto(site.url)
    expect(phone.locator(".offer")).to_have_count(0)


def test_a_phone_without_a_signal_follows_an_undone_start_with_its_hands(site, phone):
    card, pk = site.python(
        f"{HALL}hall = Hall(5).next_round()\nprint(hall.card(), hall.pk)"
    ).split()
    phone.goto(site.url.rstrip("/") + card)
    wait_for_entry(phone)
    old_sheet = phone.url
    phone.context.set_offline(True)
    site.python(
        f"{HALL}hall = Hall.of(rounds.Tournament(pk={pk}))\n"
        "hall.do(rounds.undo_start)\nhall.do(rounds.start)"
    )
    tap_hand(phone, "Anna", "Bruno")
    tap_hand(phone, "Bruno", "Anna", "lost")
    phone.context.set_offline(False)
    phone.wait_for_url(lambda url: url != old_sheet)
    expect_saved(phone, 2)


def test_a_waiting_hand_makes_the_browser_keep_its_storage_and_is_shown_at_home(
    site, phone, new_phone
):
    phone.add_init_script("navigator.storage.persist = async () => { window.wasAsked = true; }")
    url, other = start_session(phone, site.url), new_phone()
    enter_hand(phone, "Anna", "Carla")
    assert not phone.evaluate("window.wasAsked")
    other.goto(f"{url}share/")
    other.get_by_text("A link has leaked").click()
    submit(other, "Replace the keeper's link")
    tap_hand(phone, "Bruno", "Dario")
    wait_until(lambda: phone.evaluate("window.wasAsked"))

    phone.goto(site.url)
    expect(phone.get_by_text("no working keeper's link")).to_be_visible()
    expect(phone.locator("#unsent [data-hands]")).to_contain_text("Bruno")
    phone.goto(f"{site.url.rstrip('/')}/forget/")
    expect(phone.get_by_role("button", name="Forget on this device")).to_be_disabled()
    phone.goto(other.url)
    expect_saved(phone, 2)


def test_the_home_page_holds_a_hand_for_a_deleted_evening_and_sends_it_on_restore(
    site, phone, new_phone
):
    url, other = start_session(phone, site.url), new_phone()
    other.goto(f"{url}delete/")
    submit(other, "Delete")
    tap_hand(phone, "Anna", "Carla")
    phone.goto(site.url)
    expect(phone.get_by_text("They are sent once it is restored")).to_be_visible()
    submit(other, "Restore")
    expect_saved(other, 1)
    expect(phone.locator("#unsent")).to_be_hidden()


def test_a_second_tap_where_end_the_evening_was_starts_no_rematch(site, phone):
    url = start_session(phone, site.url)
    enter_hand(phone, "Anna", "Carla")
    phone.goto(f"{url}standings/")
    spot = centre(phone.get_by_role("button", name="End the evening"))
    submit(phone, "End the evening")
    with phone.expect_navigation():
        phone.mouse.click(*spot)
    assert phone.url == f"{url}recap/"


@pytest.mark.service_worker
def test_forgetting_everything_leaves_no_link_in_the_browser(site, phone):
    link = start_session(phone, site.url).split("/")[-2]
    enter_hand(phone, "Anna", "Carla")
    wait_until_kept_for_offline(phone)
    phone.goto(f"{site.url.rstrip('/')}/forget/")
    submit(phone, "Forget on this device")
    stored = phone.evaluate(
        """async () => {
            const pages = await caches.open("pages");
            const texts = (await pages.matchAll()).map((page) => page.text());
            return [(await pages.keys()).map((key) => key.url), await Promise.all(texts)];
        }"""
    )
    assert link not in f"{stored} {phone.context.cookies()} {phone.content()}"
    assert "Anna" not in phone.evaluate("JSON.stringify(localStorage)")


def test_the_installed_ios_app_hands_an_export_to_the_share_sheet(site, phone):
    phone.add_init_script(
        """navigator.standalone = true;
        navigator.canShare = () => true;
        navigator.share = async ({ files: [file] }) => {
            window.shared = [file.name, await file.text()];
        };"""
    )
    url = start_session(phone, site.url)
    phone.goto(f"{url}export/")
    phone.get_by_role("link", name="Plain table").click()
    wait_until(lambda: phone.evaluate("window.shared"))
    name, text = phone.evaluate("window.shared")
    assert (name.endswith(".csv"), "Anna" in text, phone.url) == (True, True, f"{url}export/")


def test_a_slow_export_says_that_it_is_being_prepared_and_is_asked_for_once(site, phone):
    link = site.python("from tests.clubs.support import *\nprint(Circle().club.keeper_link)")
    asked = []
    phone.route("**/export/", lambda route: asked.append(route))
    phone.goto(f"{site.url}/c/{link}/")
    phone.locator(".menu summary").click()
    for _tap in range(2):
        phone.get_by_role("link", name="Export everything").click()
        expect(phone.get_by_text("Preparing the file…")).to_be_visible()
    with phone.expect_download() as download:
        asked.pop().continue_()
    assert (asked, download.value.suggested_filename[-5:]) == ([], ".json")
    assert '"club_format"' in download.value.path().read_text()
    expect(phone.get_by_text("Preparing the file…")).to_have_count(0)


def test_the_question_about_late_hands_gives_way_to_the_sheet_once_another_keeper_answers(
    site, phone
):
    support = "from tests.clubs.support import *\n"
    link = site.python(
        f"{support}from scorekeeper.play.services.withdrawing import withdraw\n"
        "session = withdraw(loose_session(ended=False))\n"
        "enter(session, won('Anna'))\nprint(session.keeper_link)"
    ).strip()
    phone.goto(f"{site.url.rstrip('/')}/s/{link}/")
    expect(phone.get_by_text("Where do these hands belong?")).to_be_visible()
    site.python(
        f"{support}from scorekeeper.play.models import Session\n"
        f"session = Session.objects.get(keeper_link='{link}')\n"
        "play.take_back(session, session.version)"
    )
    wait_for_entry(phone)
    expect_saved(phone, 1)


MAKE_THE_COPY_A_MINUTE_OLD = """() => {
    const key = Object.keys(localStorage).find((key) => key.startsWith("copy:"));
    const copy = JSON.parse(localStorage[key]);
    localStorage[key] = JSON.stringify({ ...copy, at: copy.at - 60 });
}"""


def test_hands_that_a_restored_backup_lacks_can_be_saved_from_the_keepers_phone(server, phone):
    session = ApiSession(server)
    enter_hand(session.open_on(phone), "Anna", "Carla")
    backup = server.run("backup").stdout.strip()
    for _hand in range(2):
        enter_hand(phone, "Bruno", "Dario")
    expect(phone.locator("#lost")).to_be_hidden()
    phone.goto(f"{server.url}/robots.txt")
    phone.evaluate(MAKE_THE_COPY_A_MINUTE_OLD)
    server.kill()
    server.run("restore", backup)
    server.start()

    session.open_on(phone)
    phone.get_by_role("link", name="The server has lost hands").click()
    hands = json.loads(save_the_evening(phone).path().read_text())["hands"]
    assert [hand["caller"] for hand in hands] == ["Anna", "Bruno", "Bruno"]
    phone.get_by_text("Other choices").click()
    phone.get_by_role("button", name="Discard").click()
    expect(session.open_on(phone).locator("#lost")).to_be_hidden()
