import sys
import tomllib
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement

from scorekeeper.site.environment import Environment, read_environment


def test_a_blank_setting_takes_its_default(monkeypatch):
    for name in Environment.model_fields:
        monkeypatch.setenv(name, " ")
    assert dict(read_environment()) == dict(Environment.model_construct())


def test_spaces_and_a_windows_line_ending_are_ignored(monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_HTTPS", " 1\r")
    monkeypatch.setenv("SCOREKEEPER_PROXIES", "10.0.0.1/8, ::1\r")
    settings = read_environment()
    assert settings.SCOREKEEPER_HTTPS is True
    assert settings.SCOREKEEPER_PROXIES == ["10.0.0.0/8", "::1/128"]


def test_a_name_in_lower_case_belongs_to_another_program(monkeypatch):
    monkeypatch.setenv("database_url", "mysql://elsewhere")
    assert read_environment().DATABASE_URL == ""


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("SCOREKEEPER_HTTPS", "2", "1 or 0"),
        ("SCOREKEEPER_THREADS", "0", "a whole number from 1 up"),
        ("SCOREKEEPER_DAILY_BACKUPS", "many", "a whole number from 0 up"),
        ("SCOREKEEPER_PROXIES", "*", "a list of addresses or networks"),
    ],
)
def test_a_wrong_setting_is_named_with_what_it_must_be(monkeypatch, name, value, wanted):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured) as refusal:
        read_environment()
    assert str(refusal.value) == f"{name} must be {wanted}, not '{value}'."


WITHOUT_LIBPQ = """
import sys
sys.modules["psycopg"] = None
from scorekeeper.cli import main
sys.exit(main())
"""


def test_sqlite_needs_no_library_of_postgresql_and_postgresql_names_it(new_server):
    server = new_server(command=[sys.executable, "-c", WITHOUT_LIBPQ])
    assert server.post_hand(server.start_session()[0]).status_code == 200
    assert server.run("backup").returncode == 0
    server.environment["DATABASE_URL"] = "postgresql://127.0.0.1:1/scorekeeper"
    assert "needs its client library" in server.run("sessions").stderr


@pytest.mark.parametrize(
    ("system", "machine", "release", "extras"),
    [
        ("linux", "x86_64", "6.1.0-18-amd64", {"psycopg", "uvloop"}),
        ("linux", "aarch64", "6.8.0-1009-aws", {"psycopg", "uvloop"}),
        ("darwin", "arm64", "24.1.0", {"psycopg", "uvloop"}),
        ("win32", "AMD64", "11", {"psycopg"}),
        ("win32", "ARM64", "11", set()),
        ("win32", "x86", "10", set()),
        ("linux", "armv7l", "6.6.31+rpt-rpi-v7", set()),
        # A 32-bit system may run on either of these 64-bit kernels.
        ("linux", "aarch64", "6.6.31+rpt-rpi-v8", set()),
        ("linux", "aarch64", "6.1.21-v8+", set()),
    ],
)
def test_optional_compiled_packages_are_asked_for_only_where_they_have_a_build(
    system, machine, release, extras
):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    where = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    wanted = map(Requirement, project["dependencies"])
    assert {each.name for each in wanted if each.marker and each.marker.evaluate(where)} == extras
