import pytest
from playwright.sync_api import expect

from tests.exchange.grid.samples import sheet
from tests.support.accessibility import run_axe
from tests.support.club import found_club
from tests.support.play import scrolls_sideways, submit

from .support import RESULTS, year_of_results

PEOPLE = ["Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Niccolò", "Ștefan", "Ugo"]
TAPS_IN_THE_FILE_PICKER = 2  # the folder, and the file


def choose(page, text):
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet(text)}
    with page.expect_file_chooser() as chooser:
        page.locator("#file").click()
    chooser.value.set_files(file)
    submit(page, "Show the preview")


def line_of(page, name):
    return page.locator("main :is(tr, li)").filter(has_text=name).first


@pytest.mark.service_worker
def test_a_year_of_48_dates_is_on_the_board_within_ten_taps(site, phone):
    found_club(phone, site.url)
    taps = []
    phone.expose_function("tapped", lambda: taps.append(1))
    phone.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    phone.reload()

    phone.locator("main").get_by_role("link", name="Import past results").click()
    choose(phone, year_of_results(PEOPLE))
    expect(phone.get_by_role("heading", name="48 dates")).to_be_visible()
    phone.get_by_role("button", name="Import", exact=True).click()

    phone.wait_for_url("**/?period=all")
    # Four whole turns of ten weeks leave everybody level, and eight more weeks follow.
    expect(line_of(phone, "Ștefan")).to_contain_text("−9")
    expect(line_of(phone, "Carla")).to_contain_text("+11")
    assert 4 <= len(taps) + TAPS_IN_THE_FILE_PICKER <= 10


def test_a_column_is_skipped_and_a_date_replaced_with_javascript_off(site, new_phone):
    phone = new_phone(java_script_enabled=False)
    club = found_club(phone, site.url)
    for scores, total in (("3,no,-3", "−2"), ("9,no,-9", "+4")):
        phone.goto(f"{club}import/")
        choose(phone, f"Data,Anna,Ospite,Bruno / 10/01/25,{scores} / 17/01/25,-5,sì,5")
        if total == "−2":  # the second time, the club remembers
            phone.get_by_label("C · Ospite").select_option(label="Skip it")
            submit(phone, "Read it again")
        submit(phone, "Import")
        expect(line_of(phone, "Anna")).to_contain_text(total)


def test_every_screen_is_accessible_and_fits_a_small_phone(site, phone):
    def check(name):
        results = run_axe(phone)
        assert not results.violations_count, f"{name}: {results.generate_report()}"
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not scrolls_sideways(phone), name
        phone.evaluate("document.documentElement.style.fontSize = ''")

    club = found_club(phone, site.url)
    phone.goto(f"{club}import/")
    choose(phone, RESULTS)
    submit(phone, "Import")
    phone.goto(f"{club}import/")
    choose(phone, "Name,Date,In,Out / Anna,2025-03-07,10,15 / Bruno,2025-03-07,10,5")
    check("question")
    phone.goto(f"{club}import/")
    grown = RESULTS.replace(",1,5,", ",0,6,").replace("Elena", "Élena,Maria Annunziata Malaspina")
    choose(phone, grown + " / 24/01/2025,,4,-1,-1,-1,-1")
    phone.get_by_text("Change how it is read").click()
    check("preview")
