"""Runs tests of every dependency on the lowest version of it that pyproject.toml allows.

Those versions go into a throwaway folder, which comes before .venv on Python's path.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
ON_SQLITE = [
    "tests/api/test_api.py",
    "tests/clubs/test_board.py",
    "tests/clubs/test_rating.py",
    "tests/exchange/grid/test_workbooks.py",
    "tests/exchange/test_export.py",
    "tests/exchange/test_import.py",
    "tests/play/test_story.py",
    "tests/site/test_environment.py",
    "tests/site/test_serving.py::test_static_files_are_hashed_compressed_and_cached_without_a_warning",
    "tests/site/test_serving.py::test_the_wifi_address_is_offered_first_and_as_a_qr_code",
]
# With real servers, which play hands and stream them.
ON_POSTGRESQL = [
    "tests/live/test_streams.py::test_a_hand_crosses_processes_on_postgresql_also_after_a_restart",
    "tests/releases/test_releases.py::test_its_database_shows_the_same_and_play_goes_on[1.1.0]",
]


def at_its_lowest(dependency: str) -> str:
    """Pinned, so that a bound which cannot be installed fails instead of being raised."""
    requirement = Requirement(dependency)
    bounds = [each.version for each in requirement.specifier if each.operator in {">=", "=="}]
    if len(bounds) != 1:
        sys.exit(f"{dependency} needs one lower bound.")
    requirement.specifier &= f"=={bounds[0]}"
    return str(requirement)


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = [at_its_lowest(dependency) for dependency in project["dependencies"]]
    with tempfile.TemporaryDirectory() as folder:
        install = ["install", "--quiet", "--disable-pip-version-check", "--no-warn-conflicts"]
        run({}, "pip", *install, "--no-compile", "--target", folder, *pins)
        lowest = {
            "PYTHONPATH": folder,
            "PYTHONDONTWRITEBYTECODE": "",
            # A newer version in .venv may declare a plugin that the lowest has not got.
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_PLUGINS": "pytest_django.plugin,xdist.plugin",
        }
        run(lowest, "pytest", "-q", *ON_SQLITE)
        run(lowest | {"SCOREKEEPER_TEST_DATABASE": "postgresql"}, "pytest", "-q", *ON_POSTGRESQL)


def run(variables: dict[str, str], *command: str) -> None:
    done = subprocess.run([sys.executable, "-m", *command], env=os.environ | variables, cwd=ROOT)
    if done.returncode:
        sys.exit("The lowest versions that pyproject.toml allows do not work. Raise the bound.")


if __name__ == "__main__":
    main()
