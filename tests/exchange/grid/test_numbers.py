import random
from itertools import accumulate

import pytest

from scorekeeper.exchange.grid import Unanswered

from .samples import (
    CLEAN,
    HANDS,
    NAMES,
    RUNNING,
    TOTALS,
    csv,
    refusal,
    settings_of,
    table,
    with_column,
)

SHAPELESS = [["", "A", "B", "C"], [1, 5, 3, 9], [2, 8, 4, 11], [3, 10, 9, 12]]


def test_running_totals_are_told_by_the_shape_of_their_steps():
    assert table(csv([NAMES, *RUNNING])) == CLEAN
    assert settings_of(csv([NAMES, *RUNNING]))["numbers"] == "totals"
    assert settings_of(csv(CLEAN))["numbers"] == "payouts"


@pytest.mark.parametrize("label", ["Totale", ""])
def test_running_totals_may_end_in_a_totals_row(label):
    rows = with_column("#", [1, 2, 3, 4, label], rows=[NAMES, *RUNNING, TOTALS])
    assert table(csv(rows)) == CLEAN


def test_running_totals_may_start_again_on_another_evening():
    assert table(csv([NAMES, *RUNNING, NAMES, *RUNNING])) == [*CLEAN, *HANDS]


def test_running_totals_in_a_list_start_again_on_each_date():
    lines = [
        [day, *cell]
        for day in ("7/3/25", "14/3/25")
        for row in RUNNING
        for cell in zip(NAMES, row, strict=True)
    ]
    assert table(csv([["Data", "Nome", "Punti"], *lines])) == [*CLEAN, *HANDS]


def test_a_blank_running_total_is_unchanged():
    data = b"A,B,C\n1,-1,\n,0,-1\n3,,-3\n"
    assert table(data, numbers="totals")[1:] == [[1, -1, None], [None, 1, -1], [2, None, -2]]


def test_without_evidence_the_caller_is_asked_whatever_the_title_says():
    data = csv([["Running totals"], *SHAPELESS])
    assert refusal(data).code == "ambiguous_numbers"
    assert table(data, numbers="payouts")[2] == [8, 4, 11]
    assert table(data, numbers="totals")[2] == [3, 1, 2]


def test_rows_that_are_hands_either_way_are_a_question():
    assert refusal(csv([NAMES, [2, 1, -1, -1, -1], [4, 2, -2, -2, -2]])).code == "ambiguous_numbers"


@pytest.mark.parametrize(("row", "numbers"), [([23, 16, 32], "payouts"), ([10, 9, 12], "totals")])
def test_a_totals_row_decides(row, numbers):
    assert settings_of(csv([*SHAPELESS, ["Total", *row]]))["numbers"] == numbers


def test_a_last_hand_that_equals_the_totals_is_asked_about():
    rows = [NAMES, HANDS[0], HANDS[1], [-n for n in HANDS[1]], HANDS[0]]
    assert refusal(csv(rows)).code == "unknown_row"
    assert table(csv(rows), row={5: "scores"}) == rows
    assert table(csv(rows), row={5: "total"}) == rows[:-1]


def test_each_evening_may_have_its_own_totals():
    evening = [*with_column("Mano", [1, 2, 3, 4]), ["Totale", *TOTALS]]
    rows = [*evening, *evening, ["Totale generale", *(2 * n for n in TOTALS)]]
    assert table(csv(rows)) == [*CLEAN, *HANDS]


@pytest.mark.parametrize(
    "shapes",
    [
        [[2, 1, -1, -1, -1], [-4, -2, 2, 2, 2], [4, -1, -1, -1, -1], [-2, -1, 1, 1, 1]],
        [[2, 1, -1, -1, -1, 0, 0], [-6, -3, 3, 3, 3, 0, 0]],
        [[3, 1, -1, -1, -1, -1], [-5, 1, 1, 1, 1, 1]],
        [[70, 70, 0, 0, 0], [-10, -10, 55, 55, 55], [82, 82, 0, 0, 0]],
        [[2, 1, -1, -1], [2, -1, -1, -1], [-2, -1, 1, 1]],
        [[1, 1, -1, -1]],
        [[1, -1]],
    ],
)
def test_random_evenings_are_read_rightly_or_queried_but_never_misread(shapes):
    rng = random.Random(5)
    names = [f"Player {letter}" for letter in "ABCDEFG"[: len(shapes[0])]]
    queried = 0
    for length in [*range(1, 9), 30] * 10:
        hands = [rng.sample(shape, len(shape)) for shape in rng.choices(shapes, k=length)]
        running = accumulate(hands, lambda a, b: [x + y for x, y in zip(a, b, strict=True)])
        for rows in (hands, running):
            try:
                assert table(csv([names, *rows])) == [names, *hands]
            except Unanswered as asked:
                # Between two people, the last hand often equals the sum of the others.
                queried += length == 30 and asked.code != "unknown_row"
    assert queried == 0
