import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.exchange.grid import MAX_FILE_BYTES, GridError, read_grid

from .samples import (
    CLEAN,
    HANDS,
    NAMES,
    csv,
    edited,
    in_sheet,
    read,
    refusal,
    text,
    with_column,
    xlsx,
)

WORKBOOK = edited(xlsx([*CLEAN, ["=SUM(A2:A5)"]]), lambda _: b"<x/>", "docProps/core.xml")
PARTS = zipfile.ZipFile(io.BytesIO(WORKBOOK)).namelist()
SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("2,5", "fraction"),
        ("due", "not_a_number"),
        ("2²", "not_a_number"),
        ("#REF!", "not_a_number"),
        ("1.000", "ambiguous_value"),
        ("1e30", "score_too_large"),
        ("x" * 2001, "cell_too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_score_is_named_with_its_row_and_column(cell, code):
    rows = [NAMES, HANDS[0], [1, -4, cell, 1, 1], *HANDS[2:]]
    error = refusal(text(rows, ";").encode())
    assert (error.code, error.message[:17]) == (code, "Row 3, column C: ")


def test_a_totals_row_that_disagrees_gives_both_figures():
    rows = [*CLEAN, [7, -4, 9, -5, 3]]
    assert refusal(csv(rows)).message.startswith("Row 6: What is this row")
    error = refusal(csv(with_column("", [1, 2, 3, 4, "Total"], rows=rows)))
    assert error.message == "Row 6, column D: The total of Carla is 9, but the hands add up to -1."


REFUSED = [
    ("empty", lambda: b" ,\n"),
    ("empty", lambda: xlsx([])),
    ("no_header", lambda: csv(HANDS)),
    ("no_hands", lambda: csv([NAMES])),
    ("duplicate_name", lambda: csv([[*NAMES[:4], " ANNA"], *HANDS])),
    ("no_name", lambda: csv([NAMES[:4], *HANDS])),
    ("broken_quotes", lambda: csv(with_column("Note", ["", '"bella', "", ""], 5))),
    ("unreadable", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)),
    ("unreadable", lambda: WORKBOOK[:-30]),
    ("unreadable", lambda: edited(WORKBOOK, lambda xml: b'<!DOCTYPE a [<!ENTITY b "">]>' + xml)),
    ("file_too_large", lambda: bytes(MAX_FILE_BYTES + 1)),
    ("too_many_cells", lambda: in_sheet(b" " * 21_000_000)),
    ("too_many_hands", lambda: csv([*CLEAN, *HANDS * 1250])),
    ("too_many_columns", lambda: b"a," * 101),
    ("too_many_columns", lambda: b"," * 1_000_000),
    ("too_many_columns", lambda: in_sheet(b'<row r="9"><c r="XFD9"><v>1</v></c></row>')),
    ("too_many_cells", lambda: b"1\n" * 1_000_000),
    ("too_many_cells", lambda: in_sheet(b"<x/>" * 2_000_000)),
    ("too_many_sheets", lambda: xlsx(CLEAN, **{f"S{n}": [] for n in range(100)})),
]


@pytest.mark.parametrize(("code", "make"), REFUSED, ids=[code for code, _ in REFUSED])
def test_an_unreadable_file_is_refused_with_its_cause(code, make):
    assert refusal(make()).code == code


def test_a_workbooks_named_ranges_are_not_read():
    titles = b'<definedName name="_xlnm.Print_Titles" localSheetId="0">no range</definedName>'
    data = edited(
        WORKBOOK,
        lambda xml: re.sub(rb"<definedNames ?/>", b"<definedNames>%s</definedNames>" % titles, xml),
        "xl/workbook.xml",
    )
    assert len(read_grid(data).rows) == len(HANDS)


def test_five_thousand_hands_are_within_the_limit():
    assert len(read_grid(csv([NAMES, *HANDS * 1250])).rows) == 5000


def assert_grid_or_error(data, numbers=None):
    try:
        grid = read(data, numbers=numbers)
    except GridError as error:
        assert error.code and error.message
    else:
        assert grid.rows and len(grid.players) >= 2
        assert all(hand.payouts and set(hand.payouts) <= set(grid.players) for hand in grid.rows)


CELLS = st.one_of(
    st.integers(-4, 4).map(str),
    st.sampled_from(["", "-", "Totale", "Mano", "Data", "Media", "31/02/24", "=A1", '"', *NAMES]),
    st.text(max_size=3),
)


@SEEDED
@given(st.binary(max_size=200))
def test_any_bytes_give_a_grid_or_an_error(data):
    assert_grid_or_error(data)


@SEEDED
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 5), CELLS), max_size=6),
    st.lists(st.lists(CELLS, max_size=7), max_size=3),
    st.sampled_from([None, "payouts", "totals", "results"]),
)
def test_any_cells_give_a_grid_or_an_error(changes, more_rows, numbers):
    rows = with_column("Mano", [1, 2, 3, 4])
    for row, column, cell in changes:
        rows[row][column] = cell
    assert_grid_or_error(csv(rows + more_rows), numbers)


@pytest.mark.slow
@settings(SEEDED, max_examples=60)
@given(st.sampled_from([None, *PARTS]), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4))
def test_any_damage_to_a_workbook_gives_a_grid_or_an_error(part, where, length, patch):
    def damage(data):
        start = int(where * len(data))
        return data[:start] + patch + data[start + length :]

    assert_grid_or_error(edited(WORKBOOK, damage, part) if part else damage(WORKBOOK))
