"""What one client may add to the database."""

import json
from base64 import urlsafe_b64encode

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client, TestCase

from scorekeeper.common.models import Bookmark
from scorekeeper.play.models import Session
from scorekeeper.site.rate_limits import Bucket
from scorekeeper.site.storage_allowance import WEEK
from tests.clubs.support import Circle, enter, won
from tests.support.play import FIVE
from tests.support.scene import everything_stored
from tests.support.sessions import new_session, url_of
from tests.tournaments.support import Cup, Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

ALLOWANCE = 1_000_000
HAND = {"caller": "Anna", "partners": ["Carla"], "result": "won"}


@pytest.fixture(autouse=True)
def bucket(settings):
    settings.SCOREKEEPER_BYTES_PER_WEEK = ALLOWANCE
    caches["rate_limits"].clear()
    yield Bucket("storage:127.0.0.1", ALLOWANCE, WEEK)
    caches["rate_limits"].clear()


def api(path, body=None, link="", address="127.0.0.1"):
    headers = {"Authorization": f"Bearer {link}"}
    return Client(REMOTE_ADDR=address).post(
        f"/api/v1/{path}", body or {}, content_type="application/json", headers=headers
    )


def start(**options):
    return api("sessions", {"variant": "chiamata", "players": FIVE}, **options)


def upload(hands, address="127.0.0.1"):
    file = json.dumps(
        {"format": 1, "variant": "chiamata", "players": FIVE, "hands": [HAND] * hands}
    )
    form = {"content": urlsafe_b64encode(file.encode()).decode(), "action": "import"}
    return Client(REMOTE_ADDR=address).post("/import/", form)


def database_bytes():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            rows = " + ".join(
                f"(SELECT coalesce(sum(pg_column_size(t.*)), 0) FROM {table} t)"
                for table in connection.introspection.table_names()
            )
            cursor.execute(f"SELECT {rows}")
        else:
            cursor.execute(
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return cursor.fetchone()[0]


def import_a_long_evening():
    assert upload(500).status_code == 303


def enter_hands_with_notes():
    link = start().json()["keeper_link"]
    for _ in range(60):
        assert api("session/hands", HAND | {"note": "è" * 200}, link).status_code == 201


@pytest.mark.parametrize("store", [import_a_long_evening, enter_hands_with_notes])
def test_the_count_is_near_what_the_database_grows_by(bucket, store):
    before = database_bytes()
    store()
    assert 0.6 < bucket.share_spent * ALLOWANCE / (database_bytes() - before) < 2


def test_large_imports_use_it_up_where_as_many_small_evenings_do_not(settings):
    settings.SCOREKEEPER_BYTES_PER_WEEK = 100_000
    assert [start().status_code for _ in range(3)] == [201, 201, 201]
    assert [upload(200).status_code for _ in range(3)] == [303, 429, 429]
    assert start(address="127.0.0.2").status_code == 201


def test_past_it_nothing_starts_and_play_goes_on(bucket, client):
    session, cup = new_session(), Cup(4, tables=1).next_round()
    bucket.spend(ALLOWANCE * 1.1, on_credit=True)
    before = everything_stored()
    answers = [start(), client.post("/sample/"), client.post(f"{url_of(session)}again/"), upload(1)]
    assert [answer.status_code for answer in answers] == [429] * len(answers)
    assert answers[0].json()["error"] == "too_much_stored"
    assert answers[0]["Retry-After"] == "3600"
    assert everything_stored() == before
    assert api("session/hands", HAND, session.keeper_link).status_code == 201
    with TestCase.captureOnCommitCallbacks(execute=True):
        for _game in range(2):
            sheet = cup.sheet("k1-1")
            api("session/hands", {"won_by": sheet.players.first().name}, sheet.keeper_link)
    assert cup.called == {1: "k1-2"}


def test_a_tournaments_tables_are_counted(bucket):
    link = Hall(100).tournament.keeper_link
    assert api("tournament/rounds", link=link).status_code == 201
    assert bucket.share_spent * ALLOWANCE > 20 * 1000
    bucket.spend(ALLOWANCE * 2, on_credit=True)
    assert api("tournament/rounds", link=link).status_code == 429


def test_past_twice_as_much_one_can_only_read_and_delete(bucket, client):
    circle = Circle()
    session, club_url = circle.evening(ended=False), circle.url
    enter(session, won("Anna"))  # which the club's next reader adds up
    bucket.spend(ALLOWANCE * 2.1, on_credit=True)
    assert api("session/hands", HAND, session.keeper_link).status_code == 429
    assert {client.get(url).status_code for url in [url_of(session), club_url] * 2} == {200}
    assert (Session.objects.get().row_count, Bookmark.objects.count()) == (1, 0)
    assert client.post(url_of(session, "delete/")).status_code == 303
    trash = [{"link": session.keeper_link, "action": action} for action in ("restore", "purge")]
    assert [client.post("/trash/", form).status_code for form in trash] == [429, 303]
    assert not Session.with_deleted.exists()


def test_the_networks_of_one_ipv6_site_share_it(settings):
    settings.SCOREKEEPER_BYTES_PER_WEEK = 10_000
    addresses = ["2001:db8:1:1::1", "2001:db8:1:2::1", "2001:db8:2:1::1"]
    answers = [upload(50 + n, each).status_code for n, each in enumerate(addresses)]
    assert answers == [303, 429, 303]
