import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper.site.environment import Environment
from tests.support.server import Server, free_port

pytestmark = pytest.mark.slow

ROOT = Path(scorekeeper.__file__).parent.parent


@pytest.fixture
def fresh(tmp_path):
    return Server(tmp_path / "data")


def test_help_lists_only_our_commands_and_leaves_no_data_folder(fresh):
    listed = re.findall(r"^  (\w+) ", fresh.run("--help").stdout, re.MULTILINE)
    assert {"backup", "demo", "restore", "score", "serve"} <= set(listed)
    assert not {"migrate", "runserver", "shell"} & set(listed)
    assert "--settings" not in fresh.run("demo", "--help").stdout
    assert not fresh.data_dir.exists()


def test_scoring_a_file_leaves_no_data_folder(fresh, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Anna,Bruno,Carla,Dario,Elena\n2,1,-1,-1,-1\n")
    result = fresh.run("score", sheet)
    assert result.returncode == 0, result.stderr
    assert not fresh.data_dir.exists()


@pytest.mark.parametrize("command", ["score", "import"])
def test_a_terminal_without_accents_gets_question_marks(tmp_path, command):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Anna,Ștefan,Carla,Dario,Elena\n2,1,-1,-1,-1\n", "utf-8")
    result = Server(tmp_path / "data", PYTHONIOENCODING="ascii").run(command, sheet)
    assert (result.returncode, "?tefan" in result.stdout) == (0, True), result.stderr


def test_a_command_that_needs_the_database_gets_one(fresh):
    assert fresh.run("demo").returncode == 0
    assert (fresh.data_dir / "scorekeeper.sqlite3").exists()
    assert fresh.data_dir.stat().st_mode & 0o077 == 0


def test_the_version_is_printed(fresh):
    assert fresh.run("--version").stdout == f"scorekeeper {scorekeeper.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["shell"], {}, "no command 'shell'"),
        (["serve", "--port", "many"], {}, "--port"),
        (["serve", "--port", "70000"], {}, "between 0 and 65535"),
        (["serve", "--workers", "2"], {}, "needs PostgreSQL"),
        (["serve"], {"SCOREKEEPER_HTTPS": "1"}, "needs SCOREKEEPER_PROXIES"),
        (["serve"], {"SCOREKEEPER_HTTPS": "maybe"}, "SCOREKEEPER_HTTPS must be 1 or 0"),
        (["serve"], {"DATABASE_URL": "mysql://me:hush@localhost/x"}, "DATABASE_URL must"),
        (["serve", "--port", "0"], {"SCOREKEEPER_DATA_DIR": os.devnull}, os.devnull),
        (["backup"], {}, "nothing to back up"),
        (["restore", "missing"], {}, "no file missing"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(tmp_path, arguments, variables, cause):
    result = Server(tmp_path / "data", **variables).run(*arguments)
    assert result.returncode in {1, 2}
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert "hush" not in result.stderr


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    url = f"postgresql://me:hush@127.0.0.1:{free_port()}/scores"
    result = Server(tmp_path / "data", database_url=url).run("serve", "--port", "0")
    assert result.returncode == 1
    assert "Cannot use the database" in result.stderr
    assert "refused" in result.stderr
    assert "hush" not in result.stderr


def test_djangos_deployment_check_is_clean_in_https_mode(tmp_path):
    result = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level=WARNING"],
        env=Server(tmp_path / "data", SCOREKEEPER_HTTPS=1).environment,
        capture_output=True,
        text=True,
    )
    # Those two ask for HSTS with subdomains and preload.
    assert "no issues (2 silenced)" in result.stdout, result.stderr


def test_the_manual_lists_each_environment_variable_once():
    manual = (ROOT / "docs/reference/settings.md").read_text().partition("\n## ")[0]
    read = Environment.model_fields
    assert sorted(re.findall(r"^\| `([A-Z_]+)`", manual, re.MULTILINE)) == sorted(read)
