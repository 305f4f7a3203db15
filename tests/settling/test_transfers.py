import random
from collections import Counter
from dataclasses import astuple, replace
from functools import cache
from unittest.mock import Mock

import pytest

from scorekeeper.settling import Payment, Transfer, plan_transfers
from scorekeeper.settling import plan as planning


def fewest_transfers(balances):
    return plan_transfers(balances)[0]


def named(amounts):
    return {f"p{seat:03}": cents for seat, cents in enumerate(amounts)}


def random_balances(rng, size, spread):
    amounts = [rng.randint(-spread, spread) for _ in range(size - 1)]
    return named([*amounts, -sum(amounts)])


def left_after(balances, moves):
    left = Counter(balances)
    for move in moves:
        left[move.payer] += move.cents
        left[move.payee] -= move.cents
    return left


@cache
def brute_force(amounts):
    """Try handing the first balance to everybody else, middlemen included."""
    if not amounts:
        return 0
    first, *rest = amounts
    options = ([*rest[:i], rest[i] + first, *rest[i + 1 :]] for i in range(len(rest)))
    return 1 + min(brute_force(tuple(sorted(filter(None, option)))) for option in options)


@pytest.mark.parametrize(
    ("size", "spread", "trials"), [(1, 1, 1), (3, 2, 30), (6, 6, 200), (9, 25, 40), (16, 7, 6)]
)
def test_no_plan_found_by_brute_force_is_shorter(size, spread, trials):
    rng = random.Random(size)
    for _ in range(trials):
        balances = random_balances(rng, size, spread)
        transfers = fewest_transfers(balances)
        assert not any(left_after(balances, transfers).values())
        assert len(transfers) == brute_force(tuple(sorted(filter(None, balances.values()))))


@pytest.mark.parametrize("sizes", [(4, 4, 4, 4), (3, 5, 8), (16,), (3, 3, 3, 3, 4), (3, 2) * 60])
def test_hidden_groups_are_found(sizes):
    rng = random.Random(2)
    amounts = [cents for size in sizes for cents in random_balances(rng, size, 10**12).values()]
    rng.shuffle(amounts)
    assert len(fewest_transfers(named(amounts))) == sum(sizes) - len(sizes)


@pytest.mark.parametrize("size", [17, 40, 300])
def test_a_crowd_is_cleared_by_debtors_paying_creditors(size):
    balances = random_balances(random.Random(size), size, 5000)
    transfers = fewest_transfers(balances)
    assert not any(left_after(balances, transfers).values())
    assert all(balances[t.payer] < 0 < balances[t.payee] and t.cents > 0 for t in transfers)
    assert len(transfers) < size


def test_changing_seats_does_not_change_who_pays_whom():
    balances = named([2, 2, 2, -3, -3, 1, -1])
    reseated = dict(reversed(balances.items()))
    assert set(fewest_transfers(balances)) == set(fewest_transfers(reseated))


def test_balances_that_do_not_sum_to_zero_are_refused():
    with pytest.raises(ValueError, match="sum to zero"):
        fewest_transfers({"A": 1})


@pytest.mark.parametrize("which", range(3))
@pytest.mark.parametrize("part", [1, 2])
def test_paying_one_transfer_leaves_the_other_two(which, part):
    balances = dict(zip("ABCDE", [400, 300, -200, -200, -300], strict=True))
    plan = [Transfer("C", "A", 200), Transfer("D", "A", 200), Transfer("E", "B", 300)]
    chosen = plan[which]
    payment = Payment(chosen.payer, chosen.payee, chosen.cents // part)
    plan[which] = replace(chosen, paid_cents=payment.cents)
    assert plan_transfers(balances, [payment]) == (tuple(plan), ())


def test_a_correction_that_lowers_a_paid_debt_asks_for_the_difference_back():
    payment = Payment("B", "A", 300)
    assert plan_transfers({"A": 100, "B": -100}, [payment]) == (
        (Transfer("A", "B", 200),),
        (payment,),
    )


def test_a_correction_that_raises_a_paid_debt_shows_what_remains():
    (transfer,), earlier = plan_transfers({"A": 500, "B": -500}, [Payment("B", "A", 300)])
    assert (transfer.paid_cents, transfer.remaining_cents, earlier) == (300, 200, ())


def test_nothing_is_open_once_people_have_settled_their_own_way():
    payments = [Payment("C", "B", 100), Payment("B", "A", 100), Payment("A", "A", 5)]
    transfers, _ = plan_transfers({"A": 100, "B": 0, "C": -100}, payments)
    assert not any(t.remaining_cents for t in transfers)


def test_a_payee_without_a_balance_owes_the_money_back():
    assert plan_transfers({}, [Payment("A", "B", 7)])[0] == (Transfer("B", "A", 7),)


def test_as_few_payments_as_possible_count_as_earlier():
    def fits(plan, payments):
        room = Counter({(t.payer, t.payee): t.cents for t in plan})
        for payment in payments:
            room[payment.payer, payment.payee] -= payment.cents
        return all(cents >= 0 for cents in room.values())

    rng = random.Random(3)
    for _ in range(300):
        balances = random_balances(rng, 4, 9)
        payments = [Payment(*rng.sample(list(balances), 2), rng.randint(1, 3)) for _ in range(5)]
        split = next(
            k
            for k in range(6)
            if fits(fewest_transfers(left_after(balances, payments[:k])), payments[k:])
        )
        assert plan_transfers(balances, payments)[1] == tuple(payments[:split])


def big_tab(rng):
    """A hundred people, and the pairs of a debtor and a creditor that no transfer joins."""
    balances = {who: 100 * cents for who, cents in random_balances(rng, 100, 90_000).items()}
    listed = {(t.payer, t.payee) for t in fewest_transfers(balances)}
    pairs = [(a, b) for a in balances for b in balances if balances[a] < 0 < balances[b]]
    return balances, [pair for pair in pairs if pair not in listed]


@pytest.mark.parametrize("different_pairs", [1, 30, 2_000])
def test_payments_off_the_plan_do_not_cost_a_plan_each(monkeypatch, different_pairs):
    rng = random.Random(4)
    balances, unlisted = big_tab(rng)
    pairs = rng.sample(unlisted, different_pairs)
    payments = [Payment(*rng.choice(pairs), 1) for _ in range(1_000)]
    monkeypatch.setattr(planning, "find_transfers", spy := Mock(wraps=planning.find_transfers))
    transfers, _ = plan_transfers(balances, payments)
    assert spy.call_count <= 102
    to_pay = [Payment(t.payer, t.payee, t.remaining_cents) for t in transfers]
    assert not any(left_after(balances, [*payments, *to_pay]).values())


@pytest.mark.parametrize(("different_pairs", "count"), [(1, 40), (2_000, 1_000)])
def test_a_big_plan_stays_put_while_it_is_paid_in_halves(different_pairs, count):
    rng = random.Random(5)
    balances, unlisted = big_tab(rng)
    pairs = rng.sample(unlisted, different_pairs)
    payments = [Payment(*rng.choice(pairs), 100) for _ in range(count)]
    listed, earlier = plan_transfers(balances, payments)
    halves = [Payment(t.payer, t.payee, t.remaining_cents // 2) for t in listed] * 2
    rng.shuffle(halves)
    for paid in range(0, len(halves) + 1, 9):
        transfers, now_earlier = plan_transfers(balances, [*payments, *halves[:paid]])
        assert [astuple(t)[:3] for t in transfers] == [astuple(t)[:3] for t in listed]
        assert now_earlier == earlier
