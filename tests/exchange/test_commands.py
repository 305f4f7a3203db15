import io
import json
import shlex

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from scorekeeper.play.models import Session
from scorekeeper.play.settlement import settlement_of
from tests.exchange.evenings import FIVE, SHEET, TOTALS, YEARS, totals_of
from tests.exchange.grid.samples import sheet

RESULTS = sheet("Data,A,B,C,D,E,F,G,H,I,J / 7/3/25,9" + ",-1" * 9 + " / 14/3/25,-3,3")
IN_AND_OUT = sheet("Name,Date,In,Out / Anna,2025-03-07,10,15 / Bruno,2025-03-07,10,5")


@pytest.fixture
def run(tmp_path):
    def run(command, data, *options):
        path = tmp_path / "file"
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        call_command(command, str(path), *options, stdout=(output := io.StringIO()))
        return output.getvalue()

    return run


def with_hand(hand):
    return {"format": 1, "variant": "chiamata", "players": FIVE, "hands": [{"void": True}, hand]}


def test_a_grid_is_scored_and_settled_without_a_database(run):
    result = json.loads(run("score", SHEET, "--json", "--stake", "0,50"))
    assert (result["totals"], result["balances"]["Elena"]) == (TOTALS, -150)
    assert "1. Bruno +4" in run("score", SHEET)


def test_evenings_results_are_scored_in_the_same_shape(run):
    result = json.loads(run("score", RESULTS, "--json", "--numbers", "results", "--stake", "1"))
    assert list(result) == ["hands", "totals", "balances", "transfers"]
    assert (result["totals"]["A"], result["balances"]["B"]) == (6, 200)
    assert result["hands"][1]["payouts"] == dict.fromkeys("ABCDEFGHIJ", 0) | {"A": -3, "B": 3}
    assert "2025-03-14  −3  +3   ·" in run("score", RESULTS)


def test_a_flag_says_what_a_column_is(run):
    result = json.loads(run("score", IN_AND_OUT, "--json", "--column", "Out=score"))
    assert result["totals"] == {"Anna": 15, "Bruno": 5}


def test_standard_input_is_read(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SHEET)))
    call_command("score", "-", "--json", stdout=(output := io.StringIO()))
    assert json.loads(output.getvalue())["totals"] == TOTALS


def test_a_totals_row_that_also_sums_the_hand_numbers_is_no_hand(run):
    data = b"Data,Mano,A,B\n1/3/2020,1,1,-1\n1/3/2020,2,1,-1\nTotale,3,2,-2\n"
    assert json.loads(run("score", data, "--json"))["totals"] == {"A": 2, "B": -2}


def test_a_worksheet_without_players_is_passed_over(run):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    scores = workbook.create_sheet()
    for row in (["A", "B"], [1, -1]):
        scores.append(row)
    workbook.save(file := io.BytesIO())
    assert json.loads(run("score", file.getvalue(), "--json"))["totals"] == {"A": 1, "B": -1}


def test_a_whole_number_may_be_written_with_a_point(run):
    document = with_hand({"caller": "Anna", "partners": [], "bid": 72.0, "points": 80.0})
    assert json.loads(run("score", document, "--json"))["totals"]["Anna"] == 8


def test_a_dummys_column_is_the_dummy(run):
    result = json.loads(run("score", SHEET.replace(b"Elena", b"MORTO 1"), "--json"))
    assert result["totals"]["Morto 1"] == -3


@pytest.mark.parametrize(
    "data",
    [
        "A,B,C / 2,-1,-1 / -1,mal di testa,1 / -1,-l,2",
        "Nome,Paese,7/3/25,14/3/25 / Ugo,Alba,5,1 / Ugo,Bra,-2,3 / Pia,Bra,-3,-4",
        "Nome,Punti / Anna,5 / Marco,-1 / Marco,-4 / Anna.,0",
        "#,A,B / 1,1,-1 / 2,2,-2 / Totale,7,-7",
    ],
)
def test_the_first_option_that_each_question_names_answers_it(run, data):
    options = []
    for _round in range(4):
        try:
            printed = run("score", sheet(data), "--json", *options)
        except CommandError as error:
            for line in str(error).splitlines():
                options += shlex.split(line.partition(" Add ")[2].split(" or ")[0].rstrip("."))
    assert options and json.loads(printed)["totals"]


def test_a_cell_a_row_and_the_encoding_have_options(run):
    data = "Niccolò;Zoë\n1;-l\n5;5\n".encode("mac_roman")
    printed = run("score", data, "--json", "--encoding=mac_roman", "--cell=B2=-1", "--row=3=skip")
    assert json.loads(printed)["totals"] == {"Niccolò": 1, "Zoë": -1}


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (with_hand({"caller": "Anna", "partners": [], "points": 130}), [], "Hand 2, points: "),
        (with_hand({"caler": "Anna"}), [], "Hand 2, caler: There is no such field"),
        (with_hand({"scores": {"\x1b[2J": 1}}), [], "Hand 2, scores: ?[2J is not at the table"),
        (with_hand({"void": True}), ["--stake", "1"], "--stake is for CSV and xlsx"),
        (b"A,B\n3,5\n7,6\n", [], "Add --numbers payouts or --numbers totals or"),
        (SHEET, ["--variant", "scoperta"], "Row 2: Briscola scoperta takes 2 people, not 5."),
        (IN_AND_OUT, [], "In, Out? Add --layout rows or --column In=score or --column Out=score"),
        (b"A,B,Ospite,C\n2,-1,FALSE,-1\n", [], "or --column Ospite=skip."),
        (SHEET, ["--cell", "B40=3"], "no cell called “B40”"),
        (SHEET, ["--column", "Ugo=skip"], "no column called “Ugo”"),
        (RESULTS, ["--numbers", "payouts"], "add --numbers results."),
        (b"[" * 100 + b"]" * 100, [], "nested more than 20"),
        ({"club_format": 1}, [], "whole club"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(run, data, options, cause):
    with pytest.raises(CommandError) as failure:
        run("score", data, *options)
    assert cause.lower() in str(failure.value).lower()


@pytest.mark.django_db
def test_importing_previews_stores_once_and_again_only_on_purpose(run):
    assert "Bruno +4" in run("import", SHEET, "--dry-run")
    assert not Session.objects.exists()
    output = run("import", SHEET, "--date", "2020-02-03")
    session = Session.objects.get()
    assert f"2020-02-03: /s/{session.keeper_link}/" in output
    assert totals_of(session) == TOTALS
    with pytest.raises(CommandError, match=r"already imported on .* Add --again"):
        run("import", SHEET)
    run("import", SHEET, "--again")
    assert Session.objects.count() == 2


@pytest.mark.django_db
def test_importing_splits_by_date_and_can_add_only_new_dates(run):
    assert run("import", YEARS).count("/s/") == 2
    assert run("import", YEARS + b"28/05/2021;1;1;1;1;;-4\n", "--only-new").count("/s/") == 1
    assert run("import", YEARS, "--one-session", "--again").count("/s/") == 1


def test_more_tables_than_one_import_stores_are_refused(run):
    tables = "".join(f"{number},1,-1\n" for number in range(501))
    with pytest.raises(CommandError, match="at most 500 tables"):
        run("import", f"Tavolo,A,B\n{tables}".encode(), "--numbers", "payouts")


@pytest.mark.django_db
def test_evenings_results_are_pointed_to_a_club(run):
    with pytest.raises(CommandError, match="Add --club ID"):
        run("import", RESULTS)


@pytest.mark.django_db
def test_outside_a_club_an_imported_stake_is_still_to_be_paid(run):
    run("import", SHEET, "--stake", "1")
    transfers = settlement_of(Session.objects.get()).transfers
    assert any(transfer.remaining_cents for transfer in transfers)


def test_somebody_who_played_no_hand_is_printed_without_a_place(run):
    hand = {"caller": "B", "partners": ["C"], "result": "won"}
    session = {"format": 1, "variant": "chiamata", "players": list("ABCDEF"), "hands": [hand]}
    assert "3. F −1\n– A 0" in run("score", session)


@pytest.mark.django_db
def test_a_club_file_goes_to_the_clubs_reader(run):
    with pytest.raises(CommandError, match="club_format: This version"):
        run("import", {"club_format": 99})


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("second", "options"), [("-1,4,-1,-1,-1", []), ("9,5,-8,-3,-3", ["--numbers", "totals"])]
)
def test_one_hand_on_each_date_is_still_imported_as_sessions(run, second, options):
    data = sheet(f"Data,A,B,C,D,E / 7/3/25,2,1,-1,-1,-1 / 14/3/25,{second}")
    assert run("import", data, *options).count("Keeper's link") == 2


@pytest.mark.parametrize(
    ("text", "total"),
    [("Masa,Anna,Bruno / 2,-1,-1 / 2,-1,-1", 4), ("Anna,Masa,Bruno / 50,40,30 / 20,70,30", 110)],
)
def test_a_player_called_like_a_heading_is_asked_about(run, text, total):
    with pytest.raises(CommandError, match="Is “Masa” a person"):
        run("score", sheet(text))
    printed = run("score", sheet(text), "--json", "--numbers", "payouts", "--column", "Masa=person")
    assert json.loads(printed)["totals"]["Masa"] == total
