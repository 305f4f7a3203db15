"""One workbook, with dates, formulas and a hidden worksheet, as LibreOffice Calc 7.4 saved it."""

from pathlib import Path

import pytest

from scorekeeper.exchange.grid import limits, tables_of

from .samples import edited, read, refusal

SAVED = {path.suffix: path.read_bytes() for path in Path(__file__).parent.glob("saved/season.*")}
every_format = pytest.mark.parametrize("data", [".xlsx", ".ods", ".xls"], indirect=True)


@pytest.fixture
def data(request):
    return SAVED[request.param]


def tables(data, sheet=None):
    return {str(t.date): t.totals for t in tables_of(read(data, sheet=sheet))}


@every_format
def test_the_visible_worksheets_named_by_dates_are_the_evenings(data):
    assert tables(data) == {
        "2025-01-17": {"Anna": 1, "Niccolò": 5, "Carla": -2, "Dario": -2, "Elena": -2},
        "2025-01-24": {"Fabio": -1, "Anna": -1, "Carla": 5, "Dario": -2, "Ștefan": -1},
    }


@every_format
def test_date_cells_head_columns_and_fill_them(data):
    assert tables(data, "Risultati") == {
        "2025-02-07": {"Anna": 7, "Niccolò": -2, "Carla": -5},
        "2025-02-14": {"Anna": -3, "Carla": 3},
    }
    assert tables(data, "Elenco") == {
        "2025-03-07": {"Anna": 5, "Carla": -5},
        "2025-03-14": {"Anna": -1, "Dario": 1},
    }


@every_format
def test_a_formula_that_failed_is_not_somebody_sitting_out(data):
    error = refusal(data, sheet="Errore")
    assert (error.code, error.place.row, error.place.column) == ("not_a_number", 2, 2)


@every_format
def test_a_file_cut_short_is_refused(data):
    assert refusal(data[: len(data) // 2]).code == "unreadable"


def ods_with(rows):
    def change(xml):
        return xml.replace(b"<table:table-row", rows.encode() + b"<table:table-row", 1)

    return edited(SAVED[".ods"], change, "content.xml")


def repeated(rows, columns, value='office:value-type="float" office:value="1"'):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}/>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (repeated(9_000, 9_000), "too_many_cells"),
        (repeated(3_000, 100), "too_many_cells"),
        (repeated(1, 5_000) + repeated(15_000, 1, "") + repeated(1, 1), "too_many_cells"),
        (" " * 21_000_000, "too_many_cells"),
    ],
    ids=["gigabytes", "many cells", "far corners", "unpacked"],
)
def test_a_small_file_that_stands_for_a_huge_sheet_is_refused(rows, code):
    assert refusal(ods_with(rows)).code == code


def test_unpacking_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.001)
    assert refusal(SAVED[".xls"]).code == "too_many_cells"
