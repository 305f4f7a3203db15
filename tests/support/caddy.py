"""A real Caddy on loopback, running deploy/Caddyfile in front of a server."""

import os
import shutil
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.server import free_port, wait_until

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
# Where `tests.support.install` unpacks Debian's package.
UNPACKED = Path(sys.prefix) / "caddy"


def find_caddy():
    return shutil.which("caddy") or shutil.which("caddy", path=UNPACKED / "usr/bin")


class Caddy:
    """Its certificate comes from an authority of its own, which only `client()` trusts."""

    def __init__(self, folder, server):
        folder.mkdir()
        self.folder = folder
        self.port, self.http_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self._authority = folder / "caddy/pki/authorities/local/root.crt"
        options = [
            "default_bind 127.0.0.1",
            f"http_port {self.http_port}",
            f"https_port {self.port}",
            "local_certs",
            "skip_install_trust",
            "ocsp_stapling off",
        ]
        self.environment = {
            **dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder)),
            "PATH": os.defpath,
            "CADDY_OPTIONS": "\n".join(options),
            "SCOREKEEPER_DOMAIN": "localhost",
            "SCOREKEEPER_UPSTREAM": f"127.0.0.1:{server.port}",
        }

    def __enter__(self):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [find_caddy(), "run", "--config", CADDYFILE],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._answers)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def client(self, **options):
        trust = ssl.create_default_context(cafile=self._authority)
        return httpx.Client(base_url=self.url, verify=trust, timeout=15, trust_env=False, **options)

    def _answers(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"Caddy ended with {self.process.returncode}:\n{self.log}")
        with suppress(OSError, httpx.TransportError), self.client() as client:
            return client.get("/health").status_code == 200
