import pytest
from playwright.sync_api import expect

from tests.support.play import (
    FIVE,
    SEVEN,
    agree,
    compare,
    end_session,
    enter_hand,
    expect_first,
    expect_saved,
    name_button,
    open_menu,
    open_more,
    start_session,
    tap_hand,
    totals,
    wait_for_entry,
    watch_url,
)


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def opened(page, url):
    page.goto(url)
    return page


@pytest.fixture
def keepers(site, new_phone):
    first = new_phone()
    second = opened(new_phone(), start_session(first, site.url))
    wait_for_entry(second)
    return first, second


@pytest.mark.journey
def test_a_hand_appears_on_every_screen_and_is_read_out(site, phone, new_phone):
    start_session(phone, site.url)
    url = watch_url(phone)
    watcher, television = opened(new_phone(), url), opened(new_phone(), f"{url}table/")
    expect(watcher.locator("#entry")).to_have_count(0)
    name_button(phone, "Bruno").click()
    phone.locator("[name=band][value='71']").check()
    open_more(phone)
    phone.get_by_role("button", name="Show the call to everybody").click()
    for page in (watcher, television):
        expect(page.locator(".contract")).to_have_text("Bruno calls: bid 71+")
    name_button(phone, "Dario").click()
    phone.locator(".results .won").click()
    expect_saved(watcher, 1)
    expect(watcher.locator("#news")).to_contain_text("Hand 1 saved. Bruno with Dario: won")
    expect_first(television, "Bruno", "+4")
    expect(television.locator(".now")).to_contain_text("Bruno deals")
    end_session(phone)
    expect(watcher.get_by_role("heading", name="Bruno wins, +4")).to_be_visible()
    phone.get_by_text("Other choices").click()
    phone.get_by_role("button", name="Reopen").click()
    expect_saved(watcher, 1)


def test_a_phone_that_slept_catches_up(keepers):
    awake, asleep = keepers
    set_hidden(asleep, True)
    enter_hand(awake, "Anna", "Carla")
    enter_hand(awake, "Anna", "Carla")
    assert totals(asleep)["Anna"] == 0
    set_hidden(asleep, False)
    expect_saved(asleep, 2)


@pytest.mark.service_worker
def test_a_half_entered_hand_survives_turning_hiding_updates_and_a_reload(keepers):
    mine, other = keepers
    name_button(mine, "Bruno").click()
    name_button(mine, "Dario").click()
    mine.set_viewport_size({"width": 640, "height": 360})
    set_hidden(mine, True)
    set_hidden(mine, False)
    enter_hand(other, "Anna", "Carla")
    open_menu(other, "Players and seats")
    other.get_by_label("More for Elena").click()
    other.get_by_text("Correct the name").click()
    other.get_by_label("The right name").fill("Elsa")
    other.get_by_role("button", name="Save the name").click()
    expect(name_button(mine, "Elsa")).to_be_visible()
    for _ in ("before the reload", "after it"):
        expect(mine.locator(".results .won")).to_have_text("Won Bruno +2 · Dario +1")
        mine.reload()


@pytest.mark.parametrize(
    ("answer", "rows"), [("The same as hand 1", 1), ("Another hand, at the end", 2)]
)
def test_the_second_keeper_of_one_hand_is_shown_the_first_and_chooses(keepers, answer, rows):
    first, second = keepers
    name_button(second, "Anna").click()
    enter_hand(first, "Anna", "Carla")
    expect_saved(second, 1)
    name_button(second, "Carla").click()
    second.locator(".results .won").click()
    compare(second)
    expect(second.locator("#outcome li")).to_contain_text(["Anna with Carla: won"])
    second.get_by_role("combobox").select_option(label=answer)
    expect(second.locator("#outcome li")).to_have_count(rows)
    agree(second)
    expect_saved(second, rows)
    enter_hand(second, "Bruno", "Dario")
    expect_saved(first, rows + 1)


def test_keepers_who_take_turns_are_asked_nothing(keepers):
    for number, page in enumerate([*keepers, *keepers]):
        if number:
            expect_saved(page, number)
        enter_hand(page, "Anna", FIVE[number + 1])
    assert totals(keepers[1])["Anna"] == 8


def test_names_stay_put_while_another_keeper_moves_the_deal(site, phone, new_phone):
    other = opened(new_phone(), start_session(phone, site.url, SEVEN))
    name_button(phone, "Bruno").click()
    wait_for_entry(other)
    enter_hand(other, "Bruno", "Carla")
    expect_saved(phone, 1)
    expect(name_button(phone, "Bruno")).to_have_attribute("aria-pressed", "true")


def test_ten_open_tabs_all_follow_and_leave_room_to_save(site, phone):
    url = start_session(phone, site.url)
    tabs = [opened(phone.context.new_page(), url) for _ in range(9)]
    tap_hand(phone, "Anna", "Carla")
    for tab in [phone, *tabs]:
        expect_saved(tab, 1)


@pytest.mark.service_worker
def test_a_phone_with_a_replaced_link_is_told_so(keepers):
    owner, intruder = keepers
    owner.get_by_role("link", name="Share").click()
    owner.get_by_text("A link has leaked").click()
    owner.get_by_role("button", name="Replace the keeper's link").click()
    expect(intruder.locator("#gone")).to_be_visible()
    wait_for_entry(owner)
    enter_hand(owner, "Anna", "Carla")
    assert totals(intruder)["Anna"] == 0


def test_the_screen_is_kept_awake_on_request(site, phone):
    phone.add_init_script(
        "navigator.wakeLock.request = async () => (window.awake = { release() {} })"
    )
    start_session(phone, site.url)
    phone.locator(".menu summary").click()
    phone.get_by_label("Keep the screen awake").check()
    phone.reload()
    wait_for_entry(phone)
    assert phone.evaluate("window.awake")


def test_a_link_can_be_copied_on_a_plain_http_address(site, phone):
    start_session(phone, site.insecure_url)
    assert phone.evaluate("navigator.clipboard") is None
    phone.get_by_role("link", name="Share").click()
    link = phone.locator("#watch-link").input_value()
    phone.get_by_role("button", name="Copy").first.click()
    phone.goto(site.insecure_url)
    phone.locator("#pasted").press("ControlOrMeta+V")
    expect(phone.locator("#pasted")).to_have_value(link)
