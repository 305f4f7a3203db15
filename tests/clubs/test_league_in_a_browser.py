import pytest
from playwright.sync_api import expect

from tests.support.club import expect_board, follow, found_club, start_table
from tests.support.play import FIVE, enter_hand, open_menu, submit, wait_for_entry


@pytest.mark.service_worker
def test_a_league_night_with_one_table_on_paper_and_one_on_the_phone(site, phone, new_phone):
    club = found_club(phone, site.url, stake="")
    open_menu(phone, "Seasons")
    phone.get_by_label("Grand Prix").check()
    phone.get_by_text("Change the details").click()
    expect(phone.get_by_label("Nights planned")).to_have_value("12")
    phone.get_by_label("Points for attending a night").fill("2")
    expect(phone.get_by_label("Our own rules")).to_be_checked()
    submit(phone, "Save")

    follow(phone, "Type in a result")
    phone.get_by_label("Fabio", exact=True).fill("3")
    phone.keyboard.press("Enter")
    phone.keyboard.type("3")
    expect(phone.locator("#sum")).to_have_text("People: 2 Sum: +6")
    phone.get_by_label("Minus, for Gina").check()
    expect(phone.locator("#sum")).to_have_text("People: 2 Sum: 0")
    submit(phone, "Save")
    phone.get_by_text("Play a joker").click()
    phone.get_by_label("Who plays a joker").select_option(label="Fabio")
    submit(phone, "Double their place points")
    expect(phone.locator(".night-scores b")).to_have_text(["52", "20"])

    start_table(phone, club, FIVE)
    wait_for_entry(phone)
    watcher = new_phone()
    watcher.goto(club)
    expect_board(watcher, "Fabio 52", "Gina 20")
    enter_hand(phone, "Anna", None)
    others = ("Bruno 17", "Carla 17", "Dario 17", "Elena 17")
    expect_board(watcher, "Fabio 38", "Anna 27", *others, "Gina 8")

    watcher.get_by_label("Ranked by").select_option(label="Total")
    expect(watcher.locator("#choices ~ section b").first).to_have_text("+4")
    watcher.locator("#choices ~ section tbody a").first.click()
    watcher.wait_for_url("**/players/*/")
    watcher.go_back()
    expect(watcher.get_by_label("Ranked by")).to_have_value("total")
    expect(watcher.locator("#choices ~ section b").first).to_have_text("+4")

    watcher.context.set_offline(True)
    watcher.get_by_label("Ranked by").select_option(label="Evenings won")
    expect(watcher.get_by_text("This may be out of date")).to_be_visible()
    expect(watcher.get_by_label("Ranked by")).to_have_value("total")
    watcher.context.set_offline(False)
    expect(watcher.get_by_text("This may be out of date")).to_be_hidden()

    site.python(
        "from scorekeeper.clubs import models, services\n"
        f"club = models.Club.objects.get(keeper_link={club.split('/')[-2]!r})\n"
        "services.replace_link(club, keeper=True)"
    )
    expect(watcher.locator("#choices ~ section")).to_have_count(0)
