"""Proves that a wheel, and `pip install git+file://`, each serve the whole app from elsewhere.

The wheel is built from the work tree. Git gives the last commit.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        venv.create(folder / "venv")
        programs = folder / "venv" / "bin"
        install = [sys.executable, *PIP, "--python", str(programs / "python"), "install"]
        subprocess.run([*install, "--no-compile", next(folder.glob("*.whl"))], check=True)
        check(programs, folder / "from-wheel")
        # This removes the wheel's files first, and keeps the dependencies.
        again = ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"]
        subprocess.run([*install, *again], check=True)
        check(programs, folder / "from-git")


def check(programs: Path, home: Path) -> None:
    home.mkdir()
    environment = {"HOME": str(home), "PATH": os.defpath}
    with serving(programs / "scorekeeper", environment) as client:
        homes = {language: page(client, "/", language) for language in ("en", "it", "ro")}
        headings = {tuple(re.findall(r">([^<>]+)<", html)) for html in homes.values()}
        require(len(headings) == 3, "the home page is not in three languages")
        demo = subprocess.run(
            [programs / "scorekeeper", "demo"],
            env=environment,
            cwd=home,
            check=True,
            stdout=subprocess.PIPE,
            text=True,
        )
        sessions = re.findall(r"/s/[\w-]+/?", demo.stdout)
        require(bool(sessions), "the demo printed no link")
        for path in sessions:
            page(client, path, "it")
    require(any(home.rglob("scorekeeper.sqlite3")), "no database in the user's data folder")
    print(f"{home.name}: serves the complete app", flush=True)


@contextmanager
def serving(command: Path, environment: dict[str, str]) -> Iterator[httpx.Client]:
    with subprocess.Popen(
        [command, "serve", "--port", "0"],
        env=environment,
        cwd=environment["HOME"],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            if address is None:
                sys.exit("Install check failed: the server printed no address")
            with httpx.Client(
                base_url=address[0], timeout=60, trust_env=False, follow_redirects=True
            ) as client:
                yield client
        finally:
            server.terminate()


def page(client: httpx.Client, path: str, language: str) -> str:
    """Fetch a page and every static file that it names."""
    html = client.get(path, headers={"Accept-Language": language}).raise_for_status().text
    assets = set(re.findall(r'"(/static/[^"#]+)', html))
    require({".css", ".js"} <= {Path(asset).suffix for asset in assets}, "no styles or scripts")
    for asset in assets:
        client.get(asset).raise_for_status()
    return html


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"Install check failed: {otherwise}")


if __name__ == "__main__":
    main()
