from dataclasses import replace

import pytest

from scorekeeper.play import services
from scorekeeper.play.forms.rules import ASKED_AT_SETUP
from scorekeeper.play.models import Session
from scorekeeper.play.wording.faults import FAULTS
from scorekeeper.play.wording.reasons import REASONS
from scorekeeper.play.wording.rules import QUESTIONS, TOPICS
from scorekeeper.scoring import VARIANTS, Fault, Why
from scorekeeper.scoring.house import READERS
from tests.support.forms import fields_of, text_of
from tests.support.play import FIVE
from tests.support.sessions import A, C, fresh, hands_of, new_session, totals_of, url_of, won

pytestmark = pytest.mark.django_db


def propose(client, session, **fields):
    url = url_of(session, "rules/edit/")
    return client.post(url, fields_of(client.get(url), "rules_for") | fields)


def test_every_code_and_rule_has_its_words():
    assert (set(REASONS), set(FAULTS)) == (set(Why), set(Fault))
    assert set(QUESTIONS) == set(READERS)


def test_every_rule_has_one_place_in_the_editor():
    placed = [*ASKED_AT_SETUP, *(name for _, names in TOPICS for name in names)]
    assert sorted(placed) == sorted(READERS)


@pytest.mark.parametrize(("scope", "first_hand"), [("now", 4), ("evening", 6)])
def test_a_change_shows_its_effect_and_then_holds_from_when_the_keeper_says(
    client, scope, first_hand
):
    session = new_session()
    services.add_hand(session, won(cappotto=True))
    page = propose(client, session, cappotto="3")
    assert "Anna +4 +6 Bruno −2 −3" in text_of(page)
    assert fresh(session).rules.cappotto == 2
    client.post(url_of(session, "rules/edit/"), fields_of(page, "rules_for") | {"scope": scope})
    services.add_hand(session, won(cappotto=True))
    assert [hand.payouts[A] for hand in hands_of(session)] == [first_hand, 6]


def test_rules_edited_after_their_effect_was_shown_are_shown_again(client):
    session = new_session()
    services.add_hand(session, won(cappotto=True))
    form = fields_of(propose(client, session, cappotto="3"), "rules_for")
    page = client.post(url_of(session, "rules/edit/"), form | {"cappotto": "4", "scope": "evening"})
    assert ("Anna +4 +8" in text_of(page), totals_of(session)[0]) == (True, 4)


def test_a_new_tie_rule_for_the_whole_evening_turns_a_sixty_into_a_loss():
    session = new_session()
    services.add_hand(session, won(bid=61, points=60))
    services.change_rules(session, {"tie": "defenders"}, whole_session=True)
    assert totals_of(session) == [-2, 1, -1, 1, 1]


def test_rules_that_forbid_a_past_hand_can_hold_only_from_now_on(client):
    session = new_session()
    services.add_hand(session, won(A, None, carichi=True))
    page = propose(client, session, carichi="")
    assert "Hand 1: This table does not allow a carichi." in text_of(page)
    assert 'value="evening"' not in page.text


def test_a_later_change_of_defaults_does_not_rescore_an_old_evening(monkeypatch):
    session = new_session()
    uid = services.add_hand(session, won()).change.uid
    changed = replace(VARIANTS["chiamata"], defaults={"units": (9,) * 6})
    monkeypatch.setitem(VARIANTS, "chiamata", changed)
    services.correct_hand(session, uid, won(C, A))
    assert totals_of(session) == [1, -1, 2, -1, -1]
    assert new_session().rule_sets[0]["units"] == [9] * 6


def test_the_preview_follows_typed_units(client):
    form = fields_of(client.get("/new/"), "rules_for") | {"raise_from": "90", "units": "3 10"}
    assert "61–89 +6 +3 −3 +12 90–120 +20 +10 −10 +40" in text_of(
        client.post("/new/preview/", form)
    )


def test_saved_rules_come_back_by_name_on_that_phone_only(client):
    form = fields_of(client.get("/new/"), "rules_for")
    client.post("/new/preset/", form | {"cappotto": "7", "preset_name": "Bar Sport"})
    chosen = form | {"preset": "saved:Bar Sport"}
    assert fields_of(client.post("/new/preview/", chosen), "rules_for")["cappotto"] == ["7"]
    assert "Bar Sport" not in type(client)().get("/new/").text
    assert (
        "Bar Sport" not in client.post("/new/preview/", form | {"forget_preset": "Bar Sport"}).text
    )


@pytest.mark.parametrize("key", VARIANTS)
def test_each_variant_has_a_rules_page(client, key):
    text = text_of(client.get(f"/rules/{key}/"))
    for part in (VARIANTS[key].guide.dealing, "Payout", *VARIANTS[key].guide.ours):
        assert part in text


def test_a_sessions_rules_page_shows_its_own_table(client):
    session = new_session(FIVE, "rotonda", in_mano_units=[2, 3, 4, 5, 6, 7])
    assert "71–80 +6 +3 −3 +12" in text_of(client.get(url_of(session, "rules/", watch=True)))
    assert "71–80 +6 +3 −3 +8" in text_of(client.get("/rules/rotonda/"))


def test_one_declaration_makes_a_playable_variant(client, monkeypatch):
    alta = replace(VARIANTS["cavalieri"], key="alta", name="Alta", defaults={"min_bid": 81})
    monkeypatch.setitem(VARIANTS, "alta", alta)
    assert "Alta" in text_of(client.get("/rules/"))
    form = fields_of(client.get("/new/?variant=alta"), "rules_for") | {"names": ",".join(FIVE)}
    entry = fields_of(client.post("/new/", form, follow=True), "note")
    session = Session.objects.get()
    client.post(url_of(session, "hands/"), entry | {"caller": A, "partner": C, "action": "won"})
    assert totals_of(session) == [6, -3, 3, -3, -3]
