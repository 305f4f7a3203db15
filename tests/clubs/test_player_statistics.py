from datetime import date

import pytest

from scorekeeper.clubs.results.profile import Rate, Record
from scorekeeper.scoring import Call, Card, Deal, Rank, Suit
from tests.clubs.support import FIVE, lost, won

ASSO, DUE = Card(Rank.ASSO, Suit.COPPE), Card(Rank.DUE, Suit.SPADE)
FIRST, SECOND = date(2026, 3, 6), date(2026, 3, 13)


@pytest.fixture
def anna(circle):
    circle.evening(
        #                                          Anna Bruno Carla Dario Elena
        won("Anna", "Carla", card=ASSO),  #          +2    −1    +1    −1    −1
        won("Anna", "Carla", bid=80, card=DUE),  #   +4    −2    +2    −2    −2
        lost("Bruno", "Dario"),  #                   +1    −2    +1    −1    +1
        lost("Anna", "Bruno", bid_at_least=71),  #   −4    −2    +2    +2    +2
    )  #                                             +3    −7    +6    −2     0
    circle.evening(
        won("Anna", cappotto=True, card=ASSO),  #    +8    −2    −2    −2    −2
        won("Dario", "Anna"),  #                     +1    −1    −1    +2    −1
        won("Bruno", "Elena"),  #                    −1    +2    −1    −1    +1
        lost("Anna", carichi=True),  #               −4    +1    +1    +1    +1
        on="2026-03-13",  #                          +4     0    −3     0    −1
    )
    return circle.profile("Anna")


def test_each_role_has_its_rate_and_count(anna):
    assert anna.rate("hands") == Rate(5, 8)
    assert anna.rate("caller") == Rate(3, 5)
    assert anna.rate("alone") == Rate(1, 2)
    assert anna.rate("partner") == Rate(1, 1)
    assert anna.rate("defender") == Rate(1, 2)
    assert anna.rate("cappotto") == Rate(1, 5)
    assert anna.evenings_won == Rate(1, 2)
    assert anna.rate("hands").percent == 63


def test_calls_are_counted_by_band_and_by_card(anna):
    assert anna.by_band == [("carichi", Rate(0, 1)), ("61-70", Rate(2, 2)), ("71-80", Rate(1, 2))]
    assert anna.by_card == [(Rank.ASSO, Rate(2, 2)), (Rank.DUE, Rate(1, 1))]


def test_a_wide_band_is_not_taken_for_its_lowest_ten(circle):
    circle.evening(won("Anna", "Carla", bid_at_least=81), rules={"raise_from": [71, 81]})
    anna = circle.profile("Anna")
    assert anna.by_band == [("81-120", Rate(1, 1))]
    assert anna.best_bid.value == 0


def test_two_wins_of_two_make_a_better_partner_than_one_of_one(anna):
    assert [(member.name, rate) for member, rate in anna.partners] == [
        ("Carla", Rate(2, 2)),
        ("Dario", Rate(1, 1)),
        ("Bruno", Rate(0, 1)),
    ]
    assert anna.best_partner[0].name == "Carla"


def test_head_to_head_counts_hands_on_opposite_sides_and_evenings_ahead(anna):
    assert {member.name: rates for member, *rates in anna.head_to_head} == {
        "Bruno": [Rate(5, 7), Rate(2, 2)],
        "Carla": [Rate(2, 4), Rate(1, 2)],
        "Dario": [Rate(4, 6), Rate(2, 2)],
        "Elena": [Rate(4, 7), Rate(2, 2)],
    }


def test_form_and_records_name_their_evening(anna):
    (career,) = anna.careers
    assert (career.running_totals, career.total, career.hands) == ([3, 7], 7, 8)
    assert [seat.place for seat in anna.seats] == [2, 1]
    assert career.best_evening == Record(4, SECOND)
    assert career.worst_evening == Record(3, FIRST)
    assert career.best_hand == Record(8, SECOND)
    assert anna.longest_run == Record(3, FIRST)
    assert anna.best_bid == Record(80, FIRST)


def test_each_payout_family_has_a_career_of_its_own(circle):
    circle.evening(won("Anna", "Carla"))
    circle.evening(won("Anna", "Carla", bid=90), variant="pazza")
    careers = circle.profile("Anna").careers
    assert {career.family.key: career.total for career in careers} == {"classic": 2, "pazza": 90}


def test_a_dummy_is_no_partner_and_does_not_make_a_hand_in_mano(circle):
    circle.evening(won("Anna", "Morto 1"), players=FIVE[:4])
    anna = circle.profile("Anna")
    assert (anna.partners, anna.rate("alone"), anna.rate("caller")) == ([], Rate(), Rate(1, 1))
    assert "Morto 1" not in circle.roster()


def test_a_draw_is_won_by_nobody(circle):
    circle.evening(Call(caller="Anna", partners=("Carla",), points=60), rules={"tie": "draw"})
    assert circle.profile("Anna").rate("hands") == Rate(0, 1)
    assert circle.profile("Bruno").rate("defender") == Rate(0, 1)


def test_a_race_counts_once_when_it_is_won(circle):
    deals = [Deal(points=(80, 40))] * 3
    circle.evening(*deals, variant="marianna", players=FIVE[:4])
    anna = circle.profile("Anna")
    assert (anna.rate("hands"), anna.careers[0].hands) == (Rate(1, 1), 3)
    assert [(member.name, rate) for member, rate in anna.partners] == [("Carla", Rate(1, 1))]
