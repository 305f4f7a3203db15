"""Sheets on which a guess would give wrong totals. Each is read rightly, or asked about."""

import io

import openpyxl
import pytest
from django.utils import translation

from scorekeeper.scoring import add_up

from .samples import CLEAN, edited, read, refusal, remarks, table, xlsx
from .test_workbooks import SAVED


def totals(data, **answers):
    return add_up(row.payouts for row in read(data, **answers).rows)


def asked(data, **answers):
    return [question.message for question in refusal(data, **answers).questions]


LATER = "14/03/2025,Anna,9 / 14/03/2025,Bruno,-9 / 21/03/2025,Anna,4 / 21/03/2025,Bruno,-4"
FIRST_LINES = {
    2: "07/03/2025,Anna,%s / 07/03/2025,Bruno,3",
    3: "07/03/2025,Bruno,3 / 07/03/2025,Anna,%s",
}


@pytest.mark.parametrize("row", FIRST_LINES)
@pytest.mark.parametrize("word", ["assente", "ass.", "x"])
def test_a_known_word_for_absent_takes_nobody_away(row, word):
    data = f"Data,Nome,Punti / {FIRST_LINES[row] % word} / {LATER}"
    assert totals(data) == {"Anna": 13, "Bruno": -10}


@pytest.mark.parametrize("row", FIRST_LINES)
@pytest.mark.parametrize("word", ["#N/A", "l2", "malata"])
def test_any_other_word_is_a_question_about_its_cell(row, word):
    data = f"Data,Nome,Punti / {FIRST_LINES[row] % word} / {LATER}"
    assert asked(data) == [f"Row {row}, column C: Anna has “{word}”, which is not a number."]
    assert totals(data, absent={word: "yes"})["Anna"] == 13
    assert totals(data, cell={f"C{row}": "-3"})["Anna"] == 10


def test_running_totals_that_start_again_with_each_game_add_up():
    data = (
        "Data,Partita,Mano,A,B,C,D,E"
        " / 7/3/25,1,1,2,1,-1,-1,-1 / 7/3/25,1,2,1,5,-2,-2,-2 / 7/3/25,1,3,0,4,0,-1,-3"
        " / 7/3/25,2,1,-1,-1,4,-1,-1 / 7/3/25,2,2,1,0,3,-2,-2 / 7/3/25,2,3,0,-1,2,2,-3"
    )
    assert totals(data) == {"A": 0, "B": 3, "C": 2, "D": 1, "E": -6}


def test_namesakes_from_two_villages_are_not_added_together():
    data = (
        "Nome,Paese,7/3/25,14/3/25 / Mario,Alba,5,1 / Mario,Bra,-2,3 / Anna,Alba,4,-6"
        " / Anna,Bra,-1,2 / Ugo,Alba,-3,7 / Ugo,Bra,2,-4 / Pia,Bra,-5,-3"
    )
    assert "Column B: Is “Paese” a part of people's names?" in asked(data)
    assert len(totals(data, column={"Paese": "names"})) == 7
    assert len(asked(data, column={"Paese": "skip"})) == 3


def test_the_value_of_a_hand_is_nobody():
    data = (
        "Data,Mano,%s,A,B,C,D,E / 7/3/25,1,4,8,4,0,0,0 / 7/3/25,2,2,0,4,2,0,0"
        " / 7/3/25,3,6,0,0,0,12,6 / ,Totale,,8,8,2,12,6"
    )
    assert list(totals(data % "Valore")) == list("ABCDE")
    assert asked(data % "Quanto") == ["Column C: Is “Quanto” a person?"]


def test_the_points_of_two_pairs_are_not_two_people():
    data = "A1,A2,B1,B2,Punti A,Punti B / Anna,Bruno,Carla,Dario,71,49"
    assert refusal(data).questions


def test_headings_in_another_language_are_not_people():
    data = "Rang,Nom,Prénom,Mise,S1,S2,Total / 1,Roux,Jean,10,5,3,8 / 2,Blanc,Luc,10,-5,-3,-8"
    assert refusal(data, numbers="results").questions
    told = {"Rang": "skip", "Nom": "names", "Prénom": "names", "Mise": "skip"}
    assert totals(data, numbers="payouts", column=told) == {"Roux Jean": 8, "Blanc Luc": -8}


def test_a_card_number_and_a_fee_are_asked_about():
    data = "Socio;Tessera;10-gen;07-feb;Quota / Anna;101;12;-4;20 / Ugo;102;-12;4;20"
    assert asked(data) == [
        "Column B: Does “Tessera” hold scores?",
        "Column E: Does “Quota” hold scores?",
    ]
    assert totals(data, column={"Tessera": "skip", "Quota": "skip"}) == {"Anna": 8, "Ugo": -8}


def test_what_is_hidden_in_a_workbook_is_counted_and_remarked_on():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(CLEAN)))
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
    book.save(file := io.BytesIO())
    assert table(file.getvalue()) == CLEAN
    assert remarks(file.getvalue()) == [
        "Sheet “Sheet”. It has hidden rows or columns, which are read like the rest."
    ]

    def hide(xml):
        return xml.replace(b"<table:table-row ", b'<table:table-row table:visibility="collapse" ')

    assert "hidden rows" in remarks(edited(SAVED[".ods"], hide, "content.xml"), sheet="Elenco")[0]


@pytest.mark.parametrize("name", ["Anna.", "Ａｎｎａ", "Annà"])
def test_a_name_that_is_nearly_anothers_is_asked_about(name):
    data = f"Data,Nome,Punti / 7/3/25,Anna,3 / 7/3/25,Ugo,-3 / 14/3/25,{name},-1 / 14/3/25,Ugo,1"
    assert asked(data) == [f"Row 4, column B: Is “{name}” the same person as “Anna”?"]
    assert totals(data, person={name: "Anna"}) == {"Anna": 2, "Ugo": -2}
    assert len(totals(data, person={name: name})) == 3


def test_another_letter_case_is_the_same_person_with_a_remark():
    data = "Data,Nome,Punti / 17/3/25,Anna,3 / 17/3/25,Ugo,-3 / 24/3/25,ANNA,-1 / 24/3/25,Ugo,1"
    assert (totals(data), remarks(data)) == ({"Anna": 2, "Ugo": -2}, ["“ANNA” was read as “Anna”."])


def test_the_date_in_a_skipped_row_still_holds_for_the_rows_under_it():
    data = "Data,Nome,Punti / 17/3/25,Anna,3 / ,Ugo,-3 / 24/3/25,Pia,? / ,Anna,-1 / ,Ugo,1"
    assert [row.date.day for row in read(data, row={4: "skip"}).rows] == [17, 24]


def test_a_mistyped_score_is_corrected_in_its_cell():
    data = "A,B,C,D,E / 2,1,-l,-1,-1 / -1,4,-1,-1,-1"
    (question,) = refusal(data).questions
    assert ("cell:C2", "") in question.choices
    assert not any(key.startswith("column") for key, _value in question.choices)
    assert totals(data, cell={"C2": "-1"})["C"] == -2


def test_amounts_in_euros_and_subtotals_are_read():
    data = (
        "Data;Anna;Bruno;Carla / 10/01/25;€ 6,00;-€ 6,00;ass. / 14/02/25;-€ 2,00;€ 5,00;-€ 3,00"
        " / Totale 1° trim.;€ 4,00;-€ 1,00;-€ 3,00 / 11/04/25;€ 1,00;ass.;-€ 1,00"
        " / Totale;€ 5,00;-€ 1,00;-€ 4,00"
    )
    assert totals(data) == {"Anna": 5, "Bruno": -1, "Carla": -4}


@pytest.mark.parametrize(
    ("language", "encoding", "names"),
    [
        ("ro", "cp1250", ["Rareş", "Ana"]),
        ("ro", "cp1250", ["Ştefan", "Mihăiţă"]),
        ("it", "cp1252", ["Niccolò", "Zoë"]),
        ("en", "cp1252", ["João", "Mª José"]),
    ],
)
def test_a_windows_file_is_read_in_the_code_page_of_the_users_language(language, encoding, names):
    with translation.override(language):
        assert list(totals(f"{';'.join(names)}\n1;-1\n".encode(encoding))) == names


def test_another_encoding_can_be_named():
    data = "Niccolò;Zoë\n1;-1\n".encode("mac_roman")
    assert list(totals(data, encoding="mac_roman")) == ["Niccolò", "Zoë"]
    assert refusal(data, encoding="utf-8").message == "The file cannot be read as utf-8."


HEAD = "Data,Mano,A,B,C,D,E / 17/3/25,1,2,1,-1,-1,-1 / ,2,-1,2,1,-1,-1 / ,3,2,-1,1,-1,-1"
NEXT = "24/3/25,1,4,-1,-1,-1,-1"
ASKED = {
    "a subtotal without a label": (f"{HEAD} / ,,3,2,1,-3,-3 / {NEXT}", "Row 5"),
    "money under the totals": (f"{HEAD} / ,Totale,3,2,1,-3,-3 / ,,€ 6,€ 4,€ 2,-€ 6,-€ 6", "Row 6"),
    "money without any label": ("A,B,C / 2,-1,-1 / -1,2,-1 / 2 €,2 €,-4 €", "Row 4"),
    "a substitute": (f"{HEAD} / ,,,,,,Franco / {NEXT}", "Row 5"),
    "a note with a date": (f"{HEAD} / ,,Dario paga il 31/03/2025 / ,4,4,-1,-1,-1,-1", "Row 5"),
    "words for everybody": (
        "Data,A,B / 17/3/25,7,-7 /  / 24/3/25,ferie,malato / 31/3/25,1,-1",
        "Row 4",
    ),
    "losses beside wins": (
        "Data,Nome,Vinte,Perse / 17/3/25,Anna,7,2 / 17/3/25,Ugo,2,7",
        "Which column holds the score: Vinte, Perse?",
    ),
    "a surname like a heading": (
        "Cognome,17/3/25,24/3/25 / Rossi,7,-5 / Bani,-3,6 / Verdi,-4,-1",
        "Row 3",
    ),
    "a row of checks": ("Nome,17/3/25,24/3/25 / Anna,7,-5 / Ugo,-3,6 / Puntata,70,81", "Row 4"),
    "tables among points": (
        "Nome,Tavolo 1,Punti 1,Tavolo 2,Punti 2 / Anna,1,70,2,50 / Ugo,1,50,1,9",
        "Column B",
    ),
    "games without hand numbers": (
        "Partita,A,B,C,D,E / 1,2,1,-1,-1,-1 / 1,1,3,0,-2,-2 / 1,3,2,1,-3,-3 / 1,2,4,2,-4,-4"
        " / 1,4,5,1,-5,-5 / 2,-1,-1,-1,2,1 / 2,1,0,-2,1,0 / 2,0,-1,0,2,-1",
        "Row 7",
    ),
}


@pytest.mark.parametrize("doubt", ASKED)
def test_a_doubt_is_a_question_about_its_place(doubt):
    data, place = ASKED[doubt]
    assert asked(data)[0].startswith(place)


def test_mistyped_cells_cast_no_doubt_on_the_people():
    data = "A,B,C,D,E / 4,-1,-1,-1,-1 / -2,x1,1,1,1 / l2,1,-1,-1,-1 / 2,-1,-1,-l,1"
    assert [message[:5] for message in asked(data)] == ["Row 3", "Row 4", "Row 5"]


def test_a_person_without_a_heading_is_asked_for_a_name():
    assert asked("Mano,A,B, / 1,2,-1,-1 / 2,-1,2,-1", column={"D": "person"})[0].startswith("Row 1")


def test_a_spreadsheet_programs_own_subtotals_are_nobody():
    data = "Nome,Data,Punti / Anna,17/3/25,7 / ,24/3/25,1 / Anna Totale,,8 / Ugo,17/3/25,-7"
    assert totals(data, cell={"A3": "Anna"}, numbers="results") == {"Anna": 8, "Ugo": -7}


def test_any_name_can_be_said_to_be_anothers():
    data = "Data,Nome,Punti / 17/3/25,Ana,3 / 17/3/25,Ugo,-3 / 24/3/25,Anna,-1 / 24/3/25,Ugo,1"
    assert totals(data, person={"Ana": "Anna"}) == {"Anna": 2, "Ugo": -2}


@pytest.mark.parametrize(
    ("data", "dates"),
    [
        (
            "Briscola 2025 / Mano,A,B,C / 10.01 / 1,2,-1,-1 / 17.01 / 1,-1,2,-1",
            ["2025-01-10", "2025-01-17"],
        ),
        (
            "Data,A,B / 17/01/2025,1,-1 / 10/01,-3,3 / 20/12,4,-4",
            ["2025-01-17", "2025-01-10", "2024-12-20"],
        ),
        ("Briscola 2024 / Data,A,B / 20/09,1,-1 / 10/01,-3,3", ["2024-09-20", "2025-01-10"]),
    ],
)
def test_dates_without_a_year_follow_their_neighbours(data, dates):
    assert [str(row.date) for row in read(data, numbers="payouts").rows] == dates


def test_standings_beside_dated_worksheets_are_not_another_evening():
    def month(day):
        return [["Data", "Nome", "Punti"], [day, "Anna", 3], [day, "Ugo", -3]]

    board = [["Nome", "Punti"], ["Anna", 6], ["Ugo", -6]]
    data = xlsx(month("17/01/2025"), Febbraio=month("14/02/2025"), Classifica=board)
    assert refusal(data, sheet="*").questions[0].choices == (("omit:Classifica", "yes"),)
    assert totals(data, sheet="*", omit={"Classifica": "yes"}, numbers="results")["Anna"] == 6


def test_a_row_that_alone_does_not_sum_to_zero_is_remarked_on():
    hands = ["2,1,-1,-1,-1", "-1,4,-1,-1,-1", "-1,-1,2,1,-1", "1,-1,-1,-1,2", "2,2,-1,-1,-1"]
    data = " / ".join(["Anna,Bruno,Carla,Dario,Elena", *hands])
    assert remarks(data) == ["Row 6: These scores add up to +1, where most add up to zero."]
