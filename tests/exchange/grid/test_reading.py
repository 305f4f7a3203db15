import datetime
import re

import pytest

from .samples import (
    CLEAN,
    HANDS,
    NAMES,
    TOTALS,
    csv,
    edited,
    read,
    refusal,
    remarks,
    reported,
    table,
    text,
    with_column,
    xlsx,
)

NUMBERED = with_column("Mano", [1, 2, 3, 4])
LAYOUTS = {
    "clean": CLEAN,
    "titles": [["Briscola del giovedì"], ["Luogo", "Bar Sport"], ["Anno", 2024], [], *CLEAN],
    "blank rows": [[], NAMES, [], *HANDS[:2], ["", ""], *HANDS[2:], []],
    "blank columns": with_column("", [""] * 4, 3, with_column("", [""] * 4)),
    "hand numbers": NUMBERED,
    "unnamed hand numbers": with_column("", [1, 2, 3, 4]),
    "oddly named hand numbers": with_column("Progressivo", [1, 2, 3, 4]),
    "hands numbered ahead": [*NUMBERED, [5], [6]],
    "dates": with_column("DATA", ["15/03/2024"] * 4),
    "times": with_column("Alle", ["21:00", "21:10", "21:20", "21:30"], 5),
    "notes": with_column("Note", ["", "totale disastro", 72, ""], 5),
    "callers": with_column("Chi", ["Anna", "Niccolò", "Dario", "Dario"], 2),
    "bids": with_column("Puntata", [72, 61, 61, 85], 5),
    "row sums": with_column("Somma", [0] * 4, 5),
    "unnamed row sums": with_column("", [0] * 4, 5),
    "Italian totals": [*NUMBERED, ["TOTALE", *TOTALS]],
    "English totals": [*NUMBERED, [], ["Grand total:", *TOTALS]],
    "Romanian totals": [*with_column("Mâna", [1, 2, 3, 4]), ["Sumă", *TOTALS]],
    "totals on top": [NUMBERED[0], ["Tot.", *TOTALS], *NUMBERED[1:]],
    "totals under a caption": [*CLEAN, ["Totale"], TOTALS],
    "unlabelled totals": [*CLEAN, TOTALS],
    "money under the totals": [*NUMBERED, ["Total", *TOTALS], ["Da pagare", *["0.5"] * 5]],
    "repeated header": [*CLEAN[:3], [name.upper() for name in NAMES], *HANDS[2:]],
    "header in a new order": [*CLEAN[:3], NAMES[::-1], *(hand[::-1] for hand in HANDS[2:])],
    "captions": [NAMES, ["punti"] * 5, *HANDS[:2], ["a monte"], *HANDS[2:], ["Fine"]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_like_the_clean_file(layout):
    assert table(csv(LAYOUTS[layout])) == CLEAN


@pytest.mark.parametrize("layout", ["titles", "blank rows", "blank columns"])
def test_a_workbook_reads_like_the_clean_file(layout):
    assert table(xlsx(LAYOUTS[layout])) == CLEAN


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_encodings_and_line_ends_make_no_difference(separator, encoding):
    plain = text(CLEAN, separator)
    for saved in (plain, plain.replace("\n", "\r"), f"sep={separator}\r\n{plain}"):
        assert table(saved.encode(encoding)) == CLEAN


@pytest.mark.parametrize(
    "spelling", ["{},0", "{}.00", "{:+}", " {} ", '"{}" ', "'{}", '="{}"', "{:.2E}"]
)
@pytest.mark.parametrize("minus", ["-", "−", "–", "- "])
def test_the_spelling_of_a_number_makes_no_difference(spelling, minus):
    saved = text(CLEAN, ";", lambda n: spelling.format(n).replace("-", minus))
    assert table(saved.encode()) == CLEAN


def test_a_blank_or_a_dash_sat_out_but_a_zero_played():
    rows = [[*NAMES, "Fabio"], [*HANDS[0], ""], ["–", *HANDS[1]], [0, *HANDS[2]]]
    assert table(csv(rows))[1:] == [[*HANDS[0], None], [None, *HANDS[1]], [0, *HANDS[2]]]


@pytest.mark.parametrize("save", [csv, xlsx])
def test_odd_names_stay_names(save):
    rows = [["M", "'=1+1", "'t Hart", "X", "Ștefan 🃏"], *HANDS]
    assert table(save(rows)) == [["M", "=1+1", "'t Hart", "X", "Ștefan 🃏"], *HANDS]


def test_the_title_date_source_rows_and_skipped_parts_are_reported():
    grid = read(data := csv([["Torneo 15 marzo 2024"], [], *LAYOUTS["notes"], ["Fine"]]))
    assert (grid.title, grid.date) == ("Torneo 15 marzo 2024", datetime.date(2024, 3, 15))
    assert [hand.place.row for hand in grid.rows] == [4, 5, 6, 7]
    assert remarks(data) == ["Column F: “Note” was skipped.", "Row 8: “Fine” was skipped."]


@pytest.mark.parametrize(
    "cells",
    [
        ["02/03/2024", "", "15.3.24", ""],
        ["3/2/2024", "", "3/15/2024", ""],
        ["2 martie 2024", "2-Mar-24", "March 15th 2024", "2024-03-15T21:00"],
        [datetime.date(2024, 3, 2), None, 45366, None],
    ],
)
def test_a_date_holds_until_the_next(cells):
    grid, report = reported(xlsx(with_column("Data", cells)))
    assert [str(hand.date) for hand in grid.rows] == ["2024-03-02"] * 2 + ["2024-03-15"] * 2
    assert all("month first" in remark for remark in report.remarks)


def test_a_guess_at_day_and_month_is_remarked_on():
    grid, report = reported(csv(with_column("Date", ["01/02/2024"] * 4)))
    assert grid.date == datetime.date(2024, 2, 1)
    assert "day first" in report.remarks[0]


def test_a_formula_counts_by_its_saved_result_and_is_refused_without_one():
    unsaved = xlsx([NAMES, ["=2*2", *HANDS[0][1:]], *HANDS[1:]])
    saved = edited(unsaved, lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>4</v>", xml))
    assert table(saved) == CLEAN
    error = refusal(unsaved)
    assert (error.code, error.place.row, error.place.column) == ("formula", 2, 1)


def test_totals_that_were_never_calculated_are_skipped():
    assert table(xlsx([*CLEAN, [f"=SUM({c}2:{c}5)" for c in "ABCDE"]])) == CLEAN


def test_several_sheets_of_scores_are_a_question():
    data = xlsx(CLEAN[:3], Vuoto=[], Punti=CLEAN)
    error = refusal(data)
    assert error.code == "ambiguous_sheet"
    assert [name for _key, name in error.questions[0].choices] == ["Sheet", "Punti", "*"]
    assert table(data, sheet="Punti") == table(xlsx([], Punti=CLEAN)) == CLEAN
    assert refusal(data, sheet="Altro").code == "unknown_sheet"


@pytest.mark.parametrize("claim", [b"A1:XFD1048576", b"A1:A1"])
def test_the_size_that_a_sheet_claims_is_ignored(claim):
    assert table(edited(xlsx(CLEAN), lambda xml: xml.replace(b"A1:E5", claim))) == CLEAN
