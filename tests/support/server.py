"""`scorekeeper serve` as a real process on loopback."""

import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx

# Browsers treat localhost as secure. Under this name they treat the server as one on a LAN.
INSECURE_HOST = "scorekeeper.test"
COMMAND = [sys.executable, "-m", "scorekeeper.cli"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=20):
    """Return the condition's first true value. The time only bounds a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} was still false after {seconds} s")
        time.sleep(0.05)
    return value


def rows_after(answer):
    """How many rows the sheet has, by the answer to a new hand."""
    copy = answer.json()["copy"]
    return copy["first"] - 1 + len(copy["rows"])


def copy_sqlite(from_dir, to_dir):
    """Copy the database of one data folder to another."""
    to_dir.mkdir(exist_ok=True)
    source, target = (sqlite3.connect(d / "scorekeeper.sqlite3") for d in (from_dir, to_dir))
    with closing(source), closing(target):
        source.backup(target)


class Server:
    """Keyword arguments in capitals are environment variables."""

    def __init__(self, data_dir, *, database_url=None, arguments=(), command=COMMAND, **variables):
        self.data_dir = Path(data_dir)
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.insecure_url = f"http://{INSECURE_HOST}:{self.port}"
        self.process = None
        self._command = command
        self._arguments = arguments
        self._log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")},
            # Or each of some hundred processes would compile the app anew.
            "PYTHONDONTWRITEBYTECODE": "",
            "DATABASE_URL": database_url or "",
            "SCOREKEEPER_DATA_DIR": str(self.data_dir),
            "SCOREKEEPER_HOSTS": INSECURE_HOST,
            **{name: str(value) for name, value in variables.items()},
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def log(self):
        """Everything the server has printed, over all its starts."""
        return self._log.read_text()

    def serving_command(self):
        return [*self._command, "serve", "--port", str(self.port), *self._arguments]

    def start(self, *, wait=True):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self.serving_command(),
                env=self.environment,
                cwd=self.data_dir.parent,
                stdout=log,
                stderr=log,
                # A group of its own, so that killing it reaches its workers too.
                process_group=0,
            )
        return self.wait_until_up() if wait else self

    def wait_until_up(self):
        try:
            wait_until(self._answers, seconds=60)
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        """Stop as a service manager would, and return the exit status."""
        self.process.terminate()
        return self.process.wait(timeout=20)

    def kill(self):
        if self.process and self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def client(self, **options):
        return httpx.Client(
            **{"base_url": self.url, "timeout": 30, "trust_env": False, "verify": False, **options}
        )

    def form_client(self, **headers):
        """A client that passes the CSRF check."""
        token = "t" * 32
        return self.client(headers={"X-CSRFToken": token, **headers}, cookies={"csrftoken": token})

    def run(self, *arguments, stdin=None):
        """Run another `scorekeeper` command on this server's data."""
        return self._run([*self._command, *map(str, arguments)], stdin=stdin)

    def python(self, code, seconds=120):
        """Run Python with Django set up on this server's database, and return what it prints."""
        setup = (
            "import os, django\n"
            "os.environ['DJANGO_SETTINGS_MODULE'] = 'scorekeeper.site.settings'\n"
            "django.setup()\n"
        )
        result = self._run([sys.executable, "-c", setup + code], seconds)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def start_session(self):
        """Store a session of five players, and return its keeper's link and watch link."""
        wanted = {"variant": "chiamata", "players": list("ABCDE")}
        # As a proxy would say, or a server in HTTPS mode would redirect.
        with self.client(headers={"X-Forwarded-Proto": "https"}) as client:
            links = client.post("/api/v1/sessions", json=wanted).raise_for_status().json()
        return links["keeper_link"], links["watch_link"]

    def post_hand(self, link):
        """Send a plain hand the way the entry screen does."""
        hand = {"action": "won", "caller": "p1", "partner": "p2", "key": secrets.token_hex(16)}
        with self.form_client(Accept="application/json") as client:
            return client.post(f"/s/{link}/hands/?has=", data=hand)

    def _run(self, command, seconds=120, stdin=None):
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.data_dir.parent,
            stdin=stdin,
            capture_output=True,
            text=True,
            timeout=seconds,
        )

    def _answers(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server ended with {self.process.returncode}:\n{self.log}")
        with suppress(httpx.TransportError), self.client() as client:
            if (status := client.get("/health").status_code) == 500:
                raise RuntimeError(f"The server is broken:\n{self.log}")
            return status == 200
