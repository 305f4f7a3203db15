import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.scoring import VARIANTS, add_up, make_rules, open_table, score_row
from scorekeeper.scoring.seating import DUMMIES
from scorekeeper.settling import Round, Terms, settle
from tests.support.random_play import random_entry, random_rules


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=25)
@given(st.randoms(use_true_random=True), st.integers(1, 500))
def test_hands_and_balances_sum_to_zero(variant, random, stake):
    people = list("ABCDEFGHI"[: random.choice(variant.people)])
    table = open_table(variant, make_rules(variant, random_rules(random, variant)), people)
    rows = []
    for _ in range(20):
        rows.append(score_row(table, random_entry(random, table)))
        table = rows[-1].after
        assert not set(rows[-1].payouts) & set(rows[-1].lineup.out)
        # Pazza alone is not zero-sum in points.
        assert variant.needs_exact_bid or sum(rows[-1].payouts.values()) == 0

    counted = [row for row in rows if row.sharers]
    accounts = settle(people, [Round(r.payouts, r.sharers) for r in counted], Terms(stake)).accounts
    assert sum(account.balance_cents for account in accounts.values()) == 0
    totals = add_up(row.payouts for row in counted)
    if not variant.needs_exact_bid and not set(totals) & set(DUMMIES):
        assert all(accounts[p].balance_cents == stake * totals.get(p, 0) for p in people)
