"""The files for Docker and systemd, neither of which runs here, agree with each other."""

import re
from pathlib import Path

import yaml

from scorekeeper.site.environment import Environment
from scorekeeper.site.management.commands import serve

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
APP, CADDY = COMPOSE["services"]["app"], COMPOSE["services"]["caddy"]


def in_dockerfile(pattern):
    return re.search(pattern, (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]


def test_caddy_is_sent_to_the_port_on_which_the_image_serves():
    command, *arguments = yaml.safe_load(in_dockerfile("^CMD (.*)"))
    options = serve.Command().create_parser("scorekeeper", command).parse_args(arguments)
    assert options.host == "0.0.0.0"
    assert CADDY["environment"]["SCOREKEEPER_UPSTREAM"] == f"app:{options.port}"


def test_only_caddy_can_reach_the_app_which_trusts_private_addresses():
    assert "ports" not in APP


def test_the_data_folder_that_the_image_prepares_is_a_named_volume():
    folder = in_dockerfile(r"--owner scorekeeper --mode 700 (\S+)")
    assert APP["environment"]["SCOREKEEPER_DATA_DIR"] == folder
    assert APP["volumes"][0] == f"data:{folder}"
    assert "data" in COMPOSE["volumes"]


def test_the_backups_are_in_a_folder_of_the_host_that_the_apps_user_is_given_first():
    folder, (_data, mount) = APP["environment"]["SCOREKEEPER_BACKUP_DIR"], APP["volumes"]
    assert mount == f"${{SCOREKEEPER_BACKUP_DIR:-./scorekeeper-backups}}:{folder}:z"
    (name,) = APP["depends_on"]
    preparing = COMPOSE["services"][name]
    assert preparing["volumes"] == [mount]
    user = in_dockerfile(r"--uid (\d+)")
    assert preparing["entrypoint"][-1].endswith(f"chown {user} {folder} {folder}/daily")


def test_a_build_fetches_the_newest_base_image():
    assert APP["build"]["pull"] is True


def test_each_service_gets_the_variables_that_it_reads():
    caddyfile = (ROOT / CADDY["volumes"][0].partition(":")[0]).read_text()
    assert set(re.findall(r"\{\$(\w+)", caddyfile)) == set(CADDY["environment"])
    assert set(APP["environment"]) <= set(Environment.model_fields)


def test_the_unit_has_a_home_that_it_can_read():
    unit = (ROOT / "deploy/scorekeeper.service").read_text()
    state = re.search(r"^StateDirectory=(.+)", unit, re.MULTILINE)[1]
    assert f"Environment=HOME=/var/lib/{state}" in unit.splitlines()
