import random
from collections import Counter

import pytest

from scorekeeper.settling import (
    KITTY,
    AmountError,
    Cost,
    Payment,
    Round,
    Terms,
    Transfer,
    parse_amount,
    settle,
    share_cost,
)
from tests.settling.test_balances import FIVE, column, row

KITTY_TERMS = Terms(100, kitty=True)


def bill(cents, losers, *totals):
    standings = dict(zip(FIVE, totals, strict=False))
    costs = [Cost("A", cents, losers=losers)]
    return settle(FIVE, [], Terms(0), costs, standings=standings).shares[0]


def test_people_level_across_the_cut_split_the_place_that_they_cover():
    assert bill(1200, 2, 4, 1, -1, -1, -3) == {"C": 300, "D": 300, "E": 600}


def test_odd_cents_go_to_the_largest_remainders_and_then_the_earlier_seat():
    assert bill(1001, 2, 4, 1, -1, -1, -3) == {"C": 250, "D": 250, "E": 501}
    assert bill(1000, 3, 4, 1, -1, -2, -3) == {"C": 334, "D": 333, "E": 333}


def test_more_places_than_people_who_played_means_all_of_them():
    assert bill(1000, 4, 1, -1) == {"A": 500, "B": 500}


def test_before_the_first_hand_everybody_is_level():
    assert bill(1000, 2) == dict.fromkeys(FIVE, 200)


def test_losers_owe_the_kitty_and_the_balances_hold_only_the_costs():
    settlement = settle(FIVE, [row(2, -1, 1, -1, -1)], KITTY_TERMS, [Cost("B", 500, FIVE)])
    assert column(settlement, "kitty_cents") == [0, 100, 0, 100, 100]
    assert column(settlement) == [-100, 400, -100, -100, -100]
    assert column(settlement, "net_cents") == [-100, 300, -100, -200, -200]


def test_the_cap_limits_what_goes_to_the_kitty():
    terms = Terms(100, cap_cents=250, kitty=True)
    assert column(settle(FIVE, [row(9, 0, 0, -2, -7)], terms), "kitty_cents")[3:] == [200, 250]


def test_the_kitty_gives_back_what_a_correction_leaves_overpaid():
    settlement = settle(FIVE, [row(1, -1, 0, 0, 0)], KITTY_TERMS, (), [Payment("B", KITTY, 300)])
    assert settlement.kitty_transfers == (Transfer("B", KITTY, 100, 100), Transfer(KITTY, "B", 200))


def test_a_household_settles_through_its_first_person_and_keeps_its_own_balances():
    settlement = settle(FIVE, [row(1, -4, 3, 0, 0)], Terms(100), households=["AB"])
    assert column(settlement) == [100, -400, 300, 0, 0]
    assert settlement.transfers == (Transfer("A", "C", 300),)


def test_what_either_of_a_couple_pays_counts_for_both():
    payments = [Payment("B", "C", 300), Payment("B", "A", 50)]
    settlement = settle(FIVE, [row(1, -4, 3, 0, 0)], Terms(100), (), payments, households=["AB"])
    assert settlement.transfers == (Transfer("A", "C", 300, 300),)
    assert column(settlement, "remaining_cents") == [0] * 5


def test_a_winner_does_not_cancel_what_their_partner_owes_the_kitty():
    settlement = settle(FIVE, [row(4, -4, 0, 0, 0)], KITTY_TERMS, households=["AB"])
    assert settlement.kitty_transfers == (Transfer("A", KITTY, 400),)


def test_a_thousand_yen_among_three_are_whole_yen():
    assert list(share_cost(100_000, "ABC", 100).values()) == [33_400, 33_300, 33_300]


def test_a_whole_amount_has_thousands_and_no_decimals():
    assert parse_amount("1.000 Ft", whole=True) == 100_000
    with pytest.raises(AmountError, match="not_whole"):
        parse_amount("10,50", whole=True)


def still_to_move(transfers):
    moved = Counter()
    for transfer in transfers:
        assert 0 <= transfer.paid_cents <= transfer.cents
        moved.update({transfer.payer: -transfer.remaining_cents})
        moved.update({transfer.payee: transfer.remaining_cents})
    return moved


@pytest.mark.parametrize("seed", range(150))
def test_money_is_conserved_with_drinks_kitties_and_households(seed):
    rng = random.Random(seed)
    people = list("ABCDEFGHIJKL"[: rng.choice([2, 3, 5, 7, 9, 12])])
    unit = rng.choice([1, 1, 100])
    terms = Terms(
        rng.choice([0, 7, 50, 100]),
        rng.choice([1, 10, 50, 100]),
        rng.choice([None, None, 130, 500]),
        unit,
        kitty=bool(seed % 2),
    )

    def some():
        return tuple(rng.sample(people, rng.randint(1, len(people))))

    def hand():
        return Round({who: rng.randint(-9, 9) for who in (*people, "Morto 1")}, some())

    def cost():
        shared = rng.choice([{"sharers": some()}, {"losers": rng.randint(1, len(people))}])
        return Cost(rng.choice(people), rng.randint(1, 3000) * unit, **shared)

    rounds, costs, payments = [hand() for _ in range(4)], [cost() for _ in range(seed % 4)], []
    order = rng.sample(people, len(people))
    homes = [home for home in (order[:2], order[2:5]) if len(home) > 1 and rng.random() < 0.6]
    everybody = [*homes, *([who] for who in people if not any(who in home for home in homes))]

    def settled():
        standings = Counter()
        for each in rounds:
            standings.update({who: each.payouts[who] for who in each.sharers})
        return settle(people, rounds, terms, costs, payments, standings=standings, households=homes)

    for _step in range(8):
        now = settled()
        accounts = now.accounts
        assert [sum(shares.values()) for shares in now.shares] == [c.cents for c in costs]
        assert all(cents % unit == 0 for shares in now.shares for cents in shares.values())
        assert sum(column(now)) == sum(column(now, "remaining_cents")) == 0
        assert sum(column(now, "net_cents")) == -sum(column(now, "kitty_cents"))
        for a in accounts.values():
            cards = 0 if terms.kitty else a.cards_cents
            costs_cents = a.costs_paid_cents - a.costs_share_cents
            assert a.balance_cents == cards + costs_cents + a.rounding_cents
            assert a.net_cents % max(terms.coin_cents, unit) == 0
            assert 0 <= a.kitty_cents <= (terms.cap_cents or a.kitty_cents)
            assert not (a.kitty_cents and a.cards_cents > 0)
        between, with_kitty = still_to_move(now.transfers), still_to_move(now.kitty_transfers)
        for head, *others in everybody:
            theirs = [accounts[who] for who in (head, *others)]
            left = sum(a.balance_cents + a.sent_cents - a.received_cents for a in theirs)
            assert between[head] == accounts[head].remaining_cents == left
            assert with_kitty[head] == sum(a.kitty_paid_cents - a.kitty_cents for a in theirs)
            assert not any(between[who] or with_kitty[who] for who in others)

        unpaid = [t for t in (*now.transfers, *now.kitty_transfers) if t.remaining_cents]
        if rng.random() < 0.3 or not unpaid:
            rounds[rng.randrange(4)] = hand()
        else:
            chosen = rng.choice(unpaid)
            cents = rng.choice([chosen.remaining_cents, rng.randint(1, chosen.remaining_cents)])
            payments.append(Payment(chosen.payer, chosen.payee, cents))

    last = settled()
    owed = (*last.transfers, *last.kitty_transfers)
    payments += [Payment(t.payer, t.payee, t.remaining_cents) for t in owed]
    last = settled()
    assert not any(t.remaining_cents for t in (*last.transfers, *last.kitty_transfers))
    assert sum(column(last, "kitty_paid_cents")) == sum(column(last, "kitty_cents"))
