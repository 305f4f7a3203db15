import html
import io
import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from openpyxl import Workbook

from scorekeeper.common.errors import Refused
from scorekeeper.exchange import importing
from scorekeeper.exchange.grid import GridError, read_grid
from scorekeeper.exchange.grid_sessions import variants_for
from scorekeeper.play import services
from scorekeeper.play.models import Session
from tests.exchange.evenings import SHEET, TOTALS, YEARS, totals_of

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


def upload(client, data, name="sheet.csv"):
    file = SimpleUploadedFile(name, data)
    return client.post("/import/", {"file": file, "time_zone": "Europe/Rome"})


def submit(client, page, **fields):
    """Send a page's last form as a browser would."""
    sent = {name: html.unescape(value) for name, value in HIDDEN.findall(page.text)}
    if "action" in fields and (form := page.context.get("form")):
        sent |= {field.name: field.value() or "" for field in form}
    return client.post("/import/", sent | fields)


def imported(client, data, **fields):
    return submit(client, upload(client, data), **{"action": "import"} | fields)


def test_nothing_is_stored_until_the_preview_is_confirmed(client):
    page = upload(client, b"Da Mario\n" + SHEET)
    assert page.context["first"].totals == TOTALS
    assert not Session.objects.exists()
    done = submit(client, page, action="import", variant="rotonda", date="2020-01-01", stake="0,50")
    session = Session.objects.get()
    assert done["Location"] == f"/s/{session.keeper_link}/"
    assert (session.title, session.variant, session.stake_cents) == ("Da Mario", "rotonda", 50)
    assert (session.played_on, totals_of(session)) == (date(2020, 1, 1), TOTALS)
    assert session.ended_at


def test_a_resent_confirmation_leads_to_the_same_session(client):
    page = upload(client, SHEET)
    first, second = (submit(client, page, action="import") for _ in range(2))
    assert first["Location"] == second["Location"]
    assert Session.objects.count() == 1


def test_the_same_scores_in_another_form_are_noticed_without_giving_away_the_link(client):
    imported(client, SHEET)
    session, stranger = Session.objects.get(), Client()
    forms = [SHEET.decode().upper().replace(",", ";").encode("utf-16")]
    for extension in ("json", "xlsx"):
        forms.append(client.get(f"/s/{session.watch_link}/export/session.{extension}").content)
    for data in forms:
        page = upload(stranger, data)
        refused = submit(stranger, page, action="import")
        assert "already imported on" in page.text
        assert refused.status_code == 409
        for link in (session.keeper_link, session.watch_link):
            assert link not in page.text + refused.text
    again = submit(stranger, page, action="again")
    assert again["Location"] == f"/s/{Session.objects.exclude(pk=session.pk).get().keeper_link}/"


def test_a_deleted_session_is_no_earlier_import(client):
    imported(client, SHEET)
    services.delete_session(Session.objects.get())
    assert imported(client, SHEET).status_code == 303


def test_a_sheet_of_years_gives_a_session_for_each_date_with_those_who_were_there(client):
    page = imported(client, YEARS)
    first, second = Session.objects.order_by("played_on")
    assert (first.played_on, second.played_on) == (date(2019, 3, 14), date(2021, 5, 21))
    assert totals_of(first) == {"Anna": 1, "Bruno": 5, "Carla": -2, "Dario": -2, "Elena": -2}
    assert list(totals_of(second)) == ["Bruno", "Carla", "Dario", "Elena", "Fabio"]
    assert first.keeper_link in page.text and second.keeper_link in page.text
    assert imported(client, YEARS, split="whole").status_code == 409


def test_a_sheet_of_years_can_stay_one_session(client):
    imported(client, YEARS, split="whole")
    session = Session.objects.get()
    assert (session.played_on, session.row_count) == (date(2019, 3, 14), 3)


def test_of_a_sheet_that_has_grown_only_the_new_dates_can_be_imported(client):
    imported(client, YEARS)
    page = upload(client, YEARS + b"28/05/2021;1;1;1;1;;-4\n")
    assert "2 of 3" in page.text
    assert "May 28, 2021 · 1 row" in " ".join(page.text.split())
    links = {submit(client, page, action="new")["Location"] for _ in range(2)}
    assert links == {f"/s/{Session.objects.get(played_on='2021-05-28').keeper_link}/"}
    assert Session.objects.count() == 3


def test_a_failure_in_a_later_evening_stores_none(client, monkeypatch):
    def fail_on_the_second(evening):
        if Session.objects.exists():
            raise Refused("broken", "The second one fails.")
        return services.NewSession(evening)

    monkeypatch.setattr(importing, "NewSession", fail_on_the_second)
    assert "The second one fails." in imported(client, YEARS).text
    assert not Session.objects.exists()


def test_the_sheet_and_the_meaning_of_the_numbers_are_asked_for(client):
    workbook = Workbook()
    for sheet in (workbook.active, workbook.create_sheet("Scores")):
        for row in (["Anna", "Bruno"], [3, 5], [7, 6]):
            sheet.append(row)
    workbook.save(file := io.BytesIO())
    page = upload(client, file.getvalue())
    assert 'name="sheet" value="Scores"' in page.text
    page = submit(client, page, sheet="Scores")
    assert "Are the numbers what each hand paid" in page.text
    submit(client, submit(client, page, numbers="totals"), action="import")
    session = Session.objects.get()
    assert (session.variant, totals_of(session)) == ("briscola", {"Anna": 7, "Bruno": 6})


@pytest.mark.parametrize("absent", ["", "0"])
def test_with_more_columns_than_seats_each_row_seats_those_who_played(client, absent):
    hand, rest = ["2", "1", "-1", "-1", "-1"], [absent] * 5
    rows = ["ABCDEFGHIJ", hand + rest, rest + hand]
    imported(client, "\n".join(map(",".join, rows)).encode())
    session = Session.objects.get()
    assert [hand.seats for hand in session.hands.whole()] == [
        [f"p{number}" for number in range(start, start + 5)] for start in (0, 5)
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"A,B,C,D,E,F,G,H,I,J\n9" + b",-1" * 9, "Row 2: Briscola Chiamata takes 3–9"),
        ("a.json", b"null", "Must be an object"),
        ("a.txt", b'{"format": 1,}', "not valid JSON: see line 1"),
        ("a.json", '{"title":"èèèèèèèèè" x}'.encode(), "see line 1, column 22."),
        ("a.json", b'{"format": 1,\n', "see line 2, column 1."),
        ("a.csv", b"", "The file is empty."),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(client, name, data, cause):
    response = upload(client, data, name)
    assert response.status_code == 422
    assert cause in response.text


@pytest.mark.parametrize(
    "fields", [{"stake": "1.000"}, {"date": "0001-01-01"}, {"variant": "scoperta"}, {"title": "\0"}]
)
def test_a_bad_choice_is_shown_beside_its_field_and_keeps_the_file(client, fields):
    page = imported(client, SHEET, **fields)
    assert (page.status_code, list(page.context["form"].errors)) == (422, list(fields))
    assert page.context["first"].totals == TOTALS
    assert not Session.objects.exists()


def test_two_tables_of_one_date_become_two_sessions(client):
    imported(client, b"#,A,B,C,D,E\n1,2,1,-1,-1,-1\n#,F,G,H,I,J\n1,4,-1,-1,-1,-1\n")
    assert ["".join(totals_of(s)) for s in Session.objects.order_by("pk")] == ["ABCDE", "FGHIJ"]


SKIP_ELENA = {"column:Elena": "skip", "numbers": "payouts"}


def test_what_was_said_of_columns_is_dropped_with_their_layout(client):
    page = submit(client, upload(client, SHEET), **SKIP_ELENA)
    assert "Elena" not in page.context["first"].totals
    assert submit(client, page, layout="columns").context["first"].totals == TOTALS


def test_an_answer_can_be_taken_back(client):
    page = submit(client, upload(client, SHEET), **SKIP_ELENA)
    assert 'name="take_back" value="column:Elena"' in page.text
    assert submit(client, page, take_back="column:Elena").context["first"].totals == TOTALS


def test_the_preview_marks_what_is_doubtful_and_counts_every_cell(client):
    data = b"Quanto,Anna,Ugo,Pia,Note\n7,2,-1,-1,bella\n5,-1,2,-1\n9,-1,-1,2\n6,<i>,1,-1\n"
    page = upload(client, data)
    assert page.context["sheet"].counts == {"all": 22, "read": 14, "skipped": 2, "doubtful": 6}
    for shown in ("<mark>&lt;i&gt;", "<s>bella</s>", "Is “Quanto” a person?", "2 answers to go"):
        assert shown in page.text
    assert submit(client, page, action="import").status_code == 200
    page = submit(client, page, **{"column:Quanto": "skip"})
    page = submit(client, page, **{"absent:%3Ci%3E": "yes", "numbers": "payouts"})
    assert page.context["first"].totals == {"Anna": 0, "Ugo": 1, "Pia": -1}


def test_any_cell_can_be_corrected_and_any_row_skipped(client):
    page = submit(client, upload(client, SHEET), cell_at="a1", cell_is=" Anna Maria ")
    page = submit(client, page, row_at="3", row_is="skip")
    assert "Anna Maria" in page.context["first"].totals
    assert len(page.context["first"].rows) == SHEET.count(b"\n") - 2


def test_a_wrong_encoding_can_be_taken_back(client):
    page = upload(client, "Niccolò;Zoë\n1;-1\n".encode("mac_roman"))
    page = submit(client, page, encoding="utf-8")
    assert (page.status_code, "cannot be read as utf-8" in page.text) == (422, True)
    assert "Niccolò" in submit(client, page, encoding="mac_roman").context["first"].totals


@pytest.mark.parametrize(
    "answers", ["[1]", "{", '{"year": "x", "numbers": 3, "cell:A1": "\\u0000"}']
)
def test_garbled_answers_are_dropped(client, answers):
    page = submit(client, upload(client, SHEET), answers=answers, layout="round")
    assert page.context["first"].totals == TOTALS


def test_a_template_is_a_download_that_imports(client):
    template = client.get("/import/template/?layout=columns")
    assert "scorekeeper-columns.xlsx" in template["Content-Disposition"]
    assert imported(client, template.content).status_code == 303
    assert client.get("/import/template/?layout=round").status_code == 404


def test_a_missing_or_garbled_file_is_asked_for_again(client):
    for sent in ({}, {"content": "é"}):
        assert "Choose a file." in client.post("/import/", sent).text


@pytest.mark.parametrize("address", ["/clubs/import/", "/tournaments/import/"])
def test_the_other_addresses_lead_to_the_one_page_with_their_file(client, address):
    assert client.get(address, follow=True).redirect_chain == [("/import/", 307)]
    file = SimpleUploadedFile("a", b'{"club_format": 1, "name": "Bar"}')
    assert client.post(address, {"file": file}).status_code == 307
    assert (
        "This file holds a whole club." in upload(client, b'{"club_format": 1, "name": "B"}').text
    )


def test_another_game_is_never_guessed_and_lets_no_other_sheet_through():
    def fitting(count):
        lines = ",".join("ABCDEFGHIJ"[:count]), ",".join([str(count - 1), *["-1"] * (count - 1)])
        return [variant.key for variant in variants_for(read_grid("\n".join(lines).encode()))]

    for count in range(2, 10):
        assert fitting(count)[0] != fitting(count)[-1] == "other"
    with pytest.raises(GridError):
        fitting(10)
