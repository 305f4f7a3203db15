"""A whole tournament, out and in."""

import json
import re
from decimal import Decimal
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.tournaments.file import read_tournament, store_tournament, tournament_json
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services import entrants, rounds, seats, tables
from tests.support.forms import text_of
from tests.support.scene import everything_stored
from tests.tournaments.support import Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


@pytest.fixture
def eventful():
    """In its second round, with something of everything."""
    settings = {
        "title": "Sagra",
        "fee_cents": 250,
        "place_points": [3, 1.5],
        "place_ties": ["calls"],
    }
    hall = Hall(12, rules={"tie": "draw"}, time_zone="Europe/Rome", **settings)
    hall.do(entrants.set_excused, hall.id("Anna"), True)
    hall.next_round().play_in_order()
    one, two = hall.seating()
    hall.withdraw(two[0])
    hall.call("Stand-in", two[1])
    hall.do(entrants.admit, ["Zeno"])
    hall.do(seats.move, hall.id("Zeno"), 2)
    hall.call("Zeno", two[2])
    hall.do(tables.set_paper_result, hall.table().pk, {hall.id(one[0]): -4, hall.id(one[1]): 0})
    hall.do(entrants.penalise, hall.id(two[1]), Decimal("0.5"), "late")
    hall.do(entrants.set_paid, hall.id("Bruno"), True)
    hall.do(rounds.lengthen, 5)
    hall.next_round().call(two[3], two[4], session=hall.session(2, round=1))
    return hall


def upload(client, content, key="k"):
    file = SimpleUploadedFile("sagra.json", content)
    return client.post("/import/", {"file": file, "key": key, "confirm": "first"})


def copy_of(hall):
    return Hall.of(store_tournament(read_tournament(json.loads(tournament_json(hall.tournament)))))


def test_it_comes_back_whole_at_every_stage(eventful):
    for step in (rounds.lengthen, rounds.close, rounds.advance, rounds.end):
        eventful.do(step, *([1] if step is rounds.lengthen else []))
        copy = copy_of(eventful)
        assert tournament_json(copy.tournament) == tournament_json(eventful.tournament)
        assert (copy.standings, copy.state.phase) == (eventful.standings, eventful.state.phase)


def test_a_copy_is_played_on_with_its_own_cards_and_its_late_hand(client, eventful):
    copy = copy_of(eventful)
    assert client.get(copy.card(2)).url == f"/s/{copy.session(2).scorer_link}/"
    for hall in (eventful, copy):
        (late,) = late_hands([hall.session(2, round=1).pk])
        hall.do(tables.decide_late_hand, hall.session(2, round=1).pk, late.version, True)
        hall.play_in_order()
    assert copy.standings == eventful.standings
    assert copy.next_round().state.final


def test_the_file_holds_no_link_and_a_resent_upload_stores_once(client, eventful):
    content = client.get(eventful.url("export/")).content
    assert not re.search(rb"[0-9a-f]{32}", content)
    assert upload(client, content).url == upload(client, content).url != eventful.url()
    assert Tournament.objects.count() == 2


def _table(file, round=0):
    return file["draws"][round]["tables"][1]


FAULTS = {
    "tournament_format: This version": lambda f: f.update(tournament_format=2),
    "are for games between fixed sides": lambda f: f.update(format="groups"),
    "Two people are called": lambda f: f["entrants"].append({"name": "anna"}),
    "penalties: name: Ugo is not listed": lambda f: f["penalties"][0].update(name="Ugo"),
    "Round 1: Table 2: entrants: Ugo is not listed": lambda f: _table(f)["entrants"].append("Ugo"),
    "Round 1: Table 2: players: Anna is not listed": lambda f: _table(f)["entrants"].append("Anna"),
    "Round 1: Table 2: Hand 2, caller": lambda f: _table(f)["session"]["hands"][1].update(
        caller="X"
    ),
    "Round 1: Table 2: late: Hand 1": lambda f: _table(f)["late"][0].update(points=500),
    "has no money of its own": lambda f: _table(f)["session"].update(stake="1"),
    "cannot take two seats": lambda f: f["draws"][0]["tables"].append(_table(f)),
    "Round 1: closed_at": lambda f: f["draws"][0].pop("closed_at"),
    "Round 2: Table 2: session": lambda f: _table(f, 1).pop("session"),
    "does not have so many rounds": lambda f: f.update(rounds=1, final=0),
    "the final has only one": lambda f: f.update(rounds=1),
    "over 200 late hands": lambda f: _table(f).update(late=[{"passed": True}] * 201),
    "over 12000 hands": lambda f: _table(f)["session"].update(hands=[{"passed": True}] * 12001),
}


def test_a_file_that_does_not_fit_together_says_where_and_stores_nothing(client, eventful):
    content, before = tournament_json(eventful.tournament), everything_stored()
    for cause, spoil in FAULTS.items():
        spoil(file := json.loads(content))
        page = upload(client, json.dumps(file).encode())
        assert (page.status_code, cause in text_of(page)) == (422, True), text_of(page)
    assert everything_stored() == before


def test_the_command_imports_it_and_the_page_previews_it(client, eventful, tmp_path):
    (path := tmp_path / "sagra.json").write_bytes(tournament_json(eventful.tournament))
    call_command("import", path, "--dry-run", stdout=StringIO())
    assert Tournament.objects.count() == 1
    call_command("import", path, stdout=(printed := StringIO()))
    assert "Sagra" in text_of(client.get(printed.getvalue().split()[-1]))
    with pytest.raises(CommandError, match="whole tournament"):
        call_command("score", path)
    with path.open("rb") as file:
        assert "holds a whole tournament" in text_of(client.post("/import/", {"file": file}))
    assert Tournament.objects.count() == 2


def test_the_manuals_example_is_a_tournament_in_play():
    manual = (Path(__file__).parents[2] / "docs/reference/tournaments.md").read_text()
    example = json.loads(re.search(r"```json(.*?)```", manual, re.S)[1])
    hall = Hall.of(store_tournament(read_tournament(example)))
    assert (hall.state.phase, hall.standings[0]) == ("playing", (1, "Anna", 5))
    assert hall.score_of("Bruno") == 3 - 1
