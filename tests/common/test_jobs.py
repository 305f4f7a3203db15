"""Whatever is large is stored in short steps, and still all or nothing."""

import json
from contextlib import contextmanager
from datetime import timedelta
from io import StringIO
from itertools import count

import pytest
from django.core.management import call_command
from django.db import OperationalError, transaction

from scorekeeper.clubs.club_file import club_json, read_club, store_club
from scorekeeper.common import jobs
from scorekeeper.common.errors import Refused
from scorekeeper.common.models import Unfinished
from scorekeeper.common.transactions import after_commit
from scorekeeper.exchange.importing import Import
from scorekeeper.play.models import Hand
from scorekeeper.play.services import creating, read_session
from scorekeeper.play.session_data import SessionData, WrittenRow
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from tests.clubs.support import FIVE, Circle, lost, won
from tests.support.scene import everything_stored, undone_afterwards
from tests.tournaments.support import Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

HANDS = (won("Anna"), lost("Bruno", "Carla"), won("Dario"), lost("Elena"), won("Carla", "Anna"))
LONG = SessionData("chiamata", FIVE, rows=tuple(map(WrittenRow, HANDS)))


def a_sheet():
    other = SessionData("chiamata", FIVE, rows=LONG.rows[:1])
    return lambda: Import([LONG, other], "key").store()


def a_club():
    circle = Circle(stake_cents=10)
    circle.evening(*HANDS)
    circle.pay(*circle.debts()[0])
    file = read_club(json.loads(club_json(circle.club)))
    return lambda: store_club(file, "key")


def a_tournament():
    hall = Hall(10).next_round()
    hall.play_in_order()
    file = read_tournament(json.loads(tournament_json(hall.tournament)))
    return lambda: store_tournament(file, "key")


@pytest.fixture(params=[a_sheet, a_club, a_tournament])
def store(request, two_rows_a_step):
    return request.param()


@pytest.fixture
def two_rows_a_step(monkeypatch):
    monkeypatch.setattr(creating, "ROWS_AT_ONCE", 2)


@contextmanager
def before_each_step(act):
    step, numbers = jobs.Job.step, count(1)

    def watched(job, **options):
        act(next(numbers))
        return step(job, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs.Job, "step", watched)
        yield


def steps_of(store):
    numbers = []
    with undone_afterwards(), before_each_step(numbers.append):
        store()
    return numbers


def failing_at(step):
    def fail(number):
        if number == step:
            raise OperationalError("The disk is full.")

    return before_each_step(fail)


def listed():
    output = StringIO()
    for command in ("sessions", "clubs", "tournaments"):
        call_command(command, stdout=output)
    return output.getvalue()


def grow_old():
    for job in Unfinished.objects.all():
        job.touched_at -= jobs.ABANDONED_AFTER + timedelta(seconds=1)
        job.save()


def test_a_long_evening_goes_in_a_few_rows_at_a_time(two_rows_a_step):
    stored = []
    with before_each_step(lambda _number: stored.append(Hand.objects.count())):
        (session,) = Import([LONG]).store()
    assert stored == [0, 2, 4, 5]
    assert [row.entry.caller for row in read_session(session).rows] == [h.caller for h in HANDS]


def test_a_failure_in_any_step_leaves_nothing(store):
    before, steps = everything_stored(), steps_of(store)
    assert len(steps) > 3
    for step in steps:
        with failing_at(step), pytest.raises(OperationalError):
            store()
        assert everything_stored() == before


def test_what_a_kill_leaves_is_not_listed_and_later_cleared(store, monkeypatch):
    before, shown, last = everything_stored(), listed(), steps_of(store)[-1]
    with monkeypatch.context() as killed, failing_at(last), pytest.raises(OperationalError):
        killed.setattr(jobs, "_clear", lambda _jobs: None)
        store()
    assert listed() == shown
    jobs.clear_abandoned()
    assert everything_stored() != before, "for all that is known, it is still at work"
    grow_old()
    jobs.clear_abandoned()
    assert everything_stored() == before


def test_a_job_that_slept_and_was_cleared_away_does_not_finish(store):
    before = everything_stored()

    def sleep(number):
        if number == 3:
            grow_old()
            jobs.clear_abandoned()

    with before_each_step(sleep), pytest.raises(Refused, match="interrupted"):
        store()
    assert everything_stored() == before


def test_a_tap_that_is_overtaken_by_its_twin_leads_to_the_one_copy(store):
    def sizes():
        return {model: len(rows) for model, rows in everything_stored().items()}

    with undone_afterwards():
        store()
        one_copy = sizes()
    twins = []
    with before_each_step(lambda number: number == 2 and twins.append(store())):
        assert [store()] == twins
    assert [store()] == twins
    assert sizes() == one_copy


@pytest.mark.django_db(transaction=True)
def test_a_failure_after_the_commit_is_logged_and_not_raised(caplog):
    with transaction.atomic():
        after_commit(int, "no number")
    assert "no number" in caplog.text
