import io
import re
import resource
import socket
import sys
from types import SimpleNamespace

import pytest
import segno
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command

from scorekeeper.site import network, static_files
from scorekeeper.site.management.commands import serve
from tests.support.postgresql import PostgreSQL
from tests.support.server import rows_after, wait_until


def test_the_server_prints_its_address_and_keeps_a_private_secret(site):
    assert f"Scorekeeper is at {site.url}/" in site.log
    secret = site.data_dir / "secret-key"
    assert secret.stat().st_mode & 0o077 == 0
    in_use = site.python("from django.conf import settings; print(settings.SECRET_KEY)")
    assert in_use == secret.read_text()


def test_sqlite_syncs_every_commit_to_a_write_ahead_log(site):
    printed = site.python(
        "from django.db import connection as c\n"
        "for p in 'journal_mode', 'synchronous':\n"
        "    print(*c.cursor().execute(f'PRAGMA {p}').fetchone())\n"
        "print(c.transaction_mode)"
    )
    assert printed.split() == ["wal", "2", "IMMEDIATE"]


def test_a_busy_port_is_said_plainly(site):
    result = site.run("serve", "--port", site.port)
    assert (
        result.stderr == f"scorekeeper: Port {site.port} is in use. Choose another with --port.\n"
    )


def test_static_files_are_hashed_compressed_and_cached_without_a_warning(site):
    with site.client(headers={"Accept-Encoding": "br"}) as client:
        (url,) = re.findall(r"/static/site/error\.[0-9a-f]{12}\.css", client.get("/nowhere").text)
        response = client.get(url)
        assert response.headers["Content-Encoding"] == "br"
        assert "immutable" in response.headers["Cache-Control"]
        assert "color-scheme" in response.text
        again = client.get(url, headers={"If-None-Match": response.headers["ETag"]})
        assert again.status_code == 304
        assert client.get("/static/missing.css").status_code == 404
    assert "iterator" not in site.log


def test_collecting_follows_module_imports_and_is_skipped_while_nothing_changes(settings, tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "source/main.js").write_text('import { deal } from "./deck.js";')
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.site.static_files.Storage"}}

    def collect(deck):
        (tmp_path / "source/deck.js").write_text(deck)
        static_files.collect()
        return tmp_path / "collected" / staticfiles_storage.stored_name("main.js")

    first = collect("export const deal = 1;")
    assert re.search(r"deck\.[0-9a-f]{12}\.js", first.read_text())
    written = first.stat().st_mtime_ns
    assert collect("export const deal = 1;").stat().st_mtime_ns == written
    assert collect("export const deal = 2;") != first
    assert not first.exists()


def test_djangos_own_command_collects_the_static_files(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    settings.STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.site.static_files.Storage"}}
    call_command("collectstatic", interactive=False, verbosity=0)
    assert (tmp_path / staticfiles_storage.stored_name("django_htmx/htmx-2.min.js")).exists()


def test_an_oversized_body_gets_a_page_in_the_browsers_language(site):
    with site.client(headers={"Accept-Language": "it"}) as client:
        response = client.post("/language/", content=b"x" * 1_000_000)
    assert response.status_code == 413
    assert '<html lang="it">' in response.text
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_refusal_in_front_of_django_follows_the_chosen_language(site):
    with site.client(
        headers={"Accept-Language": "it", "Cookie": "a; django_language=ro"}
    ) as client:
        assert '<html lang="ro">' in client.get("/events/wrong/").text


def test_headers_that_never_end_are_cut_off(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(serve.HEADER_BYTES + 1, b"x"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_a_refused_form_leaves_no_link_in_the_log(site):
    link, _ = site.start_session()
    with site.client() as client:
        assert client.post(f"/s/{link}/").status_code == 403
    assert "/s/[link]/" in site.log
    assert link not in site.log


@pytest.fixture
def adapters(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "eth1": ("fe80::1", 0, 2),
        "wlan0": "192.168.1.20",
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)


def test_the_wifi_address_is_offered_first_and_as_a_qr_code(adapters):
    printed, code = io.StringIO(), io.StringIO()
    serve.Command(stdout=printed)._announce("0.0.0.0", 8000, lan=True)
    segno.make_qr("http://192.168.1.20:8000/").terminal(code, compact=True, border=2)
    assert "open http://192.168.1.20:8000/ or http://172.17.0.1:8000/\n" in printed.getvalue()
    assert code.getvalue() in printed.getvalue()


def test_lan_addresses_are_allowed_as_host_names_only_when_listening_there(adapters):
    assert "192.168.1.20" in network.names_for("0.0.0.0")
    assert network.names_for("::1") == ["[::1]"]


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.1", 200), ("127.0.0.2", 301)])
def test_only_a_configured_proxy_can_vouch_for_https(new_server, proxies, status):
    server = new_server(SCOREKEEPER_HTTPS=1, SCOREKEEPER_PROXIES=proxies)
    with server.client(headers={"X-Forwarded-Proto": "https"}) as client:
        response = client.get("/robots.txt")
    assert response.status_code == status
    hsts = "max-age=31536000" if status == 200 else None
    assert response.headers.get("Strict-Transport-Security") == hsts


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.1", 404), ("", 429)])
def test_only_a_configured_proxy_can_name_the_client(new_server, proxies, status):
    server = new_server(SCOREKEEPER_GUESSES_PER_HOUR=1, SCOREKEEPER_PROXIES=proxies)
    with server.client() as client:
        client.get("/s/wrong/", headers={"X-Forwarded-For": "127.0.0.5"})
        second = client.get("/events/wrong/", headers={"X-Forwarded-For": "127.0.0.6"})
    assert second.status_code == status


@pytest.mark.storage
def test_processes_that_start_together_take_turns_to_migrate(new_server, tmp_path):
    first = new_server(tmp_path / "shared", start=False)
    servers = [first] + [
        new_server(first.data_dir, database_url=first.database_url, start=False) for _ in range(2)
    ]
    for server in servers:
        server.start(wait=False)
    for server in servers:
        server.wait_until_up()
        assert "Traceback" not in server.log


def test_a_lost_database_gives_503_until_it_is_back(new_server):
    with PostgreSQL() as database:
        server = new_server(database_url=database.new_database())
        with server.client() as client:
            database.stop()
            response = client.get("/health")
            assert (response.status_code, response.json()["error"]) == (503, "database_unavailable")
            database.start()
            wait_until(lambda: client.get("/health").status_code == 200)


@pytest.mark.skipif(sys.platform != "linux", reason="changes a limit of another process")
def test_a_disk_that_takes_no_more_gives_503_until_there_is_room(server):
    link, _ = server.start_session()
    assert rows_after(server.post_hand(link)) == 1

    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    size = (server.data_dir / "scorekeeper.sqlite3-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, most))
    refused = server.post_hand(link)
    assert (refused.status_code, refused.json()["error"]) == (503, "disk_full")

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert rows_after(server.post_hand(link)) == 2
