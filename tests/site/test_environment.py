import pytest
from django.core.exceptions import ImproperlyConfigured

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
