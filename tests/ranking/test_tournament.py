from decimal import Decimal

from scorekeeper.ranking import (
    Formula,
    Night,
    TableTallies,
    Tally,
    Tie,
    after_final,
    cut,
    tournament_standings,
)

FORMULA = Formula(place_points=(5, 4, 3, 2, 1))


def table(**points):
    return TableTallies(
        "", {who: p if isinstance(p, Tally) else Tally(p) for who, p in points.items()}
    )


def standings(*rounds, people="ABCDE", formula=FORMULA, **penalties):
    return tournament_standings(formula, [Night(tables) for tables in rounds], people, penalties)


def places(rows):
    return " ".join(f"{row.place}{row.who}" for row in rows)


def test_place_points_add_up_over_the_rounds():
    rows = standings([table(A=4, B=2, C=-1, D=-2, E=-3)], [table(E=9, D=3, A=0, B=-5, C=-7)])
    assert {row.who: row.score for row in rows} == {"A": 8, "B": 6, "C": 4, "D": 6, "E": 6}
    assert places(rows) == "1A 2E 3D 4B 5C"


def test_those_level_at_a_table_each_get_the_higher_place_and_a_sixth_gets_nothing():
    rows = standings([table(A=2, B=1, C=1, D=0, E=-1, F=-3)], people="ABCDEF")
    assert [row.score for row in rows] == [5, 4, 4, 2, 1, 0]


def test_ties_go_to_points_then_hands_won_then_calls():
    winners = {"A": Tally(3, 9, 4, 1), "B": Tally(3, 9, 4, 2), "C": Tally(3, 9, 5), "D": Tally(4)}
    tables = [table(**{who: tally}) for who, tally in (winners | {"E": winners["A"]}).items()]
    assert places(standings(tables)) == "1D 2C 3B 4A 4E"


def test_a_penalty_comes_off_the_score():
    rows = standings([table(A=2, B=1)], people="AB", A=Decimal("1.5"))
    assert [(row.who, row.score) for row in rows] == [("B", 4), ("A", Decimal("3.5"))]


def test_somebody_who_has_not_played_stands_behind_any_score():
    rows = standings([table(B=1)], people="AB", B=9)
    assert [(row.who, row.is_ranked) for row in rows] == [("B", True), ("A", False)]


def test_a_stand_in_holds_a_place_at_the_table_and_none_in_the_standings():
    rows = standings([table(X=5, A=1, B=-6)], people="AB")
    assert [(row.place, row.who, row.score) for row in rows] == [(1, "A", 4), (2, "B", 3)]


def test_the_cut_passes_over_those_who_cannot_play():
    rows = standings([table(A=4, B=2, C=-1, D=-2, E=-3)])
    assert cut(rows, "ACDE", 2) == (["A", "C"], [], 0)


def test_a_tie_across_the_cut_is_left_open_and_one_above_it_is_not():
    rows = standings([table(A=4, B=1, C=1, D=1, E=-7)])
    assert cut(rows, "ABCDE", 3) == (["A"], ["B", "C", "D"], 2)
    assert cut(rows, "ABCDE", 4) == (["A", "B", "C", "D"], [], 0)


def test_the_final_decides_its_places_and_the_standings_separate_those_level_in_it():
    rows = standings([table(A=4, B=2, C=1, D=-3, E=-4)])
    assert places(after_final(FORMULA, rows, "BCD", table(D=2, C=-1, B=-1))) == "1D 2B 3C 4A 5E"


def test_the_final_uses_the_tie_breaks_for_a_place():
    formula = Formula(place_points=(2, 1), place_ties=(Tie.CALLS,))
    rows = standings([table(A=1, B=-1)], people="AB", formula=formula)
    assert places(after_final(formula, rows, "AB", table(A=0, B=Tally(0, calls=1)))) == "1B 2A"


def test_a_finalist_without_a_hand_comes_last_of_the_finalists():
    rows = standings([table(A=4, B=2, C=1, D=-3, E=-4)])
    assert places(after_final(FORMULA, rows, "ABC", table(B=-9, C=9))) == "1C 2B 3A 4D 5E"
