"""Writes this release's folder: `python -m tests.releases`. It never replaces one."""

import gzip
import json
import os
import tempfile
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from scorekeeper import __version__
from tests.support.browser import PHONE, UNHURRIED, launch
from tests.support.postgresql import PostgreSQL, with_client_tools
from tests.support.server import Server


def keep(server, target):
    from tests.releases.facts import shown_by

    with server:
        server.python("from tests.releases.contents import fill; fill()")
        facts = shown_by(server)
        backup = Path(server.run("backup").stdout.strip()).read_bytes()
    target.with_suffix(".backup.gz").write_bytes(gzip.compress(backup, mtime=0))
    target.with_suffix(".json.gz").write_bytes(gzip.compress(json.dumps(facts).encode(), mtime=0))
    return facts


def left_on_a_phone(server):
    """`localStorage` with two hands waiting. SESSION stands for the session's name."""
    from tests.support.api_session import ApiSession
    from tests.support.play import tap_hand

    with server, sync_playwright() as playwright:
        phone = launch(playwright).new_page(**PHONE)
        phone.add_init_script(UNHURRIED)
        name = (
            ApiSession(server, stake="1").open_on(phone).evaluate("document.body.dataset.session")
        )
        phone.context.set_offline(True)
        tap_hand(phone, "Anna", "Carla")
        tap_hand(phone, "Bruno", "Dario")
        stored = phone.evaluate("({ ...localStorage })")
    own = sorted(key for key in stored if name in key)
    return {key.replace(name, "SESSION"): stored[key].replace(name, "SESSION") for key in own}


def evening_on_a_phone(server):
    """`localStorage` with an evening and its rematch, which were played without a signal."""
    from tests.site.engines import test_an_evening_offline as evening
    from tests.site.engines.chromium import ChromiumPhone
    from tests.site.engines.relay import Relay

    with server, Relay(server.port) as relay, sync_playwright() as playwright:
        page = launch(playwright).new_page(**PHONE)
        evening.play_without_a_signal(ChromiumPhone(page, relay))
        return page.evaluate("({ ...localStorage })")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    folder = Path(__file__).parent / __version__
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, PostgreSQL() as postgresql:
        options = {"database_url": postgresql.new_database(), "PATH": with_client_tools()}
        keep(Server(Path(scratch) / "postgresql", **options), folder / "postgresql")
        facts = keep(Server(Path(scratch) / "sqlite"), folder / "sqlite")
        phone = left_on_a_phone(Server(Path(scratch) / "phone"))
        evening = evening_on_a_phone(Server(Path(scratch) / "evening"))
    # The session whose file uses the most fields.
    files = {
        "session": max((each["file"] for each in facts["sessions"].values()), key=len),
        "club": list(facts["clubs"].values())[-1]["file"],
        "tournament": next(iter(facts["tournaments"].values()))["file"],
        "phone": phone,
        "evening-on-a-phone": evening,
    }
    for name, document in files.items():
        (folder / f"{name}.json").write_text(json.dumps(document, indent=1) + "\n")


if __name__ == "__main__":
    main()
