import pytest
from django.utils import translation

from scorekeeper.common.formats import money
from scorekeeper.play import services
from scorekeeper.play.session_data import Settings
from scorekeeper.play.settlement import settlement_of
from scorekeeper.scoring import Scores
from tests.support.forms import Forms, fields_of, text_of
from tests.support.play import FIVE, SEVEN
from tests.support.sessions import A, B, C, D, E, fresh, hands_of, new_session, url_of, won

pytestmark = pytest.mark.django_db


def add_cost(client, session, amount, payer=A):
    url = url_of(session, "costs/")
    form = fields_of(client.get(url), "amount") | {
        "amount": amount,
        "payer": payer,
        "label": "Wine",
    }
    return client.post(url, form)


def accounts(session):
    return settlement_of(fresh(session)).accounts


def payment_forms(client, session):
    forms = Forms(client.get(url_of(session, "money/")).text).forms
    return [fields for _, fields in forms if "payee" in fields]


def test_ten_among_seven_adds_up(client):
    session = new_session(SEVEN, stake=50)
    add_cost(client, session, "10")
    assert sorted(a.costs_share_cents for a in accounts(session).values()) == [142] + [143] * 6


def test_a_decimal_comma_is_understood_in_english_and_thousands_are_queried(client):
    session = new_session(stake=50)
    assert "in the thousands?" in text_of(add_cost(client, session, "1.000"))
    add_cost(client, session, "86,40")
    assert session.costs.get().cents == 8640


def test_the_screen_shows_how_an_amount_comes_about(client):
    session = new_session(stake=50)
    services.add_hand(session, Scores(scores={A: -3, B: 3}))
    add_cost(client, session, "10", payer=C)
    text = text_of(client.get(url_of(session, "money/", watch=True)))
    assert "Bruno −€0.50 Cards +€1.50 · Costs −€2.00" in text
    assert "Cards +3 × €0.50 +€1.50 Wine −€2.00 In all −€0.50" in text


def test_the_screen_says_why_money_departs_from_points(client):
    session = new_session(FIVE, "pazza", stake=1)
    services.add_hand(session, won(bid=100))
    text = text_of(client.get(url_of(session, "money/")))
    assert "+€1.00 Evened out among those who played −€0.40 In all +€0.60" in text
    assert "above or below the hand's average" in text


def test_editing_a_cost_keeps_a_payer_who_has_left(client):
    session = new_session(stake=50)
    add_cost(client, session, "10", payer=E)
    services.arrange_table(session, FIVE[:4])
    url = url_of(session, f"costs/{session.costs.get().uid}/")
    client.post(url, fields_of(client.get(url), "amount") | {"amount": "12"})
    cost = session.costs.get()
    assert (cost.payer, cost.cents, cost.sharers) == (E, 1200, [A, B, C, D, E])


@pytest.mark.parametrize("which", range(3))
@pytest.mark.parametrize("in_part", [False, True])
def test_paying_one_transfer_leaves_the_other_two(client, which, in_part):
    session = new_session(stake=100)
    services.add_hand(session, Scores(scores={A: 4, B: 3, C: -2, D: -2, E: -3}))
    before = settlement_of(fresh(session)).transfers
    paid = 50 if in_part else before[which].cents
    form = payment_forms(client, session)[which] | (
        {"amount": "0,50"} if in_part else {"cents": paid}
    )
    client.post(url_of(session, "payments/"), form)
    client.post(url_of(session, "payments/"), form)
    after = list(settlement_of(fresh(session)).transfers)
    assert (len(after), after.pop(which).paid_cents) == (3, paid)
    assert after == [transfer for index, transfer in enumerate(before) if index != which]


@pytest.mark.storage
def test_two_keepers_cannot_both_record_one_payment(client):
    session = new_session(stake=100)
    services.add_hand(session, won())
    forms = [payment_forms(client, session)[0] | {"cents": "100"} for _ in "12"]
    assert [client.post(url_of(session, "payments/"), f).status_code for f in forms] == [303, 409]
    assert session.payments.count() == 1


def test_a_correction_keeps_the_payments_and_shows_what_remains():
    session = new_session(stake=100)
    services.add_hand(session, Scores(scores={A: 3, B: -3}))
    services.add_payment(session, B, A, 300)
    services.correct_hand(session, hands_of(session)[0].uid, Scores(scores={A: 1, B: -1}))
    (refund,) = settlement_of(fresh(session)).transfers
    assert (refund.payer, refund.payee, refund.remaining_cents) == (A, B, 200)


def test_the_settings_round_and_cap(client):
    session = new_session(stake=33)
    services.add_hand(session, Scores(scores={A: 10, B: -9, C: -1}))
    url = url_of(session, "settings/")
    changes = {"currency": "RON", "coin": "50", "cap": "2"}
    client.post(url, fields_of(client.get(url), "stake") | changes)
    assert [a.balance_cents for a in accounts(session).values()] == [250, -200, -50, 0, 0]
    assert "RON" in text_of(client.get(url_of(session, "money/")))


@pytest.mark.parametrize("path", ["", "standings/", "recap/", "history/", "sheet/", "money/"])
def test_without_a_stake_or_a_cost_money_appears_nowhere(client, path):
    session = new_session(stake=50)
    services.add_hand(session, won())
    services.change_settings(session, Settings())
    # The history keeps the line that removed the stake, so that it can be taken back.
    text = text_of(client.get(url_of(session, path))).replace("Before: €0.50 a point", "")
    assert not [word for word in ("€", "cost", "pays Anna") if word in text]


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "−€1,234.50"), ("it", "−1.234,50\xa0€"), ("ro", "−1.234,50\xa0EUR")],
)
def test_money_is_written_the_readers_way(language, written):
    with translation.override(language):
        assert money(-123450, "EUR") == written


def test_a_saved_amount_is_offered_with_the_readers_decimal_sign(client):
    url = url_of(new_session(stake=50), "settings/")
    for language, shown in (("it", "0,50"), ("en", "0.50")):
        page = client.get(url, headers={"Accept-Language": language})
        assert fields_of(page, "stake")["stake"] == [shown]
