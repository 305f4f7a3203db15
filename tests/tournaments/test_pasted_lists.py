"""A pasted list of entrants is shown before it is stored."""

import pytest

from scorekeeper.tournaments.forms.sides import read_sides, sides_in
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services.entrants import Named
from tests.support.forms import fields_of, post_list, text_of
from tests.tournaments.support import Hall, pairs

CHAT = """Torneo di sabato
1. Anna
2. Bruno (arriva tardi, verso le 21)
3. Rossi, Marco
Riserve:
[19/12/26, 18:03] Anna Rossi: io ci sono
Chi viene si aggiunga!"""


def sides(text, **options):
    return [each.side for each in read_sides(text, [1, 2, 3], **options) if each.side]


@pytest.mark.parametrize(
    "joint", [" e ", " & ", "&", " / ", "/", " - ", "-", " – ", "\t", ", ", " și "]
)
def test_a_side_is_two_names_and_what_joins_them(joint):
    read = sides(f"Coppie:\n1. Rossi{joint}De Luca\n2) Anna Neri{joint}Conti")
    assert [side.players for side in read] == [["Rossi", "De Luca"], ["Anna Neri", "Conti"]]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("I Lupi: Rossi, Neri e Conti", [("I Lupi", ["Rossi", "Neri", "Conti"])]),
        ("A e B, C e D", [("A e B", ["A", "B"]), ("C e D", ["C", "D"])]),
        ("Jean-Luc e Rossi", [("Jean-Luc e Rossi", ["Jean-Luc", "Rossi"])]),
        ("- Rossi e Rossi (arrivano verso le 21)", [("Rossi e Rossi", ["Rossi", "Rossi"])]),
    ],
)
def test_a_line_of_sides(text, read):
    assert sides(text) == read


def test_among_single_people_a_hyphen_is_part_of_a_name():
    assert [side.players for side in sides("Jean-Paul\nAnna")] == [["Jean-Paul"], ["Anna"]]


def test_single_people_are_paired_by_lot_and_the_odd_one_is_marked():
    read = read_sides("Rossi e Neri\nAnna\nBruno\nCarla", [1, 2, 3], by_lot=True)
    assert [(len(each.side.players), bool(each.remark)) for each in read] == [
        (2, False),
        (2, False),
        (1, True),
    ]
    assert sorted(name for each in read[1:] for name in each.side.players) == [
        "Anna",
        "Bruno",
        "Carla",
    ]


def test_a_chat_is_shown_with_its_doubtful_lines_and_then_stored(db, client):
    hall = Hall(0)
    page = client.post(hall.url("entrants/"), {"entrants": CHAT})
    assert "4 people · To check: 6" in text_of(page) and hall.order == []
    edited = fields_of(page, "entrants") | {"entrants": f"{CHAT}\nZeno"}
    page = client.post(hall.url("entrants/"), edited)
    assert "5 people" in text_of(page) and hall.order == []
    client.post(hall.url("entrants/"), fields_of(page, "entrants"))
    assert hall.order == ["Anna", "Bruno", "Rossi Marco", "Anna Rossi", "Zeno"]


def test_32_lines_of_pairs_are_32_entrants(db, client):
    pasted = "\n".join(side.name for side in pairs(32))
    form = fields_of(client.get("/tournaments/new/"), "entrants") | {"entrants": pasted}
    text = text_of(client.post("/tournaments/new/", form))
    assert "32 sides" in text and "the game is now Briscola" in text
    assert "Knockout · Best of 3" in text_of(post_list(client, "/tournaments/new/", form))
    assert list(Tournament.objects.get().entrants.values_list("name", "players")) == pairs(32)


def test_a_calling_game_that_is_chosen_again_stays(db, client):
    form = fields_of(client.get("/tournaments/new/"), "entrants") | {"entrants": "A e B\nC e D"}
    shown = fields_of(client.post("/tournaments/new/", form), "entrants") | {"variant": "chiamata"}
    post_list(client, "/tournaments/new/", shown)
    assert Hall.of(Tournament.objects.get()).order == list("ABCD")


def test_a_slash_gets_spaces_at_which_a_long_name_can_break():
    assert sides_in(["Pierluigi/Concetta"]) == [
        Named("Pierluigi / Concetta", ["Pierluigi", "Concetta"])
    ]
