"""On SQLite every table waits for a club's write, so its cost must not grow with the club."""

from dataclasses import replace
from datetime import date

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from scorekeeper.clubs import services
from scorekeeper.clubs.models import Status
from scorekeeper.common import rooms
from scorekeeper.common.errors import Refused
from scorekeeper.play import limits
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from tests.clubs.support import Circle, enter, won
from tests.support.sessions import fresh

pytestmark = pytest.mark.storage

NIGHT = date(2026, 3, 13)


def queries_of_writes(evenings):
    circle = Circle(stake_cents=100)
    for _ in range(evenings):
        circle.evening(won("Anna", "Carla"))
        circle.evening(won("Anna", "Carla"), kitty=True)
    anna, bruno, gina = map(circle.id, ("Anna", "Bruno", "Gina"))
    writes = {
        "the first payment": (services.add_payment, bruno, anna, 10, "EUR"),
        "undoing it": (services.remove_payment, 1),
        "paying the kitty": (services.add_payment, bruno, None, 50, "EUR"),
        "spending": (services.spend_from_kitty, "Cards", 20, "EUR"),
        "renaming": (services.change_member, anna, "Annina", Status.MEMBER),
        "a couple": (services.join_households, anna, bruno),
        "parting": (services.split_household, anna),
        "new members": (services.add_members, [f"Guest {n}" for n in range(evenings)]),
        "a result": (services.add_result, NIGHT, {f"Zeno {n}": n for n in range(evenings + 1)}),
        "merging": (services.merge_members, gina, bruno),
    }
    counts = {}
    for name, (write, *arguments) in writes.items():
        club = circle.club
        with CaptureQueriesContext(connection) as queries:
            write(club, *arguments)
        counts[name] = len(queries)
    return counts


def test_no_write_takes_a_query_for_each_evening_or_name(db):
    assert queries_of_writes(6) == queries_of_writes(1)


def as_stored(session):
    own = ("id", "key", "made_at")
    changes = session.changes.order_by("version").values()
    history = [{name: change[name] for name in change if name not in own} for change in changes]
    return Session.objects.values().get(pk=session.pk), history


def test_evenings_go_on_the_tab_together_as_each_would_alone(staked):
    sessions = [staked.evening(won("Anna", "Carla")) for _ in range(3)]
    enter(sessions[1], won("Bruno", "Carla"))
    play.change_settings(sessions[1], replace(fresh(sessions[1]).settings, title="Friday"))
    play.take_back(sessions[1], fresh(sessions[1]).version)
    play.set_on_tab(sessions[2], True)
    with transaction.atomic():
        for session in sessions:
            play.set_on_tab(session, True)
        one_by_one = list(map(as_stored, sessions))
        transaction.set_rollback(True)
    assert play.set_all_on_tab(Session.objects.all(), True) == [s.pk for s in sessions[:2]]
    assert list(map(as_stored, sessions)) == one_by_one


def test_the_watchers_of_each_covered_evening_are_told(staked, monkeypatch):
    sessions, told = [staked.evening(won("Anna", "Carla")) for _ in range(2)], []
    monkeypatch.setattr(play.tab, "announce", lambda *each: told.extend(each))
    staked.pay("Bruno", "Anna", 10)
    assert sorted(told) == list(map(rooms.room_of, sessions))


def test_an_evening_with_a_full_history_refuses_the_payment_that_would_cover_it(
    staked, monkeypatch
):
    session = staked.evening(won("Anna", "Carla"))
    monkeypatch.setattr(limits, "CHANGES", fresh(session).version)
    with pytest.raises(Refused, match="history is full"):
        staked.pay("Bruno", "Anna", 10)
