import csv
import io
import re
import zipfile
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from openpyxl import load_workbook

from scorekeeper.exchange.grid import read_grid
from scorekeeper.exchange.grid_sessions import GridChoices, sessions_of
from scorekeeper.exchange.spreadsheets import to_csv, to_xlsx
from scorekeeper.exchange.views import export
from scorekeeper.play import services
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.models import Session
from scorekeeper.play.settlement import settlement_of
from scorekeeper.scoring import Scores
from tests.exchange.evenings import FUZZ, eventful_session, result_of, stored, totals_of

pytestmark = pytest.mark.django_db

FORMULAS = ["=1+1", "+x", "-x", "@x", "\t=2+2"]


def download(client, session, extension, **headers):
    return client.get(f"/s/{session.watch_link}/export/session.{extension}", headers=headers)


def with_formulas():
    hand = {"caller": "=1+1", "partners": ["+x"], "result": "won"}
    hands = [hand | {"note": note} for note in FORMULAS]
    return stored(players=FORMULAS, title="=HYPERLINK(1)", stake="0.25", hands=hands)


def everything_about(session):
    hands = list(session.hands.whole())
    return {
        "rows": [
            (h.record, h.payouts, h.seats, h.sharers, h.reasons, h.note, h.played_at) for h in hands
        ],
        "rules": [session.rules_at(hand.rule_set) for hand in hands],
        "totals": totals_of(session),
        "money": settlement_of(session),
        "statistics": [session.record_of(key) for key in sorted(session.totals)],
        "times": (session.started_at, session.played_on, session.ended_at, session.time_zone),
        "next hand": (session.seats, session.dealer, session.rules, session.carry, session.race),
        "settings": session.settings,
    }


@pytest.mark.storage
@pytest.mark.parametrize("seed", range(30 * FUZZ))
def test_a_json_export_imports_as_the_same_evening(client, seed):
    session = eventful_session(Random(seed))
    file = SimpleUploadedFile("a.json", download(client, session, "json").content)
    assert client.post("/import/", {"file": file, "action": "import"}).status_code == 303
    assert everything_about(Session.objects.exclude(pk=session.pk).get()) == everything_about(
        session
    )


@pytest.mark.parametrize("seed", range(30 * FUZZ))
def test_our_spreadsheets_read_back_to_the_same_totals_in_every_language(seed):
    session = eventful_session(Random(seed))
    evening = services.read_session(session)
    expected = {name: total for name, total in totals_of(session).items() if total}
    for language in ("en", "it", "ro"):
        for write in (to_csv, to_xlsx) if seed % 15 == 0 else (to_csv,):
            with translation.override(language):
                [copy] = sessions_of(read_grid(write(evening)), GridChoices())
            assert {n: t for n, t in result_of(copy)["totals"].items() if t} == expected
            assert (copy.variant, copy.players) == (evening.variant, evening.players)
            assert (copy.settings.title, len(copy.rows)) == (session.title, session.row_count)
            assert copy.started_at.date() == session.played_on


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("it", ";")])
def test_in_csv_no_text_starts_a_formula_and_scores_stay_numbers(client, language, separator):
    text = download(client, with_formulas(), "csv", accept_language=language).content.decode()
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    assert rows[2][1:6] == ["'=1+1", "'+x", "'-x", "'@x", "'=2+2"]
    assert rows[3][:6] == ["1", "2", "1", "-1", "-1", "-1"]
    assert rows[-1][3] == ("-1.25" if language == "en" else "-1,25")
    risky = [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t"))]
    assert all(re.fullmatch(r"-[\d.,]+", cell) for cell in risky)


def test_a_csv_split_at_the_other_separator_starts_no_formula_either(client):
    session = stored(title="a;=1+1,@b")
    assert "a;'=1+1,'@b" in download(client, session, "csv").content.decode()


def test_in_xlsx_names_and_notes_are_text_and_scores_are_numbers(client):
    content = download(client, with_formulas(), "xlsx").content
    sheet = load_workbook(io.BytesIO(content)).active
    assert [cell.value for cell in sheet[3][1:6]] == ["=1+1", "+x", "-x", "@x", "=2+2"]
    assert [cell.value for cell in sheet[4][1:6]] == [2, 1, -1, -1, -1]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n", "d"}


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_no_export_holds_a_link(client, extension):
    session = with_formulas()
    response = client.get(f"/s/{session.keeper_link}/export/session.{extension}")
    content = response.content
    if extension == "xlsx":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    assert b"=1+1" in content
    assert not re.search(rb"[0-9a-f]{32}", content + response.serialize_headers())


def test_the_watchers_export_page_hides_the_keepers_link(client):
    session = stored()
    page = client.get(f"/s/{session.watch_link}/export/").text
    assert f"/s/{session.watch_link}/export/session.csv" in page
    assert session.keeper_link not in page
    assert download(client, session, "exe").status_code == 404


@pytest.mark.parametrize(
    ("title", "name"),
    [('../a"b\r\nX: y', "ab-x-y"), ("Giovedì 1/2", "giovedi-1-2"), ("🃏", "briscola-chiamata")],
)
def test_the_file_name_is_plain_and_has_the_date_at_the_table(client, title, name):
    session = stored(title=title, time_zone="Europe/Rome", started_at="2025-12-31T23:30:00Z")
    header = download(client, session, "csv")["Content-Disposition"]
    assert header == f'attachment; filename="{name}-2026-01-01.csv"'


@pytest.mark.storage
def test_an_export_takes_in_what_landed_after_its_link_was_looked_up(rf):
    stale = stored()
    services.change_rules(stale, {"cappotto": 3})
    services.add_hand(stale, Scores(scores={"p0": 1, "p1": -1}))
    response = export.download.__wrapped__(
        rf.get("/"), SessionVisit(stale, stale.watch_link), "json"
    )
    assert b'"cappotto": 3' in response.content
    assert b'"next": {"dealer": "Bruno"}' in response.content
