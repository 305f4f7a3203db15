"""A real PostgreSQL server on loopback, thrown away afterwards."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.support.server import free_port

USUAL_PLACES = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
]


def find_binaries():
    """The folder that holds initdb and pg_ctl, or None."""
    folders = []
    if initdb := shutil.which("initdb"):
        folders.append(Path(initdb).resolve().parent)
    if shutil.which("pg_config"):
        answer = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True)
        folders.append(Path(answer.stdout.strip()))
    for pattern in USUAL_PLACES:
        folders += sorted(Path("/").glob(pattern), reverse=True)
    return next((f for f in folders if (f / "initdb").exists() and (f / "postgres").exists()), None)


def with_client_tools():
    """A PATH on which `scorekeeper backup` finds the pg_dump that matches the server."""
    return f"{find_binaries()}{os.pathsep}{os.environ['PATH']}"


class PostgreSQL:
    def __init__(self, *, durable=True):
        self.binaries = find_binaries()
        if self.binaries is None:
            raise RuntimeError("These tests need PostgreSQL's server. Run `make postgresql`.")
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="scorekeeper-postgresql-"))
        self._durable = durable
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    def __enter__(self):
        self._run(
            "initdb", "--username=postgres", "--auth=trust", "-EUTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *error):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories=''"
        if not self._durable:
            options += " -c fsync=off"
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}", "-o", options)

    def stop(self, mode="fast"):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def restart(self):
        self.stop()
        self.start()

    def url(self, name="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self, like=None):
        """The DATABASE_URL of an empty database, or of a copy of the one at the URL `like`."""
        template = like.rpartition("/")[2] if like else "template1"
        name = f"scorekeeper_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        result = subprocess.run(
            [self.binaries / program, "--pgdata", self.folder / "data", *arguments],
            cwd=self.folder,
            user=self._user,
            capture_output=True,
            text=True,
        )
        if result.returncode:
            raise RuntimeError(f"{program} failed: {result.stdout}{result.stderr}")
