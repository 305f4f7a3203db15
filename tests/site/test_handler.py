import asyncio
import threading
from pathlib import Path

import httpx
import pytest

from scorekeeper.live.protocol import RefusedError
from scorekeeper.play.models import SavedPreset
from scorekeeper.site import handler
from tests.site import urls

pytestmark = [pytest.mark.urls("tests.site.urls"), pytest.mark.django_db(transaction=True)]
MEGABYTE = 1024 * 1024


def connect():
    transport = httpx.ASGITransport(handler.Handler())
    return httpx.AsyncClient(transport=transport, base_url="http://localhost")


def refusal_of(request):
    with pytest.raises(RefusedError) as refused:
        asyncio.run(request)
    return refused.value.code


async def chunks(count, size, sent):
    for _ in range(count):
        sent.append(size)
        yield b"x" * size


async def stalled():
    yield b"x" * MEGABYTE
    await asyncio.Event().wait()


@pytest.mark.storage
def test_two_hundred_writers_at_once_take_turns_on_a_few_threads(settings):
    async def write():
        client = connect()
        return await asyncio.gather(*(client.post("/probe/count_and_insert") for _ in range(200)))

    responses = asyncio.run(write())
    assert {response.status_code for response in responses} == {200}
    assert len({response.text for response in responses}) <= settings.SCOREKEEPER_THREADS
    assert sorted(int(preset.name) for preset in SavedPreset.objects.all()) == list(range(200))


def test_a_stalled_upload_holds_no_thread(settings):
    settings.SCOREKEEPER_THREADS = 1

    async def ask_meanwhile():
        client = connect()
        upload = asyncio.create_task(client.post("/probe/import", content=stalled()))
        await asyncio.sleep(0)
        return await client.get("/robots.txt"), upload.done()

    response, upload_done = asyncio.run(ask_meanwhile())
    assert (response.status_code, upload_done) == (200, False)


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(handler, "BODY_SECONDS", 0.01)
    assert refusal_of(connect().post("/probe/import", content=stalled())) == "too_slow"


def test_a_body_declared_too_large_is_not_read():
    sent = []
    request = connect().post(
        "/probe/echo", content=chunks(1, MEGABYTE, sent), headers={"Content-Length": str(MEGABYTE)}
    )
    assert refusal_of(request) == "too_large"
    assert sent == []


@pytest.mark.parametrize(("path", "read"), [("/probe/echo", 1), ("/probe/import", 9)])
def test_a_body_of_unknown_length_is_read_only_up_to_the_limit(path, read):
    sent = []
    assert refusal_of(connect().post(path, content=chunks(20, MEGABYTE, sent))) == "too_large"
    assert len(sent) == read


def test_an_import_may_be_large():
    response = asyncio.run(connect().post("/probe/import", content=chunks(5, MEGABYTE, [])))
    assert response.json()["bytes"] == 5 * MEGABYTE


def test_imports_share_a_memory_budget_that_is_given_back(monkeypatch):
    monkeypatch.setattr(handler, "IMPORT_BYTES_IN_MEMORY", 2 * MEGABYTE)
    client = connect()
    assert refusal_of(client.post("/probe/import", content=b"x" * 3 * MEGABYTE)) == "busy"
    assert asyncio.run(client.post("/probe/import", content=b"x" * MEGABYTE)).status_code == 200


@pytest.mark.parametrize("limit", ["QUEUE_LENGTH", "QUEUE_SECONDS"])
def test_a_request_past_a_limit_of_the_queue_writes_nothing(monkeypatch, limit):
    monkeypatch.setattr(handler, limit, -1)
    assert refusal_of(connect().post("/probe/count_and_insert")) == "busy"
    assert not SavedPreset.objects.exists()


def test_a_request_inherits_no_time_zone_from_the_last_on_its_thread(settings):
    settings.SCOREKEEPER_THREADS = 1
    client = connect()
    assert [asyncio.run(client.get("/probe/zone")).text for _ in range(2)] == ["UTC", "UTC"]


def test_a_streamed_file_arrives_whole():
    assert asyncio.run(connect().get("/probe/download")).content == Path(urls.__file__).read_bytes()


def test_files_have_threads_and_a_queue_of_their_own(settings, monkeypatch):
    settings.SCOREKEEPER_THREADS = 1
    settings.WHITENOISE_USE_FINDERS = True
    client = connect()
    slow, quick = (asyncio.run(client.get(f"/probe/{path}")) for path in ("export/", "thread"))
    assert int(slow.text) != int(quick.text)
    monkeypatch.setattr(handler, "SLOW_QUEUE_LENGTH", 0)
    assert refusal_of(connect().get("/probe/export/")) == "busy"
    assert asyncio.run(connect().get("/probe/thread")).status_code == 200
    assert asyncio.run(connect().get("/static/img/icon-192.png")).status_code == 200


def test_a_header_that_django_cannot_read_is_a_bad_request():
    headers = {"Content-Type": "text/plain; name*=no-such-charset''%41"}
    assert refusal_of(connect().post("/probe/echo", headers=headers)) == "bad_request"


def test_a_header_spelt_with_underscores_does_not_pass_for_another():
    response = asyncio.run(connect().get("/nowhere", headers={"Accept_Language": "it"}))
    assert '<html lang="en">' in response.text


@pytest.mark.parametrize(
    ("method", "path", "headers", "most"),
    [
        ("GET", "/c/one-club/held", {}, 2),
        ("POST", "/c/one-club/held", {}, 2),
        ("GET", "/api/held", {"Authorization": "Bearer one-club"}, 2),
        ("POST", "/c/club-{}/held", {}, 6),
    ],
    ids=["one link's reads", "one link's writes", "one link on the API", "all writes"],
)
def test_slow_requests_leave_threads_for_the_others(monkeypatch, method, path, headers, most):
    monkeypatch.setattr(urls, "HELD", held := [])
    monkeypatch.setattr(urls, "RELEASE", release := threading.Event())

    async def crowd():
        client = connect()
        slow = asyncio.gather(
            *(client.request(method, path.format(n), headers=headers) for n in range(20))
        )
        try:
            async with asyncio.timeout(20):
                while len(held) < most:
                    await asyncio.sleep(0.01)
                other = await client.get("/health")
            at_once = len(held)
        finally:
            release.set()
        return other.status_code, at_once, {answer.status_code for answer in await slow}

    assert asyncio.run(crowd()) == (200, most, {200})
