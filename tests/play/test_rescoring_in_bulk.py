"""A change that reaches many rows writes them together, and only those that differ."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.play import services
from scorekeeper.scoring import Adjustment, Passed
from tests.clubs.support import correct, loose_session, lost, won
from tests.support.sessions import fresh

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def queries_of(act):
    with CaptureQueriesContext(connection) as captured:
        act()
    return [query["sql"] for query in captured]


def new_rules(session, **rules):
    return queries_of(lambda: services.change_rules(session, rules, whole_evening=True))


def test_new_rules_take_as_many_queries_for_forty_hands_as_for_four():
    short, long = (loose_session(*[won("Anna")] * hands) for hands in (4, 40))
    assert len(new_rules(short, units=[2] * 6)) == len(new_rules(long, units=[2] * 6))
    assert fresh(long).totals["p0"] == 40 * 8


def test_new_rules_rewrite_only_the_hands_that_they_change():
    session = loose_session(won("Anna"), won("Bruno", cappotto=True), lost("Carla"))
    written = " ".join(q for q in new_rules(session, cappotto=4) if "ON CONFLICT" in q)
    assert [hand.uid in written for hand in session.hands.whole()] == [False, True, False]
    assert "play_contract" not in written
    assert {hand.rule_set for hand in session.hands.all()} == {1}


def test_a_correction_carried_down_many_rows_takes_no_more_queries():
    def corrected(adjustments):
        rows = [
            Passed(),
            *[Adjustment(amounts={"Anna": 1, "Bruno": -1})] * adjustments,
            won("Anna"),
        ]
        session = loose_session(*rows, rules={"double_after": ["pass"]})
        assert session.hands.whole().last().payouts["p0"] == 8
        queries = queries_of(lambda: correct(session, 1, won("Bruno")))
        assert session.hands.whole().last().payouts["p0"] == 4
        return len(queries)

    assert corrected(2) == corrected(30)
    assert corrected(120) < 2 * corrected(2)
