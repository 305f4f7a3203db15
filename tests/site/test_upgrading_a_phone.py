"""A phone that stored its pages under release 1.0.0, whose server is then upgraded."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.play import (
    FIVE,
    expect_saved,
    tap_hand,
    totals,
    wait_for_entry,
    wait_until_kept_for_offline,
)
from tests.support.server import wait_until

pytestmark = [pytest.mark.sweep, pytest.mark.storage]

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "0c42e50"
STORED_FILES = """async () => (await (await caches.open("files")).keys())
    .map(({ url }) => new URL(url).pathname)"""


@pytest.fixture
def server(new_server, tmp_path):
    """Release 1.0.0, from this repository's history."""
    code = tmp_path / "release"
    code.mkdir()
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, "This test needs the whole history: git fetch --unshallow"
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=code, check=True)
    return new_server(tmp_path / "data", PYTHONPATH=code)


def open_new_session(phone, server):
    session = {"variant": "chiamata", "players": FIVE, "title": "/static/a.0123456789ab.js"}
    with server.client() as client:
        created = client.post("/api/v1/sessions", json=session)
    url = f"{server.url}/s/{created.json()['keeper_link']}/"
    phone.goto(url)
    wait_until_kept_for_offline(phone)
    return url


def upgrade(server):
    del server.environment["PYTHONPATH"]
    server.restart()


def old_files(phone, server):
    manifest = json.loads((server.data_dir / "static/staticfiles.json").read_text())
    return set(phone.evaluate(STORED_FILES)) - {f"/static/{n}" for n in manifest["paths"].values()}


def go_offline(phone, server):
    server.kill()
    browser = phone.context.new_cdp_session(phone)
    browser.send("Network.clearBrowserCache")
    # A phone stops an idle worker, and one that is waiting takes over. Under test it must be told.
    browser.send("ServiceWorker.enable")
    browser.send("ServiceWorker.stopAllWorkers")
    wait_until(lambda: phone.evaluate("navigator.serviceWorker.ready.then((r) => !r.waiting)"))


def remembered(phone):
    return {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}


def test_a_page_left_open_sends_its_waiting_hand_and_play_goes_on(server, phone):
    open_new_session(phone, server)
    tap_hand(phone, "Anna", "Carla")
    expect_saved(phone, 1)
    server.kill()
    tap_hand(phone, "Anna", "Bruno")
    phone.reload()
    wait_for_entry(phone)
    expect(phone.locator(".sheet .waiting")).to_have_count(1)

    upgrade(server)
    expect_saved(phone, 2)
    tap_hand(phone, "Elena", "Dario")
    expect_saved(phone, 3)
    after_three = {"Anna": 3, "Bruno": -1, "Carla": -1, "Dario": -1, "Elena": 0}
    assert totals(phone) == after_three
    phone.reload()
    expect_saved(phone, 3)
    assert totals(phone) == after_three


def test_it_ends_with_only_current_files_and_keeps_its_pages_and_its_waiting_hand(server, phone):
    last_week, tonight = open_new_session(phone, server), open_new_session(phone, server)
    phone.evaluate("caches.open('unused').then(() => {})")
    phone.goto(last_week)
    wait_for_entry(phone)
    server.kill()
    tap_hand(phone, "Anna", "Carla")
    expect(phone.locator(".sheet .waiting")).to_have_count(1)
    phone.goto("about:blank")

    upgrade(server)
    phone.goto(tonight)
    cookies = remembered(phone)
    wait_until(lambda: not old_files(phone, server), seconds=60)
    assert sorted(phone.evaluate("caches.keys()")) == ["files", "pages"]
    assert remembered(phone) == cookies

    go_offline(phone, server)
    phone.goto(f"{tonight}standings/")
    expect(phone.get_by_role("main").get_by_role("link", name="Back")).to_have_attribute(
        "href", tonight.removeprefix(server.url)
    )
    phone.goto(server.url)
    assert phone.url == tonight
    phone.goto(last_week)
    wait_for_entry(phone)
    expect(phone.locator(".sheet .waiting")).to_have_count(1)
    tap_hand(phone, "Anna", "Carla")
    server.start()
    expect_saved(phone, 2)
    assert totals(phone)["Anna"] == 4


def test_old_files_go_even_while_the_new_worker_is_kept_waiting(server, phone, tmp_path):
    tonight = open_new_session(phone, server)
    phone.goto("about:blank")
    patient = tmp_path / "patient"
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, patient / folder)
    worker = patient / "templates/site/sw.js"
    worker.write_text(worker.read_text().replace("self.skipWaiting()", "{}"))
    server.environment["PYTHONPATH"] = str(patient)
    server.restart()
    phone.goto(tonight)
    wait_until(lambda: not old_files(phone, server), seconds=60)
    wait_until(lambda: phone.evaluate("navigator.serviceWorker.ready.then((r) => !!r.waiting)"))


def test_a_page_that_cannot_be_renewed_keeps_its_old_files_until_it_can(server, phone):
    last_week, tonight = open_new_session(phone, server), open_new_session(phone, server)
    phone.goto("about:blank")
    upgrade(server)
    session = f"Session.objects.filter(keeper_link={last_week.split('/')[-2]!r})"
    set_zone = f"from scorekeeper.play.models import Session\n{session}.update(time_zone=%r)"
    server.python(set_zone % "Nowhere/Broken")
    phone.goto(tonight)
    phone.evaluate("caches.open('unused').then(() => {})")
    phone.reload()
    wait_until(lambda: not phone.evaluate("caches.has('unused')"), seconds=60)
    assert old_files(phone, server)

    go_offline(phone, server)
    phone.goto(last_week)
    wait_for_entry(phone)

    server.python(set_zone % "UTC")
    server.start()
    phone.goto(tonight)
    wait_until(lambda: not old_files(phone, server), seconds=60)
