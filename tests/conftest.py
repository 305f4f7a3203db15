import gc
import os
import shutil
from contextlib import ExitStack
from functools import cache, partial
from itertools import count

import pytest
from django.conf import settings as django_settings
from django.template import Template
from django.utils import translation
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support import browser as chromium
from tests.support import tuning
from tests.support.node_phone import NodePhone
from tests.support.postgresql import PostgreSQL
from tests.support.server import Server, copy_sqlite
from tests.support.settings import ON_POSTGRESQL

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
tuning.collect_garbage_seldom()

# Fixtures that start a program. A test that needs one is slow, unless it is marked as a journey.
OTHER_PROGRAMS = {"site", "browsers", "node_phone", "postgresql"}
# These start early, so that no core is left waiting for one of them at the end.
LONG_FILES = {
    "clubs/test_club_in_a_browser.py",
    "play/browser/test_accessibility.py",
    "play/browser/test_keeping_score.py",
    "play/browser/test_offline.py",
    "play/browser/test_several_phones.py",
    "play/browser/test_waiting_hands.py",
    "site/browser/test_double_taps.py",
    "site/browser/test_keeping_place.py",
    "site/browser/test_refusals_in_view.py",
    "site/test_backups.py",
    "site/test_every_route.py",
    "site/test_hostile_text.py",
    "site/test_upgrading_a_phone.py",
    "tournaments/test_in_a_browser.py",
}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # Once started, Playwright keeps an event loop running on this thread, where asyncio.run fails.
    # Workers take whole files in this order, so a file with any browser test goes last.
    with_browser = {item.path for item in items if "browsers" in item.fixturenames}

    def place(item):
        is_long = item.nodeid.partition("::")[0].removeprefix("tests/") in LONG_FILES
        return item.path in with_browser, "browsers" in item.fixturenames, not is_long

    items.sort(key=place)


def pytest_collection_finish():
    # What exists by now stays to the end, so the collector need not look at it.
    gc.freeze()


def pytest_itemcollected(item):
    if OTHER_PROGRAMS & set(item.fixturenames) and not item.get_closest_marker("journey"):
        item.add_marker("slow")
    item.runtest = partial(tuning.with_roomy_stack, item.runtest)


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active on the thread."""
    translation.deactivate()


@pytest.fixture
def no_template_records(monkeypatch):
    """Leaves `response.context` empty, which spares a copy of it for each part of each page."""
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))


@pytest.fixture(scope="session")
def postgresql():
    """Shared by all tests. One that stops the database starts a PostgreSQL() of its own."""
    with PostgreSQL(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if ON_POSTGRESQL:
        django_settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgresql").port


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A running server on SQLite that all tests share, with `.url` and `.insecure_url`."""
    with Server(
        tmp_path_factory.mktemp("site") / "data",
        command=tuning.COMMAND,
        SCOREKEEPER_CREATIONS_PER_HOUR=1_000_000,
        SCOREKEEPER_GUESSES_PER_HOUR=1_000_000,
        SCOREKEEPER_MEGABYTES_PER_WEEK=1_000_000,
    ) as server:
        copy_sqlite(server.data_dir, server.data_dir.with_name("migrated"))
        yield server


@pytest.fixture(scope="session")
def migrated_postgresql(postgresql, tmp_path_factory):
    """The URL of a database with tables and no rows, to be copied."""
    url = postgresql.new_database()
    Server(tmp_path_factory.mktemp("migrated") / "data", database_url=url).python(
        "from scorekeeper.site.database import ready\nwith ready(): pass"
    )
    return url


@pytest.fixture
def new_server(request, tmp_path, site):
    """Makes servers with the options of `Server`, and kills them after the test.

    Each has an empty database: PostgreSQL in the second run of the `storage` tests, else SQLite.
    Its tables are copied in, unless the test gives the folder or database, or starts it itself.
    """
    numbers = count(1)

    def make(data_dir=None, *, start=True, **options):
        is_prepared = start and data_dir is None and "database_url" not in options
        if data_dir is None:
            data_dir = tmp_path / f"data-{next(numbers)}"
            # Saves compressing the same files again.
            shutil.copytree(site.data_dir / "static", data_dir / "static")
        if ON_POSTGRESQL and "database_url" not in options:
            like = request.getfixturevalue("migrated_postgresql") if is_prepared else None
            options["database_url"] = request.getfixturevalue("postgresql").new_database(like)
        elif is_prepared:
            copy_sqlite(site.data_dir.with_name("migrated"), data_dir)
        server = Server(data_dir, **{"command": tuning.COMMAND} | options)
        request.addfinalizer(server.kill)
        return server.start() if start else server

    return make


@pytest.fixture
def server(new_server):
    """A running server for this test alone."""
    return new_server()


@pytest.fixture(scope="session")
def browsers():
    """Gives Chromium: its quicker headless shell if there is one, or on request the `whole`."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django would take Playwright's loop as a sign that the test itself is asynchronous.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        launch = cache(lambda program: chromium.launch(playwright, program))
        yield lambda whole: launch(chromium.find_chromium(whole=whole))


@pytest.fixture
def new_phone(request, browsers):
    """Makes pages that share no storage. A script error or CSP violation fails the test.

    Only on a `hurried` phone do taps come as fast as the test makes them.
    """
    faults = []
    # Installing the service worker fetches every static file, so other tests go without.
    has_worker = any(map(request.node.get_closest_marker, ("journey", "service_worker")))
    defaults = chromium.PHONE | {"service_workers": "allow" if has_worker else "block"}
    with ExitStack() as contexts:

        def make(*, hurried=False, whole=False, **options):
            browser = browsers(whole)
            context = contexts.enter_context(browser.new_context(**defaults | options))
            contexts.callback(chromium.leave_pages, context)
            context.set_default_timeout(15_000)
            if not hurried:
                context.add_init_script(chromium.UNHURRIED)
            chromium.collect_faults(context, faults)
            return context.new_page()

        yield make
        assert not faults


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def node_phone(request, db):
    """Makes keepers' phones that run under Node, without a browser."""

    def make(language="en"):
        made = NodePhone(language)
        request.addfinalizer(made.close)
        return made

    return make
