"""What each release stored still opens whole. Never change or remove a release's folder."""

import gzip
import json
import re
from importlib import import_module
from itertools import chain
from pathlib import Path

import pytest
from django.apps import apps

from scorekeeper.clubs.club_file import club_json, read_club, store_club
from scorekeeper.exchange.session_file import from_document, to_document
from scorekeeper.play import services
from scorekeeper.play.models import Session
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from tests.releases.facts import addresses_in, club_facts, session_facts, shown_by, tournament_facts
from tests.support.play import expect_saved, has_sent_all, totals
from tests.support.postgresql import with_client_tools
from tests.support.server import rows_after, wait_until
from tests.support.sessions import new_session
from tests.support.settings import ON_POSTGRESQL
from tests.tournaments.support import Cup

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/sqlite.backup.gz"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
NEXT_HAND = """
import json
from scorekeeper.play.models import Session
tonight = Session.objects.get(keeper_link="%s")
print(json.dumps([tonight.storage_name, tonight.seats, tonight.dealer, tonight.version]))
"""
HOSTED = """
from scorekeeper.play.models import Session
print(*Session.objects.exclude(host="").values_list("keeper_link", flat=True))
"""


def recorded(release, database):
    return json.loads(gzip.decompress((release / f"{database}.json.gz").read_bytes()))


def restored(release, new_server, folder):
    """A server, not started, with the release's database. Also what that release showed of it."""
    database = "postgresql" if ON_POSTGRESQL else "sqlite"
    backup = folder / "backup"
    backup.write_bytes(gzip.decompress((release / f"{database}.backup.gz").read_bytes()))
    server = new_server(start=False, PATH=with_client_tools())
    result = server.run("restore", backup)
    assert result.returncode == 0, result.stderr
    return server, recorded(release, database)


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
    server, then = restored(release, new_server, tmp_path)
    assert_keeps(shown_by(server.start()), then)

    with server.client(follow_redirects=True) as client:
        assert [path for path in addresses_in(then) if client.get(path).status_code != 200] == []
        for link, club in then["clubs"].items():
            members = re.findall(rf"/c/{link}/players/\d+/", client.get(f"/c/{link}/players/").text)
            assert client.get(members[0]).status_code == 200, club["file"]["name"]
        for link, tournament in then.get("tournaments", {}).items():
            if "matches" in tournament:
                continue  # its knockout cannot advance. Its file is played on, below.
            bearer = {"Authorization": f"Bearer {link}"}
            seen = client.get("/api/v1/tournament/standings", headers=bearer).json()["version"]
            assert client.post(
                f"/api/v1/tournament/rounds?version={seen}", headers=bearer
            ).is_success
    tonight, facts = list(then["sessions"].items())[-1]
    assert rows_after(server.post_hand(tonight)) == len(facts["payouts"]) + 1


@pytest.mark.storage
@each_release
def test_a_phone_of_1_1_0_finds_its_links_and_sends_its_waiting_hand_from_the_home_page(
    release, new_server, tmp_path, phone
):
    server, then = restored(release, new_server, tmp_path)
    server.start()
    *older, (tonight, facts) = then["sessions"].items()
    name, seats, dealer, version = json.loads(server.python(NEXT_HAND % tonight))
    # Each kind of link had one cookie, with the 40 latest.
    held = {"sessions": [tonight, *(link for link, _ in older)][:40], "clubs": [*then["clubs"]]}
    held["tournaments"] = [*then.get("tournaments", {})]
    cookies = {kind: ".".join(links) for kind, links in held.items() if links}
    cookies |= {"me": f"{name}:p1", "my_name": "Bruno"}
    phone.context.add_cookies(
        [{"name": n, "value": v, "url": server.url} for n, v in cookies.items()]
    )
    left = json.loads((release.with_name("1.1.0") / "phone.json").read_text())
    key, hand = next((k, json.loads(text)) for k, text in left.items() if k.startswith("outbox:"))
    hand |= {"seen": version, "table": {"seats": ",".join(seats), "due": dealer, "rule_set": 0}}
    phone.goto(f"{server.url}/robots.txt")
    stored = [key.replace("SESSION", name), json.dumps(hand)]
    phone.evaluate("stored => localStorage.setItem(...stored)", stored)

    phone.goto(server.url)
    wait_until(lambda: has_sent_all(phone))
    phone.goto(f"{server.url}/s/{tonight}/")
    expect_saved(phone, len(facts["payouts"]) + 1)
    won = {"Anna": -1, "Bruno": 2, "Carla": -1, "Dario": 1, "Elena": -1}
    assert totals(phone) == {each: facts["totals"][each] + won[each] for each in won}
    assert phone.evaluate("document.body.dataset.me") == "p1"
    assert not held.keys() & {cookie["name"] for cookie in phone.context.cookies()}
    listed = "".join(phone.request.get(f"{server.url}/list/?page={n}").text() for n in (1, 2))
    hosted = server.python(HOSTED).split()  # their tournament is listed in their place
    assert [link for link in chain(*held.values()) if link not in listed + str(hosted)] == []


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
def test_its_club_files_import_whole(release, db):
    clubs = list(recorded(release, "sqlite")["clubs"].values())
    assert json.loads((release / "club.json").read_text()) in [each["file"] for each in clubs]
    for then in clubs:
        club = store_club(read_club(then["file"]))
        file = json.loads(club_json(club, with_payment_details=True))
        assert_keeps(club_facts(club) | {"file": file}, then)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_its_tournament_files_import_whole(release, db):
    tournaments = list(recorded(release, "sqlite")["tournaments"].values())
    assert json.loads((release / "tournament.json").read_text()) == tournaments[0]["file"]
    for then in tournaments:
        tournament = store_tournament(read_tournament(then["file"]))
        now = tournament_facts(tournament) | {"file": json.loads(tournament_json(tournament))}
        assert_keeps(now, {name: then[name] for name in now})
        hall = Cup.of(tournament)
        if tournament.has_sides:
            assert not hall.play_stage().state.undecided
        else:
            while not hall.state.has_ended:
                hall.next_round()
            assert hall.state.final
