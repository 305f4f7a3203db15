"""Reads settings from environment variables, and names the one that is wrong."""

import os
import secrets
import tempfile
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value in {"1", "true", "yes", "on"}:
        return True
    if value in {"", "0", "false", "no", "off"}:
        return False
    raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")


def number(name: str, default: int, *, least: int = 1) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(value)


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(word, strict=False)) for word in words(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def data_folder(name: str) -> Path:
    folder = text(name) or platformdirs.user_data_dir("scorekeeper", appauthor=False)
    return Path(folder).expanduser().absolute()


def stored_secret(folder: Path) -> str:
    """The installation's secret, generated on first use."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written aside and renamed, so that no process ever reads half a secret.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        os.replace(draft.name, path)
    return path.read_text().strip()


def database(name: str, *, folder: Path, connections: int) -> dict[str, Any]:
    url = text(name)
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(folder / "scorekeeper.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that turns into a writer fails instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
                ),
            },
        }
    # The value holds a password, so no message repeats it.
    wrong = ImproperlyConfigured(f"{name} must look like postgresql://user:password@host/name.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise wrong from None
    if not config["NAME"]:
        raise wrong
    config["OPTIONS"] = {
        "connect_timeout": 5,
        **config.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": connections, "timeout": 5, "reconnect_timeout": 3},
    }
    return config
