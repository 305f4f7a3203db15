import pytest

from scorekeeper.scoring import Deal, Fault, RuleError
from tests.scoring.table import Table


@pytest.mark.parametrize(
    ("players", "points", "payouts"),
    [
        ("AB", (61, 59), [1, -1]),
        ("ABC", (30, 50, 40), [-1, 2, -1]),
        ("ABCD", (20, 100), [-1, 1, -1, 1]),
        ("ABCDEF", (120, 0), [1, -1, 1, -1, 1, -1]),
        ("ABCD", (60, 60), [0, 0, 0, 0]),
    ],
)
def test_each_loser_of_a_deal_pays_one(players, points, payouts):
    assert list(Table("briscola", players).write(Deal(points=points)).payouts.values()) == payouts


def test_level_leaders_past_the_target_play_on_and_then_the_count_starts_again():
    table = Table("marianna", "AB", target=100)
    deals = [(60, 60), (60, 60), (59, 61), (70, 50)]
    assert [table.write(Deal(points=deal)).payouts["B"] for deal in deals] == [0, 0, 1, 0]
    assert [count for _, count in table.now.race] == [70, 50]


@pytest.mark.parametrize(("points", "caller"), [((40, 70), 1), ((39, 0), -1)])
def test_calling_out_wins_with_the_target_even_from_behind_and_else_loses(points, caller):
    table = Table("mariaggia", "AB", target=100)
    table.write(Deal(points=(60, 60)))
    assert table.write(Deal(points=points, called_out="A")).payouts["A"] == caller


@pytest.mark.parametrize(("seats", "winner"), [("BADC", "A"), ("XBCD", "X"), ("BXDC", "X")])
def test_a_count_follows_its_side_when_people_change_seats(seats, winner):
    table = Table("marianna", "ABCD")
    table.write(Deal(points=(100, 20)))
    table.now = table.now.reseated(seats)
    assert table.write(Deal(points=(60, 60))).payouts[winner] == 1


@pytest.mark.parametrize(
    ("variant", "rules", "deal", "fault"),
    [
        ("briscola", {}, {"points": (70, 51)}, Fault.POINTS_SUM),
        ("briscola", {}, {"points": (1, 119)}, Fault.IMPOSSIBLE_PILE),
        ("briscola", {}, {"points": (40, 40, 40)}, Fault.ONE_PER_SIDE),
        ("briscola", {}, {"marriages": ((20,), ())}, Fault.NO_MARRIAGES),
        ("marianna", {}, {"marriages": ((40,), (40,))}, Fault.MARRIAGE_SUITS),
        ("marianna", {}, {"marriages": ((20, 20), (20, 20))}, Fault.MARRIAGE_SUITS),
        ("marianna", {}, {"marriages": ((30,), ())}, Fault.MARRIAGE_SUITS),
        ("marianna", {}, {"called_out": "A"}, Fault.NO_CALLING_OUT),
        ("mariaggia", {}, {"points": (70, 60), "called_out": "A"}, Fault.POINTS_SUM_AT_MOST),
        (
            "marianna",
            {"marriage_values": [20, 40, 60, 80]},
            {"marriages": ((20,), (60,))},
            Fault.MARRIAGE_ORDER,
        ),
    ],
)
def test_an_impossible_deal_is_refused(variant, rules, deal, fault):
    with pytest.raises(RuleError) as refusal:
        Table(variant, "AB", **rules).write(Deal(**{"points": (70, 50), **deal}))
    assert refusal.value.code is fault
