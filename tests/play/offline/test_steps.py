"""What waits on a phone reaches the server once, in order, and through the usual checks."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.exchange.session_file import from_document
from scorekeeper.play import services
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.session_data import SharedCost
from tests.play.offline.markup import parsed
from tests.play.offline.playing import as_played
from tests.support.forms import fields_of
from tests.support.node_phone import NO_SIGNAL, REPLY_LOST, PhoneRefuses
from tests.support.play import FIVE
from tests.support.sessions import A, B, C, D, E, fresh, new_session, totals_of, url_of, won

pytestmark = pytest.mark.storage
HOUR_MS = 3_600_000


@pytest.fixture
def session(db):
    return new_session(stake=100)


def seated(session):
    return Roster(fresh(session)).seated_names


def compare_page(phone):
    return " | ".join(parsed(phone.page("unsent/")).find("id=steps").words)


def test_an_evening_that_began_on_the_phone_arrives_once_with_its_true_times(node_phone):
    phone = node_phone()
    phone.do("setClock", 3 * HOUR_MS)
    phone.start(FIVE, stake="0,50", title="In the hut")
    phone.do("setClock", 2 * HOUR_MS)
    phone.call("Anna", "Carla")
    phone.do("setClock", HOUR_MS)
    phone.submit("status/", action="end")
    for signal in (NO_SIGNAL, REPLY_LOST, REPLY_LOST):
        phone.send(signal)
        phone.restart()
    phone.send()
    (session,) = Session.objects.all()
    assert (session.title, session.stake_cents, session.time_zone) == (
        "In the hut",
        50,
        "Europe/Rome",
    )
    assert totals_of(session) == [2, -1, 1, -1, -1]
    times = (session.started_at, session.hands.get().played_at, session.ended_at)
    assert [round((timezone.now() - at) / timedelta(hours=1), 1) for at in times] == [3, 2, 1]
    assert phone.waiting == []
    assert session.keeper_link in phone.client.get("/").text
    assert phone.client.get(url_of(session, watch=True)).status_code == 200


def test_last_times_rules_and_a_saved_preset_are_on_offer(node_phone):
    phone = node_phone()
    phone.client.get(url_of(new_session(cappotto=5)))
    form = fields_of(phone.client.get("/new/"), "rules_for")
    phone.client.post("/new/preset/", form | {"cappotto": "3", "preset_name": "Ours"})
    paid = {}
    for preset in ("last", "usual", "saved:Ours"):
        keys = phone.start(FIVE, preset=preset).keys
        phone.enter(caller=keys["Anna"], partner=keys["Carla"], cappotto="on", action="won")
        on_phone = phone.evening["totals"][keys["Anna"]]
        phone.send()
        paid[preset] = (on_phone, phone.session.totals[A])
    assert paid == {"usual": (4, 4), "last": (10, 10), "saved:Ours": (6, 6)}


@pytest.mark.parametrize(
    ("names", "fields", "message"),
    [
        (FIVE[:2], {}, "Briscola Chiamata takes 3–9 people, not 2."),
        ((*FIVE, "anna"), {}, "Two people are called anna."),
        (FIVE, {"stake": "1.000"}, "Is “1.000” in the thousands?"),
        (FIVE, {"play_for": "kitty"}, "Say what a point is worth."),
        (FIVE, {"ending": "hands"}, "Enter a number above zero."),
        (FIVE, {"preset": ""}, "These house rules need a connection."),
    ],
)
def test_the_phone_refuses_a_start_that_the_server_would(node_phone, names, fields, message):
    phone = node_phone()
    with pytest.raises(PhoneRefuses, match=message):
        phone.start(names, **fields)
    assert phone.waiting == []


def test_two_phones_that_each_seat_somebody_do_not_mix_them_up(node_phone, session):
    phone = node_phone().open(session)
    phone.submit("players/new/", arrival="Gianni", place=f"instead:{E}")
    phone.call("Gianni", "Anna")
    services.arrange_table(session, [*FIVE, "Zeno"])
    phone.send()
    assert "Zeno arrives: Anna, Bruno, Carla, Dario, Elena, Zeno" in compare_page(phone)
    assert "The order is now Anna, Bruno, Carla, Dario, Gianni" in compare_page(phone)
    assert "Gianni with Anna: won" in compare_page(phone)
    assert "1 hand was played in your seats." in compare_page(phone)
    phone.decide("insist")
    assert seated(session) == "Anna, Bruno, Carla, Dario, Gianni"
    assert fresh(session).totals["p6"] == 2
    assert "p5" not in fresh(session).totals


@pytest.mark.parametrize(("answer", "total"), [("insist", -2), ("discard", 4)])
def test_two_corrections_are_compared_and_the_hands_behind_still_count(
    node_phone, session, answer, total
):
    uid = services.add_hand(session, won()).change.uid
    phone = node_phone().open(session)
    phone.submit(f"hands/{uid}/", caller=A, partner=C, action="lost")
    phone.call("Dario", "Elena")
    services.correct_hand(session, uid, won(bid=75))
    phone.send()
    assert "corrected: Anna with Carla: won, bid 75 | From this phone" in compare_page(phone)
    assert "Hand 1 corrected: Anna with Carla: lost" in compare_page(phone)
    assert phone.evening["totals"][D] == -2 + 2
    phone.decide(answer)
    assert phone.waiting == []
    assert (fresh(session).row_count, fresh(session).totals[A]) == (2, total - 1)


@pytest.mark.parametrize(("answer", "paid"), [("discard", [40]), ("insist", [40, 40])])
def test_a_payment_that_both_keepers_noted_is_asked_about(node_phone, session, answer, paid):
    services.add_hand(session, won())
    phone = node_phone().open(session)
    phone.submit("payments/", payer=B, payee=C, currency="EUR", due=100, amount="0,40")
    services.add_payment(session, B, C, 40)
    phone.send()
    assert "Already recorded: Bruno paid Carla €0.40." in compare_page(phone)
    phone.decide(answer)
    assert [payment.cents for payment in session.payments.all()] == paid


def test_a_payment_for_a_debt_that_is_gone_is_asked_about(node_phone, session):
    uid = services.add_hand(session, won()).change.uid
    phone = node_phone().open(session)
    phone.submit("payments/", payer=B, payee=C, currency="EUR", due=100)
    services.remove_hand(session, uid)
    phone.send()
    assert "That is more than the €0.00 still to pay." in compare_page(phone)


def test_a_correction_of_a_hand_that_is_gone_can_only_be_discarded(node_phone, session):
    uid = services.add_hand(session, won()).change.uid
    phone = node_phone().open(session)
    phone.submit(f"hands/{uid}/", caller=A, partner=C, action="lost")
    phone.submit("status/", action="end")
    services.remove_hand(session, uid)
    phone.send()
    assert "That has been removed. | Discard" in compare_page(phone)
    phone.decide("discard")
    assert fresh(session).ended_at


def test_hands_that_another_keeper_has_too_count_once_until_compared(node_phone, session):
    phone = node_phone().open(session)
    for caller, partner in [("Anna", "Carla"), ("Bruno", "Dario"), ("Elena", "Anna")]:
        phone.call(caller, partner)
        services.add_hand(session, won(phone.keys[caller], phone.keys[partner]))
    phone.send()
    phone.restart()
    assert phone.evening["totals"] == fresh(session).totals
    assert len(phone.waiting) == 3


def test_what_the_server_has_stored_is_undone_and_redone_without_it(node_phone, session):
    right = new_session(stake=100)
    for each in (session, right):
        services.add_hand(each, won())
        services.save_cost(each, SharedCost("Wine", A, 900, (A, B)))
    before = as_played(right)
    uid = services.add_hand(session, won(B, D)).change.uid
    services.correct_hand(session, uid, won(B, E))
    services.arrange_table(session, FIVE[::-1])
    services.remove_cost(session, session.costs.get().uid)
    services.end_session(session)
    phone = node_phone().open(session)
    debts = phone.debts
    assert [phone.undo() for _ in range(6)] == [True] * 6
    assert phone.undo("redo")
    assert phone.debts == node_phone().open(right).debts != debts
    phone.send()
    assert as_played(session) == before


def test_what_only_the_server_can_undo_is_left_to_it(node_phone, session):
    services.change_rules(session, {"cappotto": 5})
    phone = node_phone().open(session)
    assert not phone.undo()
    assert phone.waiting == []


@pytest.mark.parametrize("path", ["hand", "costs/", "players/"])
def test_a_step_is_undone_even_if_only_its_reply_was_lost(node_phone, session, path):
    phone, before = node_phone().open(session), as_played(session)
    forms = {
        "costs/": {"payer": A, "amount": "9", "split": "some", "sharers": [B]},
        "players/": {"swap": [A, C]},
    }
    phone.submit(path, **forms[path]) if path in forms else phone.call("Anna", "Carla")
    phone.send(REPLY_LOST)
    assert as_played(session) != before
    phone.undo()
    phone.send()
    assert as_played(session) == before
    assert phone.waiting == []


def test_the_file_of_an_unsent_evening_is_the_evening_that_arrives(node_phone):
    phone = node_phone().start(FIVE, stake="1", play_for="kitty", cap="3")
    phone.call("Anna", "Carla", "lost")
    phone.submit("players/new/", arrival="Gianni")
    phone.call("Gianni", "Anna")
    phone.submit("payments/", payer=phone.keys["Carla"], currency="EUR", due=200)
    saved = services.store_session(from_document(phone.do("file", phone.link)))
    phone.send()
    assert as_played(phone.session) == as_played(saved)
    assert phone.session.settings == saved.settings


def test_the_copy_follows_a_restored_backup(node_phone, session):
    services.add_hand(session, won())
    phone = node_phone().open(session)
    # The same version again, with another hand.
    session.hands.all().delete()
    session.changes.all().delete()
    Session.objects.update(version=0, row_count=0, hands_played=0, totals={}, dealer=A)
    services.add_hand(session, won(B, D))
    phone.call("Elena", "Anna")
    phone.send()
    assert phone.evening["totals"] == fresh(session).totals


def test_hands_that_the_server_has_lost_outlast_any_number_of_later_evenings(node_phone, session):
    phone, name = node_phone().open(session), session.storage_name
    phone.restart(lambda stored: stored | {f"lost:{name}": stored[f"copy:{name}"]})
    later = [new_session() for _ in range(10)]
    for each in later:
        phone.open(each)
    stored = phone.do("storage")
    assert f"lost:{name}" in stored
    assert f"copy:{later[0].storage_name}" not in stored


def test_a_page_of_an_earlier_release_is_told_to_reload_and_keeps_its_hand(client, session):
    hand = {"caller": A, "partner": C, "action": "won", "key": "k", "phone": "p"}
    answer = client.post(url_of(session, "hands/"), hand, headers={"Accept": "application/json"})
    assert (answer.status_code, fresh(session).row_count) == (428, 0)
    assert "Reload this page" in answer.json()["message"]


@pytest.mark.parametrize("junk", ["", "\0", "9" * 30, "p0:", "Morto 1"])
def test_a_step_with_junk_in_it_is_refused(client, session, junk):
    fields = "hand cost payment change seat renamed name payer payee sharer cents losers person"
    form = dict.fromkeys(fields.split(), junk)
    kinds = "correct insert seats short_name cost payment undo"
    for kind in kinds.split():
        answer = client.post(url_of(session, "steps/"), form | {"kind": kind})
        assert (answer.status_code, fresh(session).version) == (409, 0), kind
    file = json.dumps({"format": 1, "variant": "chiamata", "players": [junk], "hands": []})
    for sent in (junk, file):
        assert client.post("/new/offline/", {"file": sent}).status_code == 422


def test_two_like_costs_of_one_keeper_both_count(node_phone):
    phone = node_phone()
    phone.do("setClock", HOUR_MS)
    payer = phone.start(FIVE).keys["Anna"]
    for _ in range(2):
        phone.submit("costs/", label="Beer", payer=payer, amount="10", split="last", losers=1)
    phone.send()
    assert [cost.cents for cost in phone.session.costs.all()] == [1000, 1000]


def test_a_form_that_was_open_when_the_signal_returned_is_still_good(node_phone):
    phone = node_phone().start(FIVE)
    old = phone.keys
    uid = phone.call("Anna", "Carla")
    phone.send()
    assert phone.keys != old
    phone.submit(f"hands/{uid}/", caller=old["Bruno"], partner=old["Carla"], action="won")
    phone.submit(f"players/{old['Elena']}/", action="deal")
    phone.send()
    assert (phone.session.totals[B], phone.session.dealer) == (2, E)


def test_an_evening_keeps_the_name_of_its_phone_when_it_gets_its_own(node_phone):
    """Two tabs would otherwise each make one, and the phone would conflict with itself."""
    phone = node_phone().start(FIVE)
    before = phone.do("storage")[f"phone:{phone.link}"]
    phone.send()
    assert phone.do("storage")[f"phone:{phone.session.storage_name}"] == before


def test_an_evening_that_others_played_on_is_not_ended_unasked(node_phone, session):
    Session.objects.update(started_at=timezone.now() - timedelta(hours=2))
    phone = node_phone().open(session)
    first = phone.link
    phone.do("setClock", HOUR_MS)
    phone.rematch()
    services.add_hand(session, won())
    phone.send()
    second, phone.link = phone.link, first
    assert "Hand 1 saved: Anna with Carla: won | From this phone | Evening ended" in compare_page(
        phone
    )
    phone.decide("discard")
    phone.link = second
    assert (fresh(session).ended_at, fresh(session).rematch) == (None, None)
    assert phone.session.club_evening.club == fresh(session).club_evening.club
