"""A double tap stores what one tap stores, on every button that writes."""

import shutil
from contextlib import ExitStack, closing

import pytest
from django.urls import resolve

from tests.site.browser.double_taps.scene import PAGES, store_on
from tests.site.browser.double_taps.screens import Screen, every_screen
from tests.site.browser.double_taps.stored import Start
from tests.site.browser.double_taps.trials import tapping
from tests.support import tuning
from tests.support.browser import find_chromium
from tests.support.server import Server

# Most of a try is spent waiting, so several phones share a processor well.
PHONES = 5
NOT_STORING = {"language/", "open/", "api/v1/sessions", "api/v1/tournaments"}
# Only an outbox posts to these, and its keys make that safe.
NOT_STORING |= {"new/offline/", "s/<str:link>/steps/", "s/<str:link>/again/offline/"}
# These only lead to the import page.
NOT_STORING |= {"clubs/import/", "tournaments/import/"}


@pytest.fixture(scope="module")
def servers(site, tmp_path_factory):
    with ExitStack() as stack:
        folders = [tmp_path_factory.mktemp("taps") / "data" for _ in range(PHONES)]
        # With one seed, they all write the keys of a JSON column in the same order.
        servers = [Server(folder, command=tuning.COMMAND, PYTHONHASHSEED=1) for folder in folders]
        for server in servers:
            # Saves compressing the same files and migrating again.
            shutil.copytree(site.data_dir / "static", server.data_dir / "static")
            with closing(Start(site)) as migrated:
                migrated.restore(server)
            stack.callback(server.kill)
            server.start(wait=False)
        yield [server.wait_until_up() for server in servers]


@pytest.fixture(scope="module")
def scene(servers):
    return store_on(servers[0])


@pytest.fixture(scope="module")
def start(servers, scene):
    with closing(Start(servers[0])) as start:
        yield start


@pytest.fixture(scope="module")
def every_trial(servers, start, scene):
    with tapping(find_chromium(whole=False), servers, start, scene["parts"]) as double_tap:
        return double_tap(*every_screen(scene))


@pytest.fixture(scope="module")
def double_tap(servers, start, scene):
    """In the whole of Chromium, since some jumps of a page happen only there."""
    with tapping(find_chromium(), servers[:3], start, scene["parts"]) as function:
        yield function


def test_on_every_screen_two_taps_store_what_one_stores(every_trial):
    differences = [line for trial in every_trial for line in trial.differences()]
    assert not differences, "\n".join(differences)


def test_some_tap_has_written_through_every_route_that_stores(every_trial):
    outcomes = [trial.once for trial in every_trial if trial.once.stored]
    reached = {resolve(path).route for outcome in outcomes for path in outcome.posted_to}
    storing = {route for route, page in PAGES.items() if page.form is not None} - NOT_STORING
    assert storing - reached == set(), "Add a screen on which a tap writes through each of these"


def changed_rows(outcome, start):
    return sum(row.startswith(start) for row in outcome.stored)


def outcomes_of(trials):
    (trial,) = trials
    assert trial.differences() == []
    return trial.twice.values()


def test_mark_paid_on_the_tab_leaves_the_next_debt_unpaid(double_tap):
    for outcome in outcomes_of(double_tap(Screen("{owing}tab/", "Mark paid"))):
        assert changed_rows(outcome, "+ clubs_tabpayment") == 1


def test_mark_paid_on_the_end_screen_removes_no_hand(double_tap):
    # At this height, a page that comes back scrolled to its payments has Undo.
    for outcome in outcomes_of(double_tap(Screen("{ended}money/", "Mark paid", finger_at=410))):
        assert changed_rows(outcome, "+ play_payment") == 1
        assert changed_rows(outcome, "- play_hand") == 0


@pytest.mark.parametrize("button", ["A monte", "Everybody passed"])
def test_a_hand_from_under_more_picks_no_caller_for_the_next(double_tap, button):
    for outcome in outcomes_of(double_tap(Screen("{playing}", button))):
        assert changed_rows(outcome, "+ play_hand") == 1
        assert [pick for pick in outcome.unsent if pick.startswith("caller=")] == []


def test_choosing_a_saved_preset_deletes_no_other(double_tap):
    # At this height, a page that jumps to the end of the rules has a preset's Delete.
    screen = Screen(
        "/new/",
        "one saved preset",
        steps=("#game > summary", "#house-rules summary"),
        finger_at=305,
    )
    for outcome in outcomes_of(double_tap(screen)):
        assert outcome.stored == []


def test_two_touches_that_wait_for_a_busy_page_are_one_tap(double_tap):
    for outcome in outcomes_of(double_tap(Screen("{playing}", "a name", is_busy=True))):
        assert "caller=p0" in outcome.unsent
