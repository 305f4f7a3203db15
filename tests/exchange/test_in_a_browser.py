import pytest
from playwright.sync_api import expect

from tests.exchange.evenings import SHEET, YEARS
from tests.support.accessibility import run_axe
from tests.support.play import scrolls_sideways, submit

LONG_NAME = "Maria Annunziata Buonaccorsi-Malaspina 🃏".encode()


def upload(page, server, data):
    page.goto(f"{server.url}/import/")
    page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": data})
    submit(page, "Show the preview")


@pytest.mark.journey
def test_a_sheet_goes_in_and_comes_out_with_javascript_off(site, new_phone):
    phone = new_phone(java_script_enabled=False)
    upload(phone, site, b"Ugo,Vera\n3,5\n7,6\n")
    submit(phone, "Running totals")
    phone.get_by_label("Date", exact=True).fill("2020-05-06")
    submit(phone, "Import")
    phone.goto(f"{phone.url.partition('?')[0].removesuffix('standings/')}export/")
    with phone.expect_download() as started:
        phone.get_by_role("link", name="CSV").click()
    assert started.value.suggested_filename.endswith("-2020-05-06.csv")
    assert "Total,7,6" in started.value.path().read_text("utf-8-sig")


def test_a_role_is_chosen_over_its_column_and_a_cell_corrected_beside_its_question(site, phone):
    upload(phone, site, b"Quanto,Gianni,Ugo,Pia\n7,2,-1,-1\n5,-1,2,-1\n9,-1,-1,2\n6,-l,2,-1\n")
    with phone.expect_navigation():
        phone.get_by_label("A · Quanto").select_option(label="Skip it")
    expect(phone.locator("mark")).to_contain_text("-l")
    phone.get_by_label("Cell B5").fill("-1")
    submit(phone, "Correct it")
    expect(phone.locator(".glance tr").filter(has_text="Gianni")).to_contain_text("−1")
    expect(phone.get_by_role("button", name="Import", exact=True)).to_be_enabled()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible_and_fits_a_small_phone(site, new_phone, scheme):
    phone = new_phone(color_scheme=scheme)

    def check(name):
        results = run_axe(phone)
        assert not results.violations_count, f"{name}: {results.generate_report()}"
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not scrolls_sideways(phone), name
        phone.evaluate("document.documentElement.style.fontSize = ''")

    years = YEARS.replace(b"Bruno", LONG_NAME).replace(b"Carla", scheme.encode())
    upload(phone, site, SHEET + b"1,2,three,4,5")
    check("refused")
    upload(phone, site, b'{"club_format": 1, "name": "Bar"}')
    check("club")
    upload(phone, site, b"A,B\n3,5\n7,6\n")
    check("question")
    upload(phone, site, b"Anna,Bruno,Ospite,Carla\n2,-1,FALSE,-1\n")
    check("columns")
    upload(phone, site, b"Nome,7/3/25,14/3/25\nAnna,5,-2\nBruno,-5,2\n")
    check("results")
    upload(phone, site, b"Da Mario\n" + SHEET + SHEET.partition(b"\n")[2] * 3)
    check("preview")
    upload(phone, site, years)
    submit(phone, "Import")
    check("imported")
    session = phone.locator(".list a").first.get_attribute("href")
    upload(phone, site, years + b"28/05/2021;1;1;1;1;;-4\n")
    expect(phone.get_by_role("status")).to_contain_text("2 of 3")
    phone.get_by_text("3 evenings in all").click()
    check("dates")
    phone.goto(f"{session}export/")
    check("export")
