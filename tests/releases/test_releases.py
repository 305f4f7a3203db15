"""What each release stored still opens whole. Never change or remove a release's folder."""

import gzip
import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from scorekeeper.clubs.club_file import club_json, read_club, store_club
from scorekeeper.exchange.session_file import from_document, to_document
from scorekeeper.play import services
from scorekeeper.play.models import Session
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from tests.releases.facts import addresses_in, club_facts, session_facts, shown_by, tournament_facts
from tests.support.postgresql import with_client_tools
from tests.support.server import rows_after
from tests.support.sessions import new_session
from tests.support.settings import ON_POSTGRESQL
from tests.tournaments.support import Hall

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/sqlite.backup.gz"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def recorded(release, database):
    return json.loads(gzip.decompress((release / f"{database}.json.gz").read_bytes()))


def assert_keeps(now, then, place=""):
    """Later releases may add fields, and nothing else."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), place
        for key, value in then.items():
            assert_keeps(now[key], value, f"{place}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, value in enumerate(then):
            assert_keeps(now[index], value, f"{place}/{index}")
    else:
        assert now == then, place


def test_the_first_release_is_still_here():
    assert RELEASES[0].name == "1.0.0"


@pytest.mark.storage
@each_release
def test_its_database_shows_the_same_and_play_goes_on(release, new_server, tmp_path):
    database = "postgresql" if ON_POSTGRESQL else "sqlite"
    backup, then = tmp_path / "backup", recorded(release, database)
    backup.write_bytes(gzip.decompress((release / f"{database}.backup.gz").read_bytes()))
    server = new_server(start=False, PATH=with_client_tools())
    restored = server.run("restore", backup)
    assert restored.returncode == 0, restored.stderr
    assert_keeps(shown_by(server.start()), then)

    with server.client(follow_redirects=True) as client:
        assert [path for path in addresses_in(then) if client.get(path).status_code != 200] == []
        for link in then.get("tournaments", {}):
            bearer = {"Authorization": f"Bearer {link}"}
            seen = client.get("/api/v1/tournament/standings", headers=bearer).json()["version"]
            assert client.post(
                f"/api/v1/tournament/rounds?version={seen}", headers=bearer
            ).is_success
    tonight, facts = list(then["sessions"].items())[-1]
    assert rows_after(server.post_hand(tonight)) == len(facts["payouts"]) + 1


def test_a_sample_and_its_rematch_are_still_known_as_samples_without_their_cookie(client, db):
    client.post("/sample/", headers={"Accept-Language": "it"})
    client.post(f"/s/{Session.objects.get().keeper_link}/again/")
    samples, _other = set(Session.objects.filter(is_sample=True)), new_session()
    Session.objects.update(is_sample=False)
    import_module("scorekeeper.play.migrations.0008_trash_and_withdrawal").mark_samples(apps, None)
    assert (set(Session.objects.filter(is_sample=True)), len(samples)) == (samples, 2)


@each_release
def test_its_session_files_import_whole(release, db):
    sessions = list(recorded(release, "sqlite")["sessions"].values())
    assert json.loads((release / "session.json").read_text()) in [each["file"] for each in sessions]
    for then in sessions:
        session = services.store_session(from_document(then["file"]))
        assert session_facts(session) == {name: then[name] for name in ("totals", "payouts")}
        assert_keeps(to_document(services.read_session(session)), then["file"])


@each_release
def test_its_club_file_imports_whole(release, db):
    (then,) = recorded(release, "sqlite")["clubs"].values()
    club = store_club(read_club(json.loads((release / "club.json").read_text())))
    assert_keeps(club_facts(club) | {"file": json.loads(club_json(club))}, then)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_its_tournament_files_import_whole(release, db):
    tournaments = list(recorded(release, "sqlite")["tournaments"].values())
    assert json.loads((release / "tournament.json").read_text()) == tournaments[0]["file"]
    for then in tournaments:
        tournament = store_tournament(read_tournament(then["file"]))
        now = tournament_facts(tournament) | {"file": json.loads(tournament_json(tournament))}
        assert_keeps(now, {name: then[name] for name in now})
        while not (hall := Hall.of(tournament)).state.has_ended:
            hall.next_round()
        assert hall.state.final
