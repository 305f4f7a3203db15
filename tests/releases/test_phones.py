"""Hands that an earlier release left waiting on a phone are shown, and arrive."""

import json
from collections import Counter
from pathlib import Path

import pytest

from scorekeeper.exchange.session_file import from_document
from scorekeeper.play import services
from scorekeeper.play.ledger import ledger_of
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from tests.play.offline.markup import parsed
from tests.support.node_phone import REPLY_LOST
from tests.support.sessions import hands_of, new_session, totals_of

# Each holds the same two hands: Anna won with Carla, and then Bruno with Dario.
LEFT_ON_PHONES = {
    path.parent.name: json.loads(path.read_text())
    for path in sorted(Path(__file__).parent.glob("*/phone.json"))
}
ROWS = [
    "Hand 1 ✓… waiting +2 caller −1 +1 partner −1 −1",
    "Hand 2 ✓… waiting −1 +2 caller −1 +1 partner −1",
]
TOTALS = [1, 1, 0, 0, -2]


def as_in_the_first_release(text):
    """Its folder has no phone.json. It noted only who was playing."""
    hand = json.loads(text)
    kept = {name: hand[name] for name in hand.keys() - {"table", "at", "row"}}
    return json.dumps(kept | {"playing": hand["table"]["seats"]})


LEFT_ON_PHONES["1.0.0"] = {
    key: as_in_the_first_release(text) if key.startswith("outbox:") else text
    for key, text in LEFT_ON_PHONES["1.1.0"].items()
}


@pytest.mark.parametrize("release", sorted(LEFT_ON_PHONES))
def test_its_waiting_hands_are_drawn_and_arrive_once(node_phone, release):
    session, phone = new_session(stake=100), node_phone()
    left = json.dumps(LEFT_ON_PHONES[release]).replace("SESSION", session.storage_name)
    phone.restart(lambda _: json.loads(left))
    phone.open(session)
    uids = [step["id"][:12] for step in phone.waiting]

    assert list(phone.evening["totals"].values()) == TOTALS
    assert phone.debts == ["Elena owes Anna €1.00", "Elena owes Bruno €1.00"]
    for path, in_order in (("", ROWS[::-1]), ("sheet/", ROWS)):
        rows = [each for each in parsed(phone.page(path)).descendants() if each.tag == "tr"]
        waiting = [" ".join(row.words) for row in rows if "waiting" in row.opening]
        assert waiting == in_order
    unsent = parsed(phone.page("unsent/")).find("id=steps").words
    assert {"Hand 1: Anna with Carla: won", "Hand 2: Bruno with Dario: won"} <= set(unsent)
    for path in ("", "standings/", "money/", "recap/", "unsent/", f"hands/{uids[0]}/"):
        assert not any(gap in phone.page(path) for gap in ("undefined", "NaN", "Invalid Date"))
    assert totals_of(services.store_session(from_document(phone.do("file", phone.link)))) == TOTALS

    phone.send(REPLY_LOST)
    phone.send()
    assert phone.waiting == []
    assert [hand.uid for hand in hands_of(session)] == uids
    assert totals_of(session) == list(phone.evening["totals"].values()) == TOTALS


@pytest.mark.parametrize(
    "path",
    sorted(Path(__file__).parent.glob("*/evening-on-a-phone.json")),
    ids=lambda p: p.parent.name,
)
def test_its_evening_and_rematch_without_a_signal_arrive_whole(node_phone, path):
    """They are those of tests/site/engines/test_an_evening_offline.py."""
    phone = node_phone()
    phone.restart(lambda _: json.loads(path.read_text()))
    for _evening in range(2):
        phone.send()
    assert phone.waiting == []
    first, rematch = Session.objects.order_by("pk")
    assert (first.rematch, bool(first.ended_at), first.costs.get().cents) == (rematch, True, 600)
    assert [sorted(each.totals.values()) for each in (first, rematch)] == [
        [-4, -3, -1, 2, 2, 4],
        [-1, -1, -1, 0, 1, 2],
    ]
    owed = Counter()
    for debt in ledger_of(Roster(rematch)).debts:
        owed.update({debt.payee.name: debt.cents, debt.payer.name: -debt.cents})
    owed = {name: cents for name, cents in owed.items() if cents}
    assert owed == {"Anna": 100, "Carla": -50, "Dario": 50, "Elena": -50, "Gianni": -50}
