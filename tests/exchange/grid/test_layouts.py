"""Sheets as clubs keep them. In a sheet's text, " / " ends a line."""

import datetime

import pytest
from django.utils import translation

from scorekeeper.exchange.examples import examples
from scorekeeper.exchange.grid import read_grid, tables_of

from .samples import (
    CLEAN,
    HANDS,
    NAMES,
    RUNNING,
    TOTALS,
    csv,
    read,
    refusal,
    remarks,
    reported,
    settings_of,
    sheet,
    table,
    xlsx,
)

FIVE, OTHERS = "A,B,C,D,E", "F,G,H,I,J"
FOUR_HANDS = ["2,1,-1,-1,-1", "-1,4,-1,-1,-1", "-1,-1,2,1,-1", "1,1,1,-4,1"]


def tables(data, **answers):
    found = tables_of(read(data, **answers))
    return [(each.date and str(each.date), each.totals) for each in found]


def people(data):
    return ["".join(totals) for _date, totals in tables(data)]


def turned(header, lines):
    return [header, *map(list, zip(NAMES, *lines, strict=True))]


def test_people_in_rows_are_not_taken_for_their_headings():
    data = "Nome,Mano 1,Mano 2 / Anna,2,-1 / Bruno,-1,2 / Carla,-1,-1"
    assert tables(data) == [(None, {"Anna": 1, "Bruno": 1, "Carla": -2})]


HAND_LABELS = ["Mano 1", "Mano 2", "Mano 3", "Mano 4"]
LISTED = [[n + 1, *cell] for n, hand in enumerate(HANDS) for cell in zip(NAMES, hand, strict=True)]
SIDEWAYS = {
    "labelled": turned(["Giocatore", *HAND_LABELS], HANDS),
    "numbered": turned(["", 1, 2, 3, 4], HANDS),
    "with somebody who never came": [["", *HAND_LABELS], ["Ugo"], *turned([], HANDS)[1:]],
    "abbreviated": turned(["", "M1", "M2", "M3", "M4"], HANDS),
    "without a header": turned([], HANDS),
    "under a title": [["Briscola", 2025], [], *turned(["Nume", *HAND_LABELS], HANDS)],
    "running totals": turned(["Name", *HAND_LABELS], RUNNING),
    "with totals": [*turned(["Nome", *HAND_LABELS, "Tot."], [*HANDS, TOTALS]), ["Somma", 0, 0, 0]],
    "with unlabelled sums": [*turned(["Nome", *HAND_LABELS], HANDS), ["", 0, 0, 0, 0]],
    "ranked": [
        [p, *r]
        for p, r in zip(["Pos.", *"13254"], turned(["Nome", *HAND_LABELS], HANDS), strict=True)
    ],
    "long": [["Mano", "Giocatore", "Punti"], *LISTED],
    "long, by person": [
        ["Hand", "Player", "Score"],
        *sorted(LISTED, key=lambda r: NAMES.index(r[1])),
    ],
    "long, unnumbered": [["Giocatore", "Punti"], *(row[1:] for row in LISTED)],
}


@pytest.mark.parametrize("layout", SIDEWAYS)
def test_people_down_the_side_read_like_the_clean_file(layout):
    assert table(csv(SIDEWAYS[layout])) == CLEAN
    assert not read_grid(csv(SIDEWAYS[layout])).holds_results


def test_a_wrong_total_beside_a_row_is_named_with_its_cell():
    error = refusal(csv(turned(["Nome", *HAND_LABELS, "Totale"], [*HANDS, [7, -4, 9, -5, 3]])))
    assert error.message == "Row 4, column F: The total of Carla is 9, but the hands add up to -1."


def test_between_two_columns_of_numbers_the_score_is_a_question():
    data = "Name,Date,In,Out / Anna,2025-03-07,10,15 / Bruno,2025-03-07,10,5"
    assert refusal(sheet(data)).message == "Which column holds the score: In, Out?"
    assert tables(data, column={"out": "score"}) == [("2025-03-07", {"Anna": 15, "Bruno": 5})]
    assert tables(data, column={"C": "skip"}) == tables(data, column={"D": "score"})


def test_names_both_above_and_beside_the_numbers_are_a_question():
    data = "Amico,Su,Giù / Anna,3,1 / Bruno,2,5"
    assert refusal(sheet(data)).code == "ambiguous_layout"
    assert tables(data, layout="rows", numbers="payouts") == [(None, {"Anna": 4, "Bruno": 7})]
    told = {"layout": "columns", "numbers": "payouts", "column": {"Amico": "skip"}}
    assert tables(data, **told) == [(None, {"Su": 5, "Giù": 6})]


@pytest.mark.parametrize("labels", [["Da Mario", "Bar Sport"], ["gennaio", "febbraio"]])
@pytest.mark.parametrize("title", [[], ["Giocatori", 5], ["Giocatori", *NAMES]])
def test_labels_beside_hands_are_no_people(title, labels):
    rows = [title, ["", *NAMES], [labels[0], *HANDS[0]], [labels[1], *HANDS[1]]]
    assert table(csv(rows)) == CLEAN[:3]


def test_notes_in_small_letters_are_no_people():
    data = ",Anna,Ugo / bella,70,50 / che sfiga,21,99"
    assert tables(data, numbers="payouts") == [(None, {"Anna": 91, "Ugo": 149})]


SEASON = [("2025-03-07", {"Anna": 5, "Bruno": -5}), ("2025-03-14", {"Anna": -2, "Carla": 2})]
RESULTS = {
    "long": "Data,Giocatore,Punti / 7/3/25,Anna,5 / 7/3/25,Bruno,-5"
    " / 14/3/25,ANNA,-2 / 14/3/25,Carla,2",
    "long, dated once": "Data,Nome,Punti / 7/3/25,Anna,5 / ,Bruno,-5 / 14/3/25,Anna,-2 / ,Carla,2",
    "long, by person": "Nome,Saldo,Data / Anna,5,7/3/25 / Anna,-2,14/3/25"
    " / Bruno,-5,7/3/25 / Carla,2,14/3/25",
    "long, bare": "7/3/25,Anna,5 / 7/3/25,Bruno,-5 / 14/3/25,Anna,-2 / 14/3/25,Carla,2",
    "long, date rows": "Nome,Punti / 7 mar 2025 / Anna,5 / Bruno,-5 / 14 mar / Anna,-2 / Carla,2",
    "rows": "Briscola 2025 / Nome,07/03,14/03,Totale,Totale 2024"
    " / Anna,5,-2,3,40 / Bruno,-5,,-5,7 / Carla,-,2,2,1",
    "rows, dates above": ",7/3/25,14/3/25 / Nome,Sera 1,Sera 2 / Anna,5,-2 / Bruno,-5, / Carla,,2",
    "columns": "Data,Anna,Bruno,Carla / 7/3/25,5,-5, / 14/3/25,-2,,2",
    "columns, with a footer": "Data,Anna,Bruno,Carla / 7/3/25,5,-5, / 14/3/25,-2,,2"
    " / Totale,3,-5,2 / Serate giocate,2,1,1",
    "columns, with a count": "Data,Anna,Bruno,Carla / 7/3/25,5,-5, / 14/3/25,-2,,2"
    " / Serate vinte,1,0,1",
    "columns, with subtotals": "Data,Anna,Bruno,Carla / 7/3/25,5,-5, / Totale marzo,5,-5,"
    " / 14/3/25,-2,,2 / Totale 2025,3,-5,2",
    "columns, with statistics": "Data,Anna,Bruno,Carla,Presenti,Media"
    " / 7/3/25,5,-5,,2,0 / 14/3/25,-2,,2,2,0",
    "columns, numbered": "Giornata,Giorno,Data,Anna,Bruno,Carla"
    " / 1,ven,7/3/25,5,-5, / 2,ven,14/3/25,-2,,2",
    "rows, with statistics": "Nome,Data di nascita,7/3/25,14/3/25 / Anna,1/2/70,5,-2"
    " / Bruno,3/4/65,-5, / Carla,5/6/80,,2 / Presenti,,2,2 / Mani giocate,,12,14",
    "long, from a form": "Timestamp,Data,Socio,Punti / 8/3/25 9:00,7/3/25,Anna,5"
    " / 9/3/25 9:00,7/3/25,Bruno,-5 / 15/3/25 9:00,14/3/25,Anna,-2 / 16/3/25 9:00,14/3/25,Carla,2",
    "long, with more columns": "Serata,Data,Nome,Mani,Punti / 1,7/3/25,Anna,9,5"
    " / 1,7/3/25,Bruno,9,-5 / 2,14/3/25,Anna,8,-2 / 2,14/3/25,Carla,9,2",
    "long, dated beside the absent": "Data,Nome,Punti / 7/3/25,Ugo, / ,Anna,5 / ,Bruno,-5"
    " / 14/3/25,Ugo, / ,Anna,-2 / ,Carla,2",
}


@pytest.mark.parametrize("layout", RESULTS)
def test_a_line_for_each_evening_is_a_result_in_every_layout(layout):
    assert tables(RESULTS[layout]) == SEASON
    assert read_grid(sheet(RESULTS[layout])).holds_results


def test_an_evening_may_have_more_scorers_than_a_table_has_seats():
    data = f"Data,{FIVE},{OTHERS} / 7/3/25,8,4,-4,-4,-4,,,,, / 14/3/25,-9,1,2,3,4,5,-6,7,-8,1"
    assert people(data) == ["ABCDE", "ABCDEFGHIJ"]


def test_results_that_look_like_hands_are_hands_only_if_the_user_says_so():
    data = sheet(f"Data,{FIVE} / 7/3/25,8,4,-4,-4,-4 / 14/3/25,-1,4,-1,-1,-1")
    assert read_grid(data).holds_results
    assert not read(data, numbers="payouts").holds_results


def test_a_seasons_standings_are_asked_about_and_give_each_evenings_result():
    data = "Data,A,B,C / 7/3/25,9,-2,-7 / 14/3/25,12,-1,-11 / 21/3/25,10,4,-14"
    assert refusal(sheet(data)).code == "ambiguous_numbers"
    assert tables(data, numbers="totals")[2] == ("2025-03-21", {"A": -2, "B": 5, "C": -3})
    assert read(sheet(data), numbers="totals").holds_results


def test_lines_that_sum_to_zero_whoever_came_are_no_standings():
    assert settings_of(sheet("Data,A,B,C / 7/3/25,9,-9, / 14/3/25,10,,-10"))["numbers"] == "results"


def test_in_results_a_zero_is_an_absence_only_where_no_cell_is_blank():
    data = f"Data,{FIVE},F,G / 7/3/25,8,3,-4,-4,-3,0,0 / 14/3/25,0,%s,5,-1,-2,-9,7"
    assert people(data % 0) == ["ABCDE", "CDEFG"]
    assert refusal(data % "").code == "ambiguous_zeros"
    assert [len(totals) for _date, totals in tables(data % "", zeros="played")] == [7, 6]


def test_a_zero_counts_at_a_table_of_six_and_in_a_list():
    six = f"Data,{FIVE},F / 7/3/25,8,4,-4,-8,0,0 / 14/3/25,1,-4,5,-1,-2,1"
    assert people(six) == ["ABCDEF", "ABCDEF"]
    assert list(tables(six, zeros="absent")[0][1]) == list("ABCD")
    scores = {"7/3/25": [8, 3, -4, -4, -3, 0, 0], "14/3/25": [0, 0, 5, -1, -2, -9, 7]}
    lines = [
        f"{day},{p},{n}" for day in scores for p, n in zip("ABCDEFG", scores[day], strict=True)
    ]
    assert people(" / ".join(["Data,Nome,Punti", *lines])) == ["ABCDEFG", "ABCDEFG"]


def test_namesakes_are_told_apart_by_surname_or_else_pointed_out():
    rows = "Nome,Cognome,7/3/25 / Anna,Neri,5 / Marco,Rossi,-1 / Marco,Verdi,-4"
    assert tables(rows, numbers="results") == [
        ("2025-03-07", {"Anna Neri": 5, "Marco Rossi": -1, "Marco Verdi": -4})
    ]
    assert refusal(sheet(rows), column={"Cognome": "skip"}).code == "duplicate_name"
    listed = sheet("Nome,Punti / Anna,5 / Marco,-1 / Marco,-4")
    assert refusal(listed).message.startswith("Row 4, column A: “Marco” is named a second time.")
    assert len(read(listed, twice={"Marco": "yes"}, numbers="results").rows) == 2
    assert read(listed, cell={"A4": "Marco V."}).players == ("Anna", "Marco", "Marco V.")


def test_a_heading_with_a_number_is_a_hand_only_among_its_like():
    data = csv(turned(["Nome", "G1", "G2", "G3", "G4", "Migliori 2"], [*HANDS, TOTALS]))
    assert refusal(data).message == "Column F: Does “Migliori 2” hold scores?"
    assert table(data, column={"Migliori 2": "skip"}) == CLEAN


def test_numbers_without_a_heading_are_not_dropped_in_silence():
    error = refusal("Nome,7/3/25,,14/3/25 / Anna,8,1,-3 / Ugo,-8,2,3")
    assert error.message == "Column C: This column holds numbers, but has no name above them."


def test_hands_that_sum_to_zero_show_who_the_people_are():
    data = "Chi,Anna,Ugo / An,1,-1 / Ug,1,-1"
    assert tables(data, numbers="payouts") == [(None, {"Anna": 2, "Ugo": -2})]


def test_a_header_that_is_not_found_can_be_named():
    data = "Anna,Masa,Euro / 2,-1,-1"
    assert refusal(data).code == "no_header"
    told = {"row": {1: "header"}, "column": {"Masa": "person", "Euro": "person"}}
    assert tables(data, **told) == [(None, {"Anna": 2, "Masa": -1, "Euro": -1})]


@pytest.mark.parametrize(
    ("data", "column"),
    [
        ("Anna,Bruno,Ospite,Carla / 2,-1,FALSE,-1", "Ospite"),
        ("Anna,Bruno,Carla / 2,-1,-1,,7", "E"),
        ("Anna,Bruno,Carla,Anna / 2,-1,-1,3", "D"),
    ],
)
def test_a_column_that_stops_the_reading_can_be_skipped(data, column):
    assert (f"column:{column}", "skip") in refusal(data).questions[0].choices
    assert tables(data, column={column: "skip"}) == [(None, {"Anna": 2, "Bruno": -1, "Carla": -1})]


def test_a_column_can_be_called_a_person():
    data = "Anna,Bruno,Carta / 2,-1,-1"
    assert refusal(data).message == "Column C: Is “Carta” a person?"
    assert list(tables(data, column={"Carta": "person"})[0][1]) == ["Anna", "Bruno", "Carta"]


def numbered(pattern):
    return " / ".join(pattern.format(n, hand) for n, hand in enumerate(FOUR_HANDS, start=1))


def listed(names):
    return " / ".join(
        f"7/3/25,{n},{name},{score}"
        for n, hand in enumerate(FOUR_HANDS, start=1)
        for name, score in zip(names.split(","), hand.split(","), strict=True)
    )


WIDE = f"Data,Mano,{FIVE},{OTHERS}"
TWO_TABLES = {
    "blanks": f"{WIDE} / {numbered('7/3/25,{},{}')} / {numbered('7/3/25,{},,,,,,{}')}",
    "zeros": f"{WIDE} / {numbered('7/3/25,{},{},0,0,0,0,0')}"
    f" / {numbered('7/3/25,{},0,0,0,0,0,{}')}",
    "interleaved": f"{WIDE} / {numbered('7/3/25,{0},{1} / 7/3/25,{0},,,,,,{1}')}",
    "two headers": f"7/3/25 / #,{FIVE} / {numbered('{},{}')} / #,{OTHERS} / {numbered('{},{}')}",
    "long": f"Data,Mano,Nome,Punti / {listed(FIVE)} / {listed(OTHERS)}",
}


@pytest.mark.parametrize("layout", TWO_TABLES)
def test_two_tables_on_one_date_stay_two(layout):
    found = tables(TWO_TABLES[layout])
    assert [date for date, _totals in found] == ["2025-03-07"] * 2
    assert ["".join(n for n, p in totals.items() if p) for _date, totals in found] == [
        "ABCDE",
        "FGHIJ",
    ]


def test_a_table_column_parts_the_same_people_but_a_late_arrival_does_not():
    data = f"Tavolo,#,{FIVE} / {numbered('1,{},{}')} / {numbered('2,{},{}')}"
    assert people(data) == ["ABCDE", "ABCDE"]
    assert people(f"#,{FIVE} / {numbered('{},{}')} / #,{FIVE},F / 5,,2,1,-1,-1,-1") == ["ABCDEF"]


ONE, TWO = " / ".join(FOUR_HANDS[:2]), " / ".join(FOUR_HANDS[2:])
DATED = {
    "rows above headers": f"10/01/2025 / {FIVE} / {ONE} / 17/01/2025 / {FIVE} / {TWO}",
    "rows under a header": f"{FIVE} / Venerdì 10 gennaio 2025 / {ONE} / Venerdì 17 gennaio / {TWO}",
    "the first above it": f"Data:,10/01/2025 / {FIVE} / {ONE} / Data:,17/01/2025 / {TWO}",
    "the title's year": f"Briscola 2025 / {FIVE} / 10/01 / {ONE} / 17/01 / {TWO}",
    "a season's years": f"Stagione 2024/25 / {FIVE} / 10 gen / {ONE} / 17 gen / {TWO}",
    "a column": "2025 / Data,{} / 10/01,{} / ,{} / 17.01,{} / ,{}".format(FIVE, *FOUR_HANDS),
    "corners": "10/1/25,{0} / 1,{1} / 2,{2} / 17/1/25,{0} / 1,{3} / 2,{4}".format(
        FIVE, *FOUR_HANDS
    ),
}


@pytest.mark.parametrize("layout", DATED)
def test_each_evening_gets_its_own_date(layout):
    assert [(date, totals["B"]) for date, totals in tables(DATED[layout])] == [
        ("2025-01-10", 5),
        ("2025-01-17", 0),
    ]


def test_max_is_a_person_and_a_mean_is_not():
    assert people("Nome,7/3/25 / Max,4 / Ugo,-4 / Media,0") == ["MaxUgo"]


def test_a_hand_that_max_called_is_no_summary():
    data = "Max,Ugo,Chiamante / 1,-1,Max / 1,-1,Ugo"
    assert tables(data, numbers="payouts") == [(None, {"Max": 2, "Ugo": -2})]


def test_a_blank_row_between_numbered_hands_starts_nothing():
    data = "Data,Mano,{} / 7/3/25,1,{} /  / ,2,{} / 14/3/25,1,{}".format(FIVE, *FOUR_HANDS)
    assert settings_of(sheet(data))["numbers"] == "payouts"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Nome,Punti / Anna, / Ugo,", "The people were not found."),
        ("Nome,Punti / Anna,3 / ,4 / Ugo,1", "Row 3, column A: This row holds scores, but names"),
    ],
)
def test_people_without_scores_and_scores_without_people_are_refused(data, message):
    assert refusal(sheet(data)).message.startswith(message)


def test_a_page_number_is_no_date():
    assert read_grid(csv([["Pagina 1/2"], *CLEAN])).date is None


def test_dates_without_a_year_run_on_into_the_next():
    data = "Data,A,B / 13/12,1,-1 / 20/12,-3,3 / 10/01,4,-4"
    assert read(data).lacks_year
    assert [date for date, _ in tables(data, year=2024)] == [
        "2024-12-13",
        "2024-12-20",
        "2025-01-10",
    ]


def test_worksheets_named_by_dates_are_all_read_and_a_fault_names_its_worksheet():
    def book(last):
        return xlsx(CLEAN, **{"17 gen 2025": [NAMES, *RUNNING], "24-01": [NAMES, *last]})

    totals = dict(zip(NAMES, TOTALS, strict=True))
    assert tables(book(RUNNING)) == [("2025-01-17", totals), ("2025-01-24", totals)]
    assert "“Sheet” was not read" in remarks(book(RUNNING))[0]
    assert refusal(book([[1, "due", 1, 1, 1], *HANDS])).message.startswith(
        "Sheet “24-01”. Row 2, column B"
    )


def test_all_worksheets_can_be_asked_for():
    def year(number, score):
        return [["Data", "A", "B"], [datetime.date(number, 5, 1), score, -score]]

    data = xlsx(year(2024, 3), Recenti=year(2025, -4))
    assert refusal(data).code == "ambiguous_sheet"
    assert [date for date, _ in tables(data, sheet="*")] == ["2024-05-01", "2025-05-01"]


@pytest.mark.parametrize("language", ["en", "it", "ro"])
def test_each_template_reads_in_its_own_layout(language):
    with translation.override(language):
        for example in examples():
            grid, report = reported(example.as_xlsx())
            assert report.settings["layout"] == example.layout
            assert grid.players == ("Gino", "Lucia", "Piero")
            assert grid.date == datetime.date(2025, 1, 10)
