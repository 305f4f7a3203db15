"""A change that reaches many rows writes them together, and only those that differ."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import Guard
from scorekeeper.play import services
from scorekeeper.play.services import house_rules, rescoring
from scorekeeper.scoring import Adjustment, Passed
from tests.clubs.support import correct, enter, loose_session, lost, won
from tests.support.sessions import fresh

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def queries_of(act):
    with CaptureQueriesContext(connection) as captured:
        act()
    return [query["sql"] for query in captured]


def new_rules(session, **rules):
    return queries_of(lambda: services.change_rules(session, rules, whole_session=True))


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


@pytest.mark.django_db(transaction=True)
def test_new_rules_are_scored_before_the_lock_is_taken(monkeypatch):
    session, rejudge, order = loose_session(won("Anna"), won("Bruno")), rescoring.rejudge, []
    change = house_rules.change
    monkeypatch.setattr(rescoring, "rejudge", lambda *a: order.append("score") or rejudge(*a))
    monkeypatch.setattr(house_rules, "change", lambda *a: order.append("lock") or change(*a))
    new_rules(session, units=[2] * 6)
    assert order == ["score", "score", "lock"]
    assert [max(hand.payouts.values()) for hand in session.hands.whole()] == [8, 8]


@pytest.mark.parametrize(
    ("meanwhile", "annas"),
    [(lambda s: enter(s, won("Anna")), [8, 8]), (lambda s: correct(s, 1, lost("Anna")), [-8])],
)
def test_new_rules_take_in_what_was_saved_while_they_were_scored(monkeypatch, meanwhile, annas):
    session, change = loose_session(won("Anna")), house_rules.change

    def after_another_keeper(*arguments):
        meanwhile(session)
        return change(*arguments)

    monkeypatch.setattr(house_rules, "change", after_another_keeper)
    new_rules(session, units=[2] * 6)
    assert [hand.payouts["p0"] for hand in session.hands.whole()] == annas
    assert fresh(session).totals["p0"] == sum(annas)


def test_new_rules_sent_again_get_their_receipt_though_they_could_no_longer_hold():
    session, guard, rules = loose_session(won("Anna")), Guard("once"), {"min_bid": 65}
    first = services.change_rules(session, rules, guard, whole_session=True)
    services.change_rules(session, {"min_bid": 61})
    enter(session, won("Anna", bid=62))
    with pytest.raises(Refused):
        services.change_rules(session, rules, whole_session=True)
    assert services.change_rules(session, rules, guard, whole_session=True).change == first.change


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
