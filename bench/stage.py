"""Fresh servers for the benchmark, with the baseline's routes added."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx

from tests.exchange import oversized
from tests.support.server import Server


class Running:
    def __init__(self, server: Any) -> None:
        self._server = server
        self.port: int = server.port
        self.process_id: int = server.process.pid

    def form_client(self) -> httpx.Client:
        client: httpx.Client = self._server.form_client()
        client.timeout = httpx.Timeout(120)
        return client

    def upload(self, content: bytes) -> int:
        return int(oversized.upload(self._server, content).status_code)

    def import_by_command(self, content: bytes) -> None:
        file = self._server.data_dir / "import.json"
        file.write_bytes(content)
        self._server.run("import", file, "--again").check_returncode()

    def data(self, function: str, *arguments: int | str) -> Any:
        """Call a function of `bench.data` on this server's database, in another process."""
        call = f"data.{function}(*{arguments})"
        code = f"import json\nfrom bench import data\nprint(json.dumps({call}))"
        return json.loads(self._server.python(code, seconds=900))


class Stage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers = count()

    @contextmanager
    def server(self, database_url: str | None = None) -> Iterator[Running]:
        number = next(self._numbers)
        folder = self._folder / str(number)
        if number:
            # Saves compressing the same files again.
            shutil.copytree(self._folder / "0" / "static", folder / "static")
        command = [sys.executable, "-m", "bench.server"]
        with Server(folder, database_url=database_url, command=command) as server:
            yield Running(server)
