import pytest
from django.db import IntegrityError, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.common.errors import Refused
from scorekeeper.play import services
from scorekeeper.play.models import Contract, Hand, Outcome, Session
from scorekeeper.play.services.rows import table_of
from scorekeeper.scoring import VARIANTS, Adjustment, Deal, Passed, Void
from tests.support.play import FIVE, NINE, SEVEN
from tests.support.random_play import random_entry, random_rules
from tests.support.sessions import (
    A,
    B,
    C,
    D,
    E,
    F,
    assert_equals_its_rescoring,
    fresh,
    hands_of,
    new_session,
    totals_of,
    won,
)

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def add(session, *entries):
    return [services.add_hand(session, entry).change.uid for entry in entries]


def test_removing_and_inserting_a_void_hand_moves_the_doubling():
    session = new_session(double_after=["void"])
    void, _, second = add(session, Void(), won(), won())
    assert [hand.payouts[A] for hand in hands_of(session)] == [0, 4, 2]
    services.remove_hand(session, void)
    assert totals_of(session) == [4, -2, 2, -2, -2]
    services.insert_hand(session, second, Void())
    assert [hand.payouts[A] for hand in hands_of(session)] == [2, 0, 4]


def test_removing_or_inserting_a_hand_does_not_shift_who_played_the_others():
    session = new_session(SEVEN)
    first, second, _ = add(session, won(D, E), won(D, E), won(D, E))
    lineups = [(hand.dealer, hand.out) for hand in hands_of(session)]
    services.remove_hand(session, first)
    services.insert_hand(session, second, Passed())
    assert [(hand.dealer, hand.out) for hand in hands_of(session)][1:] == lineups[1:]
    assert fresh(session).dealer == D


def test_a_correction_keeps_the_people_of_its_own_hand():
    session = new_session()
    _, second, _ = add(session, won(), won(), won())
    services.arrange_table(session, ["Anna", "Fabio", "Carla", "Dario", "Elena"])
    add(session, won(A, F))
    services.correct_hand(session, second, won(B, A))
    assert [B in hand.payouts for hand in hands_of(session)] == [True, True, True, False]
    assert totals_of(session) == [7, 0, 0, -4, -4, 1]
    with pytest.raises(Refused, match="Fabio is not at the table"):
        services.correct_hand(session, second, won(F, A))


def test_a_correction_that_names_no_lineup_keeps_an_overruled_one():
    session = new_session(SEVEN)
    (uid,) = add(session, won(A, B, dealer=C, out=(D, E)))
    services.correct_hand(session, uid, won(B, A))
    assert [(hand.dealer, hand.out) for hand in hands_of(session)] == [(C, [D, E])]


def test_the_deal_follows_the_last_hand_when_it_is_undone_or_made_void():
    session = new_session()
    first, second, _ = add(session, won(), won(), Adjustment(amounts={A: 1}))
    services.remove_hand(session, second)
    assert fresh(session).dealer == B
    services.correct_hand(session, first, Void())
    assert fresh(session).dealer == A


def test_correcting_a_deal_moves_the_end_of_a_race():
    session = new_session(FIVE[:2], "marianna")
    first, *_ = add(session, Deal(points=(100, 20)), Deal(points=(60, 60)), Deal(points=(10, 110)))
    assert [hand.payouts[A] for hand in hands_of(session)] == [0, 1, 0]
    services.correct_hand(session, first, Deal(points=(60, 60)))
    assert [hand.payouts[A] for hand in hands_of(session)] == [0, 0, -1]


def test_a_refused_correction_changes_nothing():
    session = new_session()
    (uid,) = add(session, won())
    with pytest.raises(Refused):
        services.correct_hand(session, uid, won(points=50))
    assert (totals_of(session), fresh(session).version) == ([2, -1, 1, -1, -1], 1)


def test_a_band_is_stored_as_a_band():
    add(new_session(), won(bid_at_least=71))
    assert list(Contract.objects.values_list("bid", "bid_at_least")) == [(None, 71)]


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Contract, {"bid": 60}),
        (Contract, {"bid": 70, "bid_at_least": 61}),
        (Contract, {"carichi": True, "card_rank": "re"}),
        (Contract, {"multiplier": 65}),
        (Outcome, {"points": 130}),
        (Outcome, {"points": 119}),
        (Outcome, {"result": "lost"}),
        (Hand, {"position": 1}),
        (Hand, {"kind": "other"}),
        (Session, {"stake_cents": 0}),
    ],
)
def test_the_database_refuses_what_can_never_be(model, values):
    add(new_session(), won(), won())
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**values)


def change_at_random(random, session):
    hands = hands_of(session)
    hand = random.choice(hands) if hands else None
    choice = random.choice(
        ["add"] * 4 + ["correct", "insert", "remove", "seat", "rules", "restore"]
    )
    if hand is None or choice == "add":
        services.add_hand(session, random_entry(random, session.table))
    elif choice == "correct":
        services.correct_hand(session, hand.uid, random_entry(random, table_of(session, hand)))
    elif choice == "insert":
        services.insert_hand(session, hand.uid, random_entry(random, table_of(session, hand)))
    elif choice == "remove":
        services.remove_hand(session, hand.uid)
    elif choice == "seat":
        services.arrange_table(session, random.sample(NINE, random.choice(session.game.people)))
    elif choice == "rules":
        rules = random_rules(random, session.game)
        services.change_rules(session, rules, whole_session=random.random() < 0.5)
    else:
        services.take_back(session, random.randint(1, session.version))


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["chiamata", "pazza", "monte", "marianna", "mariaggia"])
@settings(max_examples=2)
@given(random=st.randoms(use_true_random=True))
def test_after_any_changes_the_stored_sheet_equals_its_rescoring(client_pages, variant, random):
    game = VARIANTS[variant]
    session = new_session(NINE[: random.choice(game.people)], variant, **random_rules(random, game))
    for _ in range(30):
        version = session.version
        try:
            change_at_random(random, session)
        except Refused:
            assert fresh(session).version == version
        session = fresh(session)
        assert_equals_its_rescoring(session)
    assert session.version > 15
    client_pages(session)
