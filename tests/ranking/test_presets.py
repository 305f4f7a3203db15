import random
from decimal import Decimal
from fractions import Fraction

import pytest

from scorekeeper.ranking import PRESETS, Night, TableTallies, Tally, standings
from tests.ranking import by_hand

PEOPLE, MEMBERS = range(16), range(13)


def random_night(dice):
    """Small figures, so that many are level. People may sit at several tables."""

    def line():
        counts = {name: dice.randint(0, 2) for name in ("hands_won", "calls", "as_partner")}
        return {"points": dice.randint(-4, 4), **counts}

    return {
        "tables": [
            {who: line() for who in dice.sample(PEOPLE, dice.randint(3, 7))}
            for _ in range(dice.randint(1, 4))
        ],
        "jokers": dice.sample(PEOPLE, dice.randint(0, 3)),
        "bonuses": {who: dice.randint(-9, 5) for who in dice.sample(PEOPLE, dice.randint(0, 2))},
    }


def as_night(night):
    tables = [
        TableTallies("classic", {who: Tally(**line) for who, line in table.items()})
        for table in night["tables"]
    ]
    return Night(tables, night["jokers"], night["bonuses"])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_agrees_with_its_rules_applied_by_hand(preset):
    for seed in range(150):
        dice = random.Random(seed)
        nights = [random_night(dice) for _ in range(dice.randint(1, 14))]
        rows = standings(PRESETS[preset], list(map(as_night, nights)), MEMBERS).rows
        before = by_hand.board(preset, nights[:-1], MEMBERS)
        found = {row.who: (row.place, Fraction(row.score)) for row in rows}
        assert found == by_hand.board(preset, nights, MEMBERS), seed
        assert [row.place for row in rows] == sorted(row.place for row in rows), seed
        for row in rows:
            assert row.earlier_place == before.get(row.who, [None])[0], seed
            assert row.score == sum(n.total for n in row.nights if n and not n.is_dropped), seed


def test_a_grand_prix_night_with_a_joker():
    tables = [
        zip("ABCDE", (8, 4, -4, -4, -4), strict=True),
        zip("FGHIJ", (2, 1, -1, -1, -1), strict=True),
    ]
    night = Night(
        [TableTallies("classic", {w: Tally(p) for w, p in each}) for each in tables], ["A"]
    )
    rows = standings(PRESETS["grand_prix"], [night], "ABCDEFGHIJ").rows
    assert "".join(row.who for row in rows) == "ABFGHIJCDE"
    assert [row.score for row in rows] == [55, 23, 20, 17, 15, 15, 15, 9, 9, 9]


def test_tenths_add_up_exactly():
    nights = [Night([TableTallies("classic", {1: Tally(1)})])] * 3
    (row,) = standings(PRESETS["places_and_a_tenth"], nights, [1]).rows
    assert row.score == Decimal("42.3")
