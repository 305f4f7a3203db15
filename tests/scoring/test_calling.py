import pytest

from scorekeeper.scoring import (
    Adjustment,
    Card,
    Deal,
    Fault,
    Passed,
    Rank,
    RuleError,
    Scores,
    Suit,
    Void,
    rank,
)
from tests.scoring.table import Table


def test_a_bid_of_71_doubles_the_hand():
    row = Table().play("A", "C", bid=71, points=74)
    assert row.payouts == {"A": 4, "B": -2, "C": 2, "D": -2, "E": -2}


@pytest.mark.parametrize(("tie", "caller"), [("caller", 2), ("defenders", -2), ("draw", 0)])
def test_the_table_decides_who_wins_at_sixty_all(tie, caller):
    assert Table(tie=tie).play(points=60).payouts["A"] == caller


@pytest.mark.parametrize(
    ("bid", "points", "caller"), [(61, 61, 2), (62, 62, -2), (62, 63, 2), (120, 120, 24)]
)
def test_a_raised_bid_may_have_to_be_exceeded(bid, points, caller):
    assert Table(must_exceed=True).play(bid=bid, points=points).payouts["A"] == caller


@pytest.mark.parametrize(
    ("must_exceed", "bid", "caller"), [(False, 118, 12), (False, 119, 24), (True, 118, 24)]
)
def test_a_win_that_needed_119_is_a_cappotto(must_exceed, bid, caller):
    assert Table(must_exceed=must_exceed).play(result="won", bid=bid).payouts["A"] == caller


@pytest.mark.parametrize(("mode", "unit"), [("multiply", 12), ("add", 7), ("flat", 6)])
def test_a_cappotto_follows_its_mode(mode, unit):
    table = Table("rotonda", cappotto=3, cappotto_mode=mode)
    assert table.play(bid=85, points=120).payouts["B"] == unit


def test_a_table_may_spare_the_side_that_takes_nothing():
    table = Table(cappotto_lost=False)
    assert [table.play(points=points).payouts["A"] for points in (0, 120)] == [-2, 4]


def test_a_tables_own_units_hold_in_mano_too_unless_it_has_others():
    assert Table(raise_from=[81], units=[5, 9]).play("A", "", bid=81, points=90).payouts["A"] == 36
    table = Table(raise_from=[], units=[5], in_mano_units=[3])
    assert table.play("A", "", carichi=True, points=61).payouts["A"] == 12


@pytest.mark.parametrize(
    ("result", "points"), [("lost", 75), ("won", 75), ("lost", 79), ("won", 71)]
)
def test_points_are_not_judged_against_a_bands_lowest_bid(result, points):
    row = Table().play(result=result, bid_at_least=71, points=points)
    assert row.payouts["A"] == (4 if result == "won" else -4)


def test_doublings_stack_up_to_64_and_wait_through_other_rows():
    table = Table(double_after=["void"])
    assert [table.write(Void()).after.carry for _ in range(7)] == [2, 4, 8, 16, 32, 64, 64]
    table.write(Passed())
    table.write(Adjustment(amounts={"A": 1}))
    assert [table.play(result="won").payouts["A"] for _ in range(2)] == [128, 2]


def test_plain_numbers_use_up_a_doubling_and_stay_as_written():
    table = Table(double_after=["pass"])
    table.write(Passed())
    row = table.write(Scores(scores={"A": 3, "B": -1}))
    assert (row.payouts, row.after.carry, row.sharers) == ({"A": 3, "B": -1}, 1, ("A", "B"))


def test_a_manual_multiplier_replaces_the_doubling():
    table = Table(double_after=["void"])
    table.write(Void())
    assert [table.play(result="won", multiplier=m).payouts["A"] for m in (3, None)] == [6, 2]


@pytest.mark.parametrize(
    ("entry", "rules", "dealer"),
    [
        (Passed(), {}, "B"),
        (Passed(), {"pass_moves_deal": False}, "A"),
        (Void(), {}, "A"),
        (Void(dealer="D"), {}, "D"),
        (Adjustment(amounts={"A": 1}), {}, "A"),
        (Scores(scores={"A": 1}, dealer="E"), {}, "A"),
    ],
)
def test_which_rows_move_the_deal(entry, rules, dealer):
    assert Table(**rules).write(entry).after.dealer == dealer


@pytest.mark.parametrize(
    ("players", "sit_out", "out"),
    [
        ("ABCDEF", "together", "A"),
        ("ABCDEFGH", "together", "AGH"),
        ("ABCDEFG", "spaced", "AE"),
        ("ABCDEFGH", "spaced", "ADG"),
        ("ABCDEFGHI", "spaced", "ADFH"),
    ],
)
def test_who_sits_out(players, sit_out, out):
    assert Table(players=players, sit_out=sit_out).write(Void()).lineup.out == tuple(out)


@pytest.mark.parametrize(("seats", "dealer"), [("AFCDE", "F"), ("ACDE", "C"), ("EDCBA", "B")])
def test_the_deal_passes_on_when_the_dealer_leaves(seats, dealer):
    table = Table()
    table.write(Passed())
    assert table.now.reseated(seats).dealer == dealer


def test_three_people_play_with_two_dummies_who_have_no_rank_or_money():
    row = Table(players="ABC").play("A", ["Morto 2"], "won")
    assert row.payouts == {"A": 2, "B": -1, "C": -1, "Morto 1": -1, "Morto 2": 1}
    assert row.sharers == ("A", "B", "C")
    assert rank(row.payouts) == [(1, "A"), (2, "B"), (2, "C")]


def test_equal_totals_share_a_rank():
    assert [place for place, _ in rank({"A": 5, "B": 1, "C": 1, "D": -7})] == [1, 2, 2, 4]


@pytest.mark.parametrize(
    ("rule", "partners", "caller"), [("alone", "", 5), ("right", "B", 3), ("choose", "D", 3)]
)
def test_a_card_in_the_monte_gives_the_partner_that_the_rule_says(rule, partners, caller):
    # A deals and sits out, so the next player after G is B.
    table = Table("monte", "ABCDEFG", called_card_in_monte=rule, in_mano=False)
    assert table.play("G", partners, "won", in_monte=True).payouts["G"] == caller


def test_al_buio_the_suit_may_be_unknown():
    assert Table(auction="buio").play(result="won", card=Card(Rank.TRE)).payouts["A"] == 2


WON = {"result": "won"}
SIX = {"players": "ABCDEF"}
MONTE = {"variant": "monte", **SIX}


@pytest.mark.parametrize(
    ("table", "hand", "field", "fault"),
    [
        (SIX, WON, "caller", Fault.SITS_OUT),
        (SIX, {"caller": "B", "partners": "A", **WON}, "partners", Fault.SITS_OUT),
        (SIX, {"out": ("C", "D"), **WON}, "out", Fault.OUT_COUNT),
        ({}, {"dealer": "Z", **WON}, "dealer", Fault.NOT_AT_TABLE),
        ({"players": "ABCD"}, {"caller": "Morto 1", **WON}, "caller", Fault.DUMMY_CANNOT),
        ({"players": "ABCD"}, {"dealer": "Morto 1", **WON}, "dealer", Fault.DUMMY_CANNOT),
        ({}, {"partners": "A", **WON}, "partners", Fault.CALLER_IS_PARTNER),
        ({}, {"partners": "BC", "bid": 120, **WON}, "partners", Fault.TOO_MANY_PARTNERS),
        ({}, {"points": 130}, "points", Fault.NOT_IN_RANGE),
        ({}, {"points": 119}, "points", Fault.IMPOSSIBLE_PILE),
        ({}, {"points": 50, **WON}, "points", Fault.POINTS_LOSE),
        ({}, {"points": 70, "bid_at_least": 71, **WON}, "points", Fault.POINTS_LOSE),
        ({}, {"points": 80, "bid_at_least": 71, "result": "lost"}, "points", Fault.POINTS_WIN),
        ({"tie": "draw"}, {"points": 60, **WON}, "points", Fault.POINTS_DRAW),
        ({}, {"result": "draw"}, "result", Fault.NO_DRAW),
        ({"tie": "draw"}, {"result": "draw", "bid": 62}, "result", Fault.NO_DRAW),
        ({}, {}, "result", Fault.RESULT_NEEDED),
        ({}, {"bid_at_least": 71, "points": 90}, "result", Fault.RESULT_NEEDED),
        ({}, {"bid": 72, "bid_at_least": 71, **WON}, "bid_at_least", Fault.BID_AND_BAND),
        ({}, {"points": 90, "cappotto": True}, "cappotto", Fault.NOT_A_CAPPOTTO),
        ({}, {"multiplier": 65, **WON}, "multiplier", Fault.NOT_IN_RANGE),
        ({}, {"carichi": True, **WON}, "partners", Fault.CARICHI_IS_ALONE),
        ({}, {"carichi": True, "partners": "", "bid": 70, **WON}, "bid", Fault.CARICHI_IS_61),
        ({"carichi": False}, {"carichi": True, "partners": "", **WON}, "carichi", Fault.NO_CARICHI),
        ({"in_mano": False}, {"partners": "", **WON}, "partners", Fault.NO_IN_MANO),
        ({}, {"card": Card(Rank.RE), **WON}, "card", Fault.SUIT_NEEDED),
        ({}, {"in_monte": True, **WON}, "in_monte", Fault.NO_MONTE),
        (MONTE, {"in_monte": True, **WON}, "partners", Fault.MONTE_ALONE),
        (
            {**MONTE, "called_card_in_monte": "right"},
            {"in_monte": True, "partners": "C", **WON},
            "partners",
            Fault.MONTE_PARTNER,
        ),
        (
            {"variant": "rotonda"},
            {"card": Card(Rank.RE, Suit.COPPE), **WON},
            "card",
            Fault.CARD_NOT_CALLABLE,
        ),
        ({"variant": "pazza"}, {"result": "lost"}, "points", Fault.POINTS_NEEDED),
        ({"variant": "pazza"}, {"bid_at_least": 71, **WON}, "bid_at_least", Fault.EXACT_BID_NEEDED),
        (
            {"variant": "pazza"},
            {"partners": "BC", **WON},
            "partners",
            Fault.SECOND_PARTNER_NEEDS_120,
        ),
        ({"variant": "briscola", "players": "AB"}, WON, "caller", Fault.ROW_NOT_IN_VARIANT),
    ],
)
def test_an_impossible_hand_is_refused_with_its_field_and_cause(table, hand, field, fault):
    with pytest.raises(RuleError) as refusal:
        Table(**table).play(**hand)
    assert (refusal.value.field, refusal.value.code) == (field, fault)


def test_a_carichi_ignores_the_lowest_bid_and_the_ban_on_in_mano():
    table = Table(min_bid=81, in_mano=False)
    assert table.play("A", "", "won", carichi=True).payouts["A"] == 4


def test_a_calling_game_has_no_deal_between_sides():
    with pytest.raises(RuleError, match="row_not_in_variant"):
        Table().write(Deal(points=(70, 50)))
