"""Everything is lost, and an empty installation recovers by the commands in docs/hosting.md."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.releases.facts import addresses_in, shown_by
from tests.support.postgresql import with_client_tools
from tests.support.server import rows_after, wait_until

pytestmark = pytest.mark.storage

GUIDE = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
# The script `scorekeeper` is beside this Python.
PATH = f"{sysconfig.get_path('scripts')}{os.pathsep}{with_client_tools()}"


def follow(heading, server, folder):
    """Runs the first block of commands under this heading of the guide."""
    commands = re.search(r"```sh\n(.+?)```", GUIDE.partition(f"# {heading}\n")[2], re.DOTALL)[1]
    done = subprocess.run(
        ["sh", "-ec", commands], env=server.environment, cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def play(server):
    """Returns the facts, the keeper's link of an evening in play, and the cookies of its phone."""
    server.python("from tests.releases.contents import fill; fill()")
    link, _ = server.start_session()
    server.post_hand(link)
    with server.client() as phone:
        for _visit in range(2):
            phone.get(f"/s/{link}/")
        return shown_by(server), link, phone.cookies


def assert_recovered(server, facts, link, cookies):
    assert shown_by(server) == facts
    with server.client(follow_redirects=True) as client:
        assert [path for path in addresses_in(facts) if client.get(path).status_code != 200] == []
    with server.client(cookies=cookies) as phone:
        assert f"/s/{link}/" in phone.get("/").text
    assert rows_after(server.post_hand(link)) == 2


def test_a_copy_taken_while_serving_brings_it_all_to_a_new_machine(new_server, tmp_path):
    server = new_server(PATH=PATH)
    played = play(server)
    follow("Keep a copy elsewhere", server, tmp_path)
    server.kill()
    shutil.rmtree(server.data_dir)

    # With an empty database, which is started once before anybody thinks of the backup.
    new = new_server(PATH=PATH)
    new.stop()
    follow("Recover", new, tmp_path)
    assert_recovered(new.start(), *played)
    # The empty database's copies no longer pass for the newest.
    (today,) = wait_until(lambda: list(new.data_dir.glob("backups/daily/daily-*")))
    new.kill()
    new.run("restore", today)
    assert played[1] in new.python("from tests.releases.facts import print_facts; print_facts()")


def test_a_server_that_lost_its_data_names_the_backup_that_has_the_last_hand(new_server, tmp_path):
    options = {"PATH": PATH, "SCOREKEEPER_BACKUP_DIR": tmp_path / "other-disk"}
    server = new_server(**options)
    played = play(server)
    server.stop()
    shutil.rmtree(server.data_dir)
    backups = {path: path.read_bytes() for path in tmp_path.glob("other-disk/daily/*")}

    new = new_server(start=False, **options)
    refused = new.run("serve", "--port", "0")
    assert refused.returncode == 1
    assert {path: path.read_bytes() for path in tmp_path.glob("other-disk/daily/*")} == backups
    shutil.copy(re.search("The newest is (.+)", refused.stderr)[1], tmp_path / "scorekeeper.backup")
    follow("Recover", new, tmp_path)
    assert_recovered(new.start(), *played)


def test_a_backup_disk_that_is_not_mounted_keeps_an_empty_server_from_starting(
    new_server, tmp_path
):
    server = new_server(start=False, SCOREKEEPER_BACKUP_DIR=tmp_path / "disk" / "backups")
    assert "Is its disk mounted?" in server.run("serve", "--port", "0").stderr
