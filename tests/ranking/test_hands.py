import pytest

from scorekeeper.ranking import PlayedHand, Record, Tally, count_hand

PAYOUTS = {"Anna": 2, "Bruno": 1, "Carla": 0, "Dario": -3}


@pytest.mark.parametrize(
    ("hand", "winners", "losers"),
    [
        (PlayedHand(PAYOUTS, ["Dario", "Anna"], won=True), ("Dario", "Anna"), ("Bruno", "Carla")),
        (PlayedHand(PAYOUTS, ["Dario"], lost=True), ("Anna", "Bruno", "Carla"), ("Dario",)),
        (PlayedHand(PAYOUTS, ["Dario"]), (), ()),
        (PlayedHand(PAYOUTS), ("Anna", "Bruno"), ("Dario",)),
        (PlayedHand({"Anna": 9, "Bruno": 1}), ("Anna",), ("Bruno",)),
    ],
)
def test_a_call_is_won_by_its_verdict_and_any_other_hand_by_its_payouts(hand, winners, losers):
    assert hand.winners_and_losers == (winners, losers)


def test_hands_add_up_for_those_who_played_them():
    hands = [PlayedHand(PAYOUTS, ["Anna", "Bruno"], won=True), PlayedHand({"Anna": -1, "Bruno": 1})]
    records, points = {}, {"Anna": 7, "Elena": -5}
    for row, hand in enumerate(hands, start=1):
        count_hand(records, hand, row)
    assert records["Dario"] == Record(hands=1, as_defender=1)
    assert {who: record.tally(points.get(who, 0)) for who, record in records.items()} == {
        "Anna": Tally(7, hands=2, hands_won=1, calls=1),
        "Bruno": Tally(0, hands=2, hands_won=2, as_partner=1),
        "Carla": Tally(0, hands=1),
        "Dario": Tally(0, hands=1),
    }
