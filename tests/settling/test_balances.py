import random
from dataclasses import replace

import pytest

from scorekeeper.settling import Cost, Payment, Round, Terms, plan_transfers, settle, share_cost

FIVE = tuple("ABCDE")


def row(*payouts):
    return Round(dict(zip(FIVE, payouts, strict=True)), FIVE)


def column(settlement, field="balance_cents"):
    return [getattr(account, field) for account in settlement.accounts.values()]


def test_ten_among_seven_is_six_shares_of_143_and_one_of_142():
    assert list(share_cost(1000, "ABCDEFG").values()) == [143] * 6 + [142]


def test_an_account_shows_points_less_the_share_of_the_wine():
    account = settle(FIVE, [row(3, 3, -2, -2, -2)], Terms(50), [Cost("E", 1000, FIVE)]).accounts
    mine = account["A"]
    assert (mine.points_cents, mine.costs_share_cents, mine.balance_cents) == (150, 200, -50)
    assert account["E"].balance_cents == -100 + 1000 - 200


def test_someone_who_paid_and_left_is_still_repaid():
    assert column(settle("ABE", [], Terms(0), [Cost("E", 600, ("A", "B"))])) == [-300, -300, 600]


def test_a_pazza_hand_is_measured_against_its_mean_and_spares_the_sitter():
    settlement = settle("ABCDEF", [Round({"A": 70, "B": 70, "F": 9}, FIVE)], Terms(1))
    assert column(settlement) == [42, 42, -28, -28, -28, 0]
    assert column(settlement, "evening_out_cents") == [-28] * 5 + [0]


def test_dummies_have_no_money_and_the_earlier_seat_gets_the_odd_cent():
    hand = Round({"A": 4, "B": -1, "C": -1, "Morto 1": -1, "Morto 2": -1}, tuple("ABC"))
    assert column(settle("ABC", [hand], Terms(10))) == [34, -17, -17]
    assert column(settle("CBA", [hand], Terms(10))) == [-16, -17, 33]


def test_fractions_are_rounded_once_at_the_end():
    assert column(settle("ABC", [Round({"A": 1}, tuple("ABC"))] * 300, Terms(1)))[0] == 200


def test_winners_give_up_a_capped_loss_in_proportion():
    settlement = settle(FIVE, [row(9, 3, 0, -2, -10)], Terms(100, cap_cents=600))
    assert column(settlement) == [600, 200, 0, -200, -600]
    assert column(settlement, "cap_cents") == [-300, -100, 0, 0, 400]


def test_the_cap_does_not_cover_the_wine():
    terms, wine = Terms(100, cap_cents=50), Cost("A", 500, FIVE)
    assert column(settle(FIVE, [row(4, -1, -1, -1, -1)], terms, [wine])) == [600] + [-150] * 4


def test_coins_go_to_the_largest_remainders():
    settlement = settle(FIVE, [row(13, 4, -2, -6, -9)], Terms(10, coin_cents=50))
    assert column(settlement) == [150, 50, -50, -50, -100]


def test_the_winner_pays_for_coins_that_would_break_the_cap():
    terms = Terms(200, coin_cents=100, cap_cents=130)
    assert column(settle("ZABCDE", [row(4, -1, -1, -1, -1)], terms)) == [0, 400] + [-100] * 4


def test_a_stranger_is_refused_by_name():
    with pytest.raises(ValueError, match="Z"):
        settle(FIVE, [], Terms(1), [Cost("Z", 100, FIVE)])


@pytest.mark.parametrize("terms", [(-1, 1, None), (1, 0, None), (1, 1, -1)])
def test_impossible_terms_are_refused(terms):
    with pytest.raises(ValueError, match=r"negative|at least"):
        Terms(*terms)


def assert_money_is_conserved(settlement, terms):
    for field in ("balance_cents", "cap_cents", "rounding_cents", "remaining_cents"):
        assert sum(column(settlement, field)) == 0
    accounts = settlement.accounts
    if terms.cap_cents is not None:
        # The cap can be kept if everybody's lowest allowed balance leaves enough to go round.
        lowest = [
            a.costs_paid_cents - a.costs_share_cents - terms.cap_cents for a in accounts.values()
        ]
        if sum(-(-cents // terms.coin_cents) for cents in lowest) <= 0:
            assert all(b >= low for b, low in zip(column(settlement), lowest, strict=True))
    for who, a in accounts.items():
        cards = a.points_cents + a.evening_out_cents + a.cap_cents
        costs = a.costs_paid_cents - a.costs_share_cents
        assert a.balance_cents == cards + costs + a.rounding_cents
        assert a.balance_cents % terms.coin_cents == 0
        if terms.cap_cents is None:
            assert abs(a.rounding_cents) <= terms.coin_cents - (terms.coin_cents == 1)
        else:
            assert cards >= -terms.cap_cents
        due = sum(
            t.remaining_cents * ((t.payee == who) - (t.payer == who)) for t in settlement.transfers
        )
        assert a.remaining_cents == due == a.balance_cents + a.sent_cents - a.received_cents
    assert all(0 <= t.paid_cents <= t.cents for t in settlement.transfers)


@pytest.mark.parametrize("seed", range(120))
def test_money_is_conserved_through_costs_coins_caps_payments_and_corrections(seed):
    rng = random.Random(seed)
    people = list("ABCDEFGHIJKLMNOPQRST"[: rng.choice([2, 3, 5, 7, 9, 20])])

    def some():
        return tuple(rng.sample(people, rng.randint(1, len(people))))

    def hand():
        return Round({who: rng.randint(-9, 9) for who in people}, some())

    rounds = [hand() for _ in range(6)]
    costs = [Cost(rng.choice(people), rng.randint(1, 3000), some()) for _ in range(seed % 3)]
    cap = rng.choice([None, None, 0, 30, 130, 500])
    terms = Terms(rng.choice([1, 7, 50]), rng.choice([1, 10, 50, 100]), cap)
    payments = []
    for _ in range(12):
        before = settle(people, rounds, terms, costs, payments)
        assert_money_is_conserved(before, terms)
        shown = sum(t.paid_cents for t in before.transfers)
        seat = {who: str(number) for number, who in enumerate(people)}
        _, earlier = plan_transfers(
            {seat[who]: account.balance_cents for who, account in before.accounts.items()},
            [Payment(seat[p.payer], seat[p.payee], p.cents) for p in payments],
        )
        assert shown + sum(p.cents for p in earlier) == sum(p.cents for p in payments)
        unpaid = [t for t in before.transfers if t.remaining_cents]
        if rng.random() < 0.25 or not unpaid:
            rounds[rng.randrange(6)] = hand()
            continue
        chosen = rng.choice(unpaid)
        cents = rng.choice([chosen.remaining_cents, rng.randint(1, chosen.remaining_cents)])
        payments.append(Payment(chosen.payer, chosen.payee, cents))
        assert settle(people, rounds, terms, costs, payments).transfers == tuple(
            replace(t, paid_cents=t.paid_cents + cents) if t == chosen else t
            for t in before.transfers
        )
