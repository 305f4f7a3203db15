"""What follows the hands, in each variant. browser/test_variants.py enters them."""

from random import Random

import pytest

from scorekeeper.play import services
from scorekeeper.scoring import VARIANTS
from tests.support.forms import text_of
from tests.support.play import NINE
from tests.support.random_play import random_entry
from tests.support.sessions import fresh, new_session, totals_of, url_of


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ended_session_has_final_standings_and_debts_to_pay(db, client, variant):
    dice = Random(variant)
    session = new_session(NINE[: max(VARIANTS[variant].people)], variant, stake=100)
    for _ in range(50):
        services.add_hand(session, random_entry(dice, fresh(session).table))
        if any(totals_of(session)) and fresh(session).hands_played >= 3:
            break
    services.end_session(session)
    assert "Final standings" in text_of(client.get(url_of(session, "standings/")))
    assert "Mark paid" in text_of(client.get(url_of(session, "money/")))
