"""The settings that come from environment variables. See docs/reference/settings.md."""

import os
import secrets
import tempfile
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from pydantic import AfterValidator, BeforeValidator, NonNegativeInt, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

Words = Annotated[list[str], NoDecode, BeforeValidator(lambda text: text.replace(",", " ").split())]


def _networks(words: list[str]) -> list[str]:
    return [str(ip_network(word, strict=False)) for word in words]


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, str_strip_whitespace=True, validate_default=False
    )

    DATABASE_URL: str = ""
    SCOREKEEPER_DATA_DIR: str = platformdirs.user_data_dir("scorekeeper", appauthor=False)
    SCOREKEEPER_DAILY_BACKUPS: NonNegativeInt = 7
    SCOREKEEPER_SECRET_KEY: str = ""
    SCOREKEEPER_HOSTS: Words = []
    SCOREKEEPER_HTTPS: bool = False
    SCOREKEEPER_PROXIES: Annotated[Words, AfterValidator(_networks)] = []
    SCOREKEEPER_THREADS: PositiveInt = 8
    SCOREKEEPER_CREATIONS_PER_HOUR: PositiveInt = 300
    SCOREKEEPER_GUESSES_PER_HOUR: PositiveInt = 120
    SCOREKEEPER_WATCHERS: PositiveInt = 5000
    SCOREKEEPER_WATCHERS_PER_SESSION: PositiveInt = 500

    @property
    def data_folder(self) -> Path:
        return Path(self.SCOREKEEPER_DATA_DIR).expanduser().absolute()


def read_environment() -> Environment:
    try:
        return Environment()
    except ValidationError as failure:
        error = failure.errors()[0]
        raise ImproperlyConfigured(f"{error['loc'][0]} is wrong: {error['msg']}.") from None


def stored_secret(folder: Path) -> str:
    """The installation's secret, generated on first use."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written under another name first, so that no process ever reads half a secret.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        os.replace(draft.name, path)
    return path.read_text().strip()


def database_settings(url: str, *, folder: Path, connections: int) -> dict[str, Any]:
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
    wrong = ImproperlyConfigured(
        "DATABASE_URL must look like postgresql://user:password@host/name."
    )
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
