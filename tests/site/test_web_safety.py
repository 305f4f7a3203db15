import gzip
import logging

import pytest
from django.test import Client
from django.utils import translation

from scorekeeper.site.errors import PROBLEMS
from scorekeeper.site.logs import RedactingFormatter, redact
from tests.site.urls import GOOD_LINK

pytestmark = pytest.mark.urls("tests.site.urls")
JSON = {"Accept": "application/json"}


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.mark.parametrize("path", [f"/s/probe/{GOOD_LINK}", "/nowhere", "/s/probe/x/crash"])
def test_every_answer_carries_the_privacy_headers(client, path):
    headers = client.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "strict-origin"
    assert "noindex" in headers["X-Robots-Tag"]
    assert headers["Cache-Control"] == "no-store"


def test_a_view_may_choose_its_own_caching(client):
    assert client.get("/probe/cached")["Cache-Control"] == "max-age=60"


def test_pages_are_compressed(client):
    response = client.get(f"/s/probe/{GOOD_LINK}", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.content) == b"a hand " * 100


def test_robots_may_fetch_pages_for_a_preview(client):
    assert client.get("/robots.txt").text == "User-agent: *\nAllow: /\n"


@pytest.mark.parametrize(("ending", "status"), [("7", 404), ("crash", 500), ("%00", 404)])
def test_an_error_page_does_not_repeat_the_link(client, ending, status):
    response = client.get(f"/s/probe/{GOOD_LINK}/{ending}")
    assert response.status_code == status
    assert "<h1>" in response.text
    assert GOOD_LINK not in response.text


def test_a_refusal_is_json_for_the_api_and_for_scripts(client):
    expected = {"error": "not_found", "message": PROBLEMS["not_found"].message}
    assert client.get("/api/nowhere").json() == expected
    assert client.get("/nowhere", headers=JSON).json() == expected


def test_a_refusal_speaks_the_language_of_the_browser(client):
    response = client.get("/nowhere", headers={"Accept-Language": "ro"})
    assert '<html lang="ro">' in response.text
    with translation.override("ro"):
        assert translation.gettext(PROBLEMS["not_found"].title) in response.text


def test_a_script_that_fails_the_csrf_check_gets_a_cookie_that_passes_it():
    client = Client(enforce_csrf_checks=True)
    refused = client.post("/probe/create", headers=JSON)
    assert (refused.status_code, refused.json()["error"]) == (403, "csrf")
    cookie = refused.cookies["csrftoken"]
    assert not cookie["httponly"]
    assert client.post("/probe/create", headers={"X-CSRFToken": cookie.value}).status_code == 200


def test_an_unknown_host_name_is_told_which_setting_to_change(client):
    response = client.get("/robots.txt", headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert "SCOREKEEPER_HOSTS" in response.text


@pytest.mark.parametrize(("fields", "status"), [(500, 200), (2001, 413)])
def test_a_form_may_have_many_fields_but_not_endless_ones(client, fields, status):
    form = {f"field{number}": "x" for number in range(fields)}
    assert client.post("/probe/echo", form).status_code == status


def test_the_language_switch_remembers_and_stays_on_the_site(client):
    response = client.post("/language/", {"language": "it", "next": "/robots.txt"})
    assert response["Location"] == "/robots.txt"
    assert '<html lang="it">' in client.get("/nowhere").text
    away = client.post("/language/", {"language": "it", "next": "https://elsewhere.test/"})
    assert away["Location"] == "/"


def test_a_full_disk_is_a_503_that_says_so(client):
    response = client.get("/probe/fill_the_disk", headers=JSON)
    assert (response.status_code, response.json()["error"]) == (503, "disk_full")
    assert response["Retry-After"] == "5"


@pytest.mark.storage
@pytest.mark.django_db
def test_a_faulty_query_is_not_blamed_on_the_storage(client):
    assert client.get("/probe/bad_query").status_code == 500


def test_a_logged_crash_shows_the_code_but_not_the_link(client, caplog):
    client.get(f"/s/probe/{GOOD_LINK}/crash")
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    logged = RedactingFormatter().format(record)
    assert "raise KeyError(link)" in logged
    assert "KeyError: '[link]'" in logged
    assert GOOD_LINK not in logged


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("Forbidden: /c/3f9c2b7a/tab", "Forbidden: /c/[link]/tab"),
        (f"Key (watch_link)=({GOOD_LINK}) exists", "Key (watch_link)=([link]) exists"),
        (f"/open/?to=%2Fs%2F{GOOD_LINK}", "/open/[link]"),
        ("IntegrityError: one_change_per_version", "IntegrityError: one_change_per_version"),
        ("TemplateSyntaxError", "TemplateSyntaxError"),
    ],
)
def test_redaction_blanks_links_and_keeps_names(line, logged):
    assert redact(line) == logged
