import random

import pytest

from scorekeeper.settling import AmountError, format_amount, parse_amount

READABLE = {
    50: ["0,50", "0.50", ",5", ".5", " 0,5 ", "0.500", "€0,50", "0,50\u00a0€", "+0.5", "$ .50"],
    8640: ["86,40", "86.4", "86,40 lei", "EUR 86.40", "86,40euro"],
    100_050: ["1.000,50", "1,000.50", "1 000,50", "1'000.50", "1000,5"],
    100_000: ["1 000", "1\u202f000", "1000", "1000.", "1.000,00"],
    100_000_000: ["1.000.000", "1,000,000.00"],
    0: ["0", "0,00"],
}
REFUSED = {
    "empty": ["", "  "],
    "not_a_number": [
        "abc",
        ",",
        "€",
        "1e3",
        "NaN",
        "5k",
        "50 cent",
        "50¢",
        "1,2,3",
        "1 0",
        "2²",
        "1.000.50",
        "1€000",
        "1_000",
        "12.34,50",
        "-",
        "x" * 5000,
    ],
    "negative": ["-1", "\u22120,50", "-€3", "€ -3"],
    "ambiguous": ["1.000", "1,000", "€ 12,345"],
    "too_precise": ["0,505", "1.0001", "1.000,505", "1234.567"],
    "too_large": ["1000000.01", "2.000.000", "9" * 5000],
}


@pytest.mark.parametrize(("text", "cents"), [(t, c) for c, ts in READABLE.items() for t in ts])
def test_an_amount_reads_the_same_however_it_is_typed(text, cents):
    assert parse_amount(text) == cents


@pytest.mark.parametrize("code", REFUSED)
def test_a_refusal_names_its_cause(code):
    for text in REFUSED[code]:
        with pytest.raises(AmountError) as refusal:
            parse_amount(text)
        assert refusal.value.code == code, text


def test_amounts_are_written_with_two_decimals():
    assert [format_amount(c) for c in (50, -5, 0, 123456)] == ["0.50", "-0.05", "0.00", "1234.56"]


def test_a_written_amount_reads_back():
    for cents in random.Random(1).sample(range(100_000_001), 500):
        assert parse_amount(format_amount(cents)) == cents
