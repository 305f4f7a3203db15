import json
import re
from copy import deepcopy
from dataclasses import replace
from datetime import date
from decimal import Decimal
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from scorekeeper.clubs import limits, services
from scorekeeper.clubs.club_file import (
    club_json,
    import_from_command,
    read_club,
    store_club,
    storing,
)
from scorekeeper.clubs.models import ORDER_PLAYED, Club, Status
from scorekeeper.clubs.results.leaderboards import Order
from scorekeeper.common.errors import Refused
from scorekeeper.exchange.importing import AlreadyImported
from scorekeeper.exchange.json_text import load_json
from scorekeeper.play import services as play
from tests.clubs.support import NAMES, Circle, lost, won


@pytest.fixture
def rich(staked):
    first = staked.evening(won("Anna", "Carla", bid=80), lost("Bruno", "Dario"))
    play.add_payment(first, "p1", "p0", 30)
    staked.evening(won("Zeno"), players=("Zeno", *NAMES[3:]), on="2026-02-01", currency="RON")
    staked.evening(won("Elena", "Anna", bid=70), variant="pazza", stake_cents=1)
    staked.evening(won("Dario"), ended=False, on="2026-04-01")
    services.change_member(staked.club, staked.id("Anna"), "=1+1", Status.RETIRED)
    staked.season(place_points=[5, 3, 1], attendance_points=1, drop_worst=1, min_hands=2)
    staked.evening(won("Carla"), on="2026-03-07T00:10", ended=False)
    staked.result(date(2026, 3, 6), Bruno=7, Ivo=-2)
    season = staked.club.seasons.get()
    season.formula = replace(
        season.formula, place_points=(5, Decimal("2.5")), score_share=Decimal("0.1"), jokers=1
    )
    services.save_season(staked.club, season)
    services.play_joker(staked.club, date(2026, 3, 6), staked.id("Bruno"))
    services.add_bonus(staked.club, date(2026, 3, 6), staked.id("Gina"), Decimal("-0.5"), "late")
    staked.pay(*staked.debts()[0][:2], 10)
    services.remove_payment(staked.club, staked.pay(*staked.debts()[1]).number)
    return staked


def club_document(club):
    return json.loads(club_json(club))


def everything(circle):
    season = circle.club.seasons.get()
    boards = [
        [vars(line) | {"member": line.member.name} for line in board.rows]
        for order in Order
        for board in circle.boards(season, order=order)
    ]
    rivals = {
        name: [(rival.name, *rates) for rival, *rates in circle.profile(name).head_to_head]
        for name in circle.roster()
    }
    on_tab = circle.club.evenings.order_by(*ORDER_PLAYED).values_list("session__on_tab")
    return boards, rivals, circle.debts(), circle.debts("RON"), circle.roster(), list(on_tab)


def upload(client, document):
    file = SimpleUploadedFile("club.json", json.dumps(document).encode())
    return client.post("/import/", {"file": file})


def confirm(client, preview, **changes):
    form = dict(re.findall(r'name="(key|content|confirm)" value="([^"]*)"', preview.text))
    return client.post("/import/", form | changes)


@pytest.mark.storage
def test_an_imported_club_has_the_same_boards_money_and_statistics(rich):
    document = club_document(rich.club)
    copy = Circle(store_club(read_club(document)))
    assert copy.pk != rich.pk
    assert everything(copy) == everything(rich)
    assert club_document(copy.club) == document


def test_the_export_holds_no_link(rich, client):
    response = client.get(f"{rich.url}export/")
    assert response.json()["club_format"] == 1
    assert not re.search("[0-9a-f]{32}", response.text)


def test_a_preview_stores_nothing_and_a_resent_confirmation_one_club(rich, client):
    preview = upload(client, club_document(rich.club))
    assert "Il Circolo" in preview.text and Club.objects.count() == 1
    assert confirm(client, preview).url == confirm(client, preview).url
    assert Club.objects.count() == 2


def test_a_second_import_is_noticed_and_shows_the_first_only_to_who_holds_it(rich, client):
    document, stranger = club_document(rich.club), Client()
    unaware = upload(stranger, document)
    url = confirm(client, upload(client, document)).url
    client.get(url)
    assert url in upload(client, document).text
    warned = confirm(stranger, unaware)
    assert "imported here before" in warned.text
    assert url not in warned.text and Club.objects.count() == 2
    assert confirm(stranger, warned).url != url
    assert Club.objects.count() == 3


def test_the_command_previews_imports_and_notices_a_repeat(rich):
    document = club_document(rich.club)
    assert "Evenings: 6. Rows: 6." in import_from_command(document, again=False, dry_run=True)
    assert Club.objects.count() == 1
    printed = import_from_command(document, again=False, dry_run=False)
    assert f"/c/{Club.objects.latest('pk').keeper_link}/" in printed
    with pytest.raises(Refused, match="--again"):
        import_from_command(document, again=False, dry_run=False)
    import_from_command(document, again=True, dry_run=False)
    assert Club.objects.count() == 3


def places(value, path=()):
    """The path to each value of a document, outside its sessions."""
    if path:
        yield path
    if isinstance(value, dict | list) and path[-1:] not in (("session",), ("rules",)):
        for key in value if isinstance(value, dict) else range(min(1, len(value))):
            yield from places(value[key], (*path, key))


def changed(document, path, value):
    holder = document = deepcopy(document)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("club_format",), 2, "reads format 1"),
        (("colour",), "red", "colour: There is no such field"),
        (("members", 1, "name"), "CARLA", "members: Two people are called"),
        (("seasons", 0, "starts_on"), "soon", "seasons.1.starts_on"),
        (("evenings", 2, "session", "hands", 1, "caller"), "Ugo", "evenings.3: Hand 2, caller"),
        (("evenings", 0, "members", "Zeno"), "Ugo", "Ugo is not among"),
        (("evenings", 0, "members", "Zeno"), "Gina", "two seats"),
        (("evenings", 0, "session"), None, "either “session” or “results”"),
        (("evenings", 1, "night"), None, "evenings.2: night: This field is needed"),
        (("evenings", 1, "variant"), "poker", "evenings.2: variant"),
        (("seasons", 0, "score_share"), "a tenth", "seasons.1.score_share"),
        (("nights", 0, "jokers"), ["Ugo"], "nights.1: jokers: Ugo is not among"),
        (
            ("nights", 0, "bonuses", 0, "points"),
            0.001,
            "nights.1.bonuses.1: points: Must be a number",
        ),
        (("payments", 0, "cents"), -5, "payments.1: amount"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place_of_the_fault(rich, client, path, value, message):
    response = upload(client, changed(club_document(rich.club), path, value))
    assert response.status_code == 422 and message in response.text


def test_a_result_of_more_than_a_hundred_people_comes_back_from_its_file(circle):
    circle.result(date(2026, 3, 13), **{f"Player {number}": number for number in range(120)})
    copy = store_club(read_club(load_json(club_json(circle.club))))
    assert copy.evenings.get().seats.count() == 120


def test_no_odd_value_anywhere_gets_past_the_check_and_breaks_the_store(circle):
    circle.evening(won("Anna"), stake_cents=100)
    circle.season(place_points=[1], jokers=1)
    circle.pay("Bruno", "Anna", 1)
    circle.result(date(2026, 3, 13), Anna=1)
    services.play_joker(circle.club, date(2026, 3, 13), circle.id("Anna"))
    services.add_bonus(circle.club, date(2026, 3, 13), circle.id("Anna"), 1)
    document, refused = club_document(circle.club), 0
    for path in [*places(document), *places(document["evenings"][1], ("evenings", 1))]:
        for value in (None, -1, 10**30, "", "\0", "x" * 300, [[]], "0001-01-01T00:00:00+05:00"):
            try:
                store_club(read_club(changed(document, path, value)))
            except Refused:
                refused += 1
    assert refused > 200


def test_too_many_people_are_refused_before_anything_is_stored(db, client):
    evenings = [
        {"night": "2025-01-10", "results": {f"Guest {n} {m}": 0 for m in range(800)}}
        for n in range(2)
    ]
    page = upload(client, {"club_format": 1, "name": "Bar", "evenings": evenings})
    assert page.status_code == 422
    assert "There is room for at most 1000 people, and this would make 1600." in page.text


@pytest.mark.storage
def test_a_file_that_is_imported_twice_at_once_makes_one_club(rich, monkeypatch):
    file = read_club(club_document(rich.club))

    def overtaken(*arguments):
        monkeypatch.undo()
        store_club(file, "other")

    monkeypatch.setattr(storing, "_store_nights", overtaken)
    with pytest.raises(AlreadyImported):
        store_club(file, "one")
    assert Club.objects.count() == 2


def test_a_club_too_large_for_the_page_is_left_to_the_command(rich, client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADED_ROWS", 4)
    document = club_document(rich.club)
    assert "scorekeeper import" in upload(client, document).text
    assert "/c/" in import_from_command(document, again=False, dry_run=False)


def test_the_command_takes_a_file_that_is_too_long_for_the_page(rich, tmp_path):
    file, printed = tmp_path / "club.json", StringIO()
    file.write_bytes(club_json(rich.club) + b" " * 6_000_000)
    call_command("import", file, stdout=printed)
    assert "Evenings: 6" in printed.getvalue() and Club.objects.count() == 2


def test_the_example_in_the_manual_imports(db):
    manual = (Path(__file__).parents[2] / "docs/reference/clubs.md").read_text()
    example = json.loads(re.search(r"```json(.*?)```", manual, re.DOTALL)[1])
    circle = Circle(store_club(read_club(example)))
    assert circle.totals() == {"Anna": 16}
    assert circle.balances() == {"Anna": 150, "Carla": -50, "Dario": -50, "Elena": -50}
