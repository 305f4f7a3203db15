"""The settings that come from environment variables. See docs/reference/settings.md."""

import os
import secrets
import tempfile
from importlib import import_module
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

LOG_BYTES = 4 * 1024 * 1024  # of SQLite's write-ahead log
PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",
    "checkpoint_fullfsync=ON",
    # See checkpoints.py.
    "wal_autocheckpoint=0",
    f"journal_size_limit={LOG_BYTES}",
    # Or what was deleted for good would stay in free pages, and so in every later backup.
    "secure_delete=ON",
)

Words = Annotated[list[str], NoDecode, BeforeValidator(lambda text: text.replace(",", " ").split())]
# A description ends the sentence "… must be", in the error for a wrong value.
Flag = Annotated[bool, Field(description="1 or 0")]
Count = Annotated[int, Field(ge=0, description="a whole number from 0 up")]
Size = Annotated[int, Field(ge=1, description="a whole number from 1 up")]
Networks = Annotated[
    Words,
    AfterValidator(lambda words: [str(ip_network(word, strict=False)) for word in words]),
    Field(description="a list of addresses or networks"),
]


class Environment(BaseSettings):
    model_config = SettingsConfigDict(case_sensitive=True, validate_default=False)

    DATABASE_URL: str = ""
    SCOREKEEPER_DATA_DIR: str = platformdirs.user_data_dir("scorekeeper", appauthor=False)
    SCOREKEEPER_BACKUP_DIR: str = ""
    SCOREKEEPER_DAILY_BACKUPS: Count = 7
    SCOREKEEPER_SECRET_KEY: str = ""
    SCOREKEEPER_HOSTS: Words = []
    SCOREKEEPER_HTTPS: Flag = False
    SCOREKEEPER_PROXIES: Networks = []
    SCOREKEEPER_THREADS: Size = 8
    SCOREKEEPER_CREATIONS_PER_HOUR: Size = 300
    SCOREKEEPER_MEGABYTES_PER_WEEK: Size = 100
    SCOREKEEPER_GUESSES_PER_HOUR: Size = 120
    SCOREKEEPER_WATCHERS: Size = 5000
    SCOREKEEPER_WATCHERS_PER_SESSION: Size = 500

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, str]) -> dict[str, str]:
        return {name: value.strip() for name, value in given.items() if value.strip()}

    @property
    def data_folder(self) -> Path:
        return Path(self.SCOREKEEPER_DATA_DIR).expanduser().absolute()

    @property
    def backup_folder(self) -> Path:
        folder = self.SCOREKEEPER_BACKUP_DIR or self.data_folder / "backups"
        return Path(folder).expanduser().absolute()


def read_environment() -> Environment:
    try:
        return Environment()
    except ValidationError as failure:
        name = str(failure.errors()[0]["loc"][0])
    wanted = Environment.model_fields[name].description
    raise ImproperlyConfigured(f"{name} must be {wanted}, not {os.environ[name]!r}.")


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
                "init_command": "; ".join(f"PRAGMA {each}" for each in PRAGMAS),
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
    try:
        import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            "On this machine, PostgreSQL needs its client library, libpq. Install the client tools."
        ) from None
    config["OPTIONS"] = {
        "connect_timeout": 5,
        **config.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": connections, "timeout": 5, "reconnect_timeout": 3},
    }
    return config
