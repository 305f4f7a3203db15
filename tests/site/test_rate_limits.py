from types import SimpleNamespace

import pytest
from django.core.cache import caches

from scorekeeper.site import rate_limits
from scorekeeper.site.rate_limits import client_of
from tests.site.urls import GOOD_LINK

pytestmark = pytest.mark.urls("tests.site.urls")


@pytest.fixture(autouse=True)
def three_an_hour(settings):
    settings.SCOREKEEPER_CREATIONS_PER_HOUR = settings.SCOREKEEPER_GUESSES_PER_HOUR = 3
    caches["rate_limits"].clear()


def test_creating_is_limited_for_each_address(client):
    assert [client.post("/probe/create").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert client.post("/probe/create", REMOTE_ADDR="127.0.0.2").status_code == 200


@pytest.mark.django_db
def test_the_api_shares_the_allowance_for_creating(client):
    for _ in range(3):
        client.post("/probe/create")
    response = client.post("/api/v1/sessions", {}, content_type="application/json")
    assert (response.status_code, response.json()["error"]) == (429, "too_many_creations")


def test_opening_the_form_and_scoring_are_never_counted(client):
    for _ in range(10):
        assert client.get("/probe/create").status_code == 200
        assert client.post(f"/s/probe/{GOOD_LINK}").status_code == 200


def test_a_good_link_works_after_a_neighbour_has_guessed_too_often(client):
    assert [client.get(f"/s/probe/{n}").status_code for n in range(4)] == [404, 404, 404, 429]
    assert client.get(f"/s/probe/{GOOD_LINK}").status_code == 200
    assert client.get(f"/s/probe/{GOOD_LINK}/7").status_code == 404


def test_a_missing_page_without_a_link_is_no_guess(client):
    assert {client.get("/nowhere").status_code for _ in range(10)} == {404}


def test_the_allowance_comes_back_evenly_and_refusals_do_not_use_it(rf, monkeypatch):
    times = iter([0, 0, 0, 0, 1199, 1201, 1202])
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: next(times)))
    answers = [rate_limits.spend(rate_limits.GUESSES, rf.get("/")) for _ in range(7)]
    assert answers == [True, True, True, False, False, True, False]


def test_an_ipv6_network_is_one_client():
    assert client_of("2001:db8:0:1::1") == client_of("2001:db8:0:1:ffff::2")
    assert client_of("2001:db8:0:1::1") != client_of("2001:db8:0:2::1")
    assert client_of("::ffff:192.0.2.1") == "192.0.2.1"
    assert client_of("::1") == "::/64"
