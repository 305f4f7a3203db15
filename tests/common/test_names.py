"""Lists of names as people type and paste them, and the short names made from them."""

import pytest
from django.http import QueryDict

from scorekeeper.clubs.models import Club
from scorekeeper.common.forms import Form, NamesField
from scorekeeper.common.name_lists import Doubt, read_names, split_at_spaces, split_names
from tests.clubs.support import Circle
from tests.support.forms import fields_of, post_list
from tests.support.play import FIVE

NUMBERED = "\n".join(f"{seat}. {name}" for seat, name in enumerate(FIVE, start=1))


@pytest.mark.parametrize(
    "text",
    [
        *(f"Anna, Bruno, Carla, Dario {word} Elena" for word in ("e", "E", "ed", "and", "&")),
        *(f"Anna, Bruno, Carla, Dario {word} Elena" for word in ("și", "şi", "Si")),
        "Anna, Bruno, Carla, Dario, and Elena",
        "Anna, Bruno\nCarla, Dario\nElena",
        "Anna e Bruno\nCarla\nDario e Elena",
        "Stasera ore 21:00: Anna, Bruno, Carla, Dario, Elena",
        "Stasera:\nAnna\nBruno\nCarla\nDario\nElena",
        f"Briscola giovedì\n{NUMBERED}\n6.\n7.",
        f"*Briscola, giovedì*\n25.12 ore 21\n\n{NUMBERED}\n6. \u2060",
        "Chi c'è?\n- Anna\n- Bruno\n- Carla\n- Dario\n- Elena\n-",
        "Anna\n2. Bruno\n3. Carla\n4. Dario\n5. Elena",
        "1 Anna\n2 Bruno\n3\tCarla\n4 Dario\n5 Elena\n6",
        NUMBERED.replace("\n", " "),
    ],
)
def test_a_list_of_five_is_five_people(text):
    assert split_names(text) == FIVE


@pytest.mark.parametrize("filler", ["", "\u2060"])
@pytest.mark.parametrize(
    "mark", ["1.", "1- ", "1 - ", "1) ", "-", "• ", "•", "* ", "1\ufe0f\u20e3 "]
)
def test_a_list_mark_is_no_part_of_a_name(mark, filler):
    assert split_names(f"{filler}{mark}{filler}Anna") == ["Anna"]


@pytest.mark.parametrize(
    "name", ["Maria Pia", "Jean-Luc", "50 Cent", "Anna E. Rossi", "Marco E", "Ed", "Ed Wood", "7"]
)
def test_a_name_in_a_list_stays_whole(name):
    assert split_names(f"{name}, Bruno, {name}") == [name, "Bruno", name]


@pytest.mark.parametrize("word", ["e", "E", "ed", "and", "And", "și", "si", "&"])
def test_the_and_after_a_typed_comma_is_no_part_of_the_last_name(word):
    assert split_names(f" {word} Elena\n") == ["Elena"]
    assert split_names("Si Chen\nEd Wood\nE. Rossi") == ["Si Chen", "Ed Wood", "E. Rossi"]


def test_a_heading_is_reported():
    assert read_names(f"Giovedì\n{NUMBERED}").left_out == "Giovedì"


@pytest.mark.parametrize(
    ("text", "people"),
    [
        (" ".join(FIVE), FIVE),
        ("Marco R. Anna De Luca", ["Marco R.", "Anna", "De Luca"]),
        ("Maria Pia", []),
        ("Anna De Luca", []),
    ],
)
def test_words_that_may_be_several_people(text, people):
    assert split_at_spaces(text) == people


def test_a_clubs_roster_reads_a_list_the_same_way(db, client):
    circle = Circle()
    before = circle.club.members.count()
    post_list(client, f"{circle.url}players/", {"names": "Nuovi\n1.Ugo\n2- Vera e Zeno\n3."})
    assert [member.name for member in circle.club.members.all()][before:] == ["Ugo", "Vera", "Zeno"]


class Roster(Form):
    names = NamesField()


def roster(**fields):
    data = QueryDict(mutable=True)
    data.update(fields)
    return Roster(data)


def test_a_box_for_names_asks_how_many_people_a_row_of_words_is():
    text = "Maria Pia Rossi"
    asked = roster(names=text)
    assert asked.errors["names"] == ["How many people is that?"]
    assert "1 person: Maria Pia Rossi" in str(asked)
    answered = [
        roster(names=text, names_asked=text, names_meant=meant)
        for meant, _words in asked.fields["names"].readings
    ]
    assert [form.is_valid() and split_names(form.cleaned_data["names"]) for form in answered] == [
        ["Maria", "Pia", "Rossi"],
        [text],
    ]


def test_an_answer_does_not_replace_names_typed_after_it():
    form = roster(names="Ugo", names_asked="Maria Pia Rossi", names_meant="Maria, Pia, Rossi,")
    assert form.is_valid() and form.cleaned_data["names"] == "Ugo"


def test_a_clubs_roster_asks_about_names_without_commas(db, client):
    circle = Circle()
    url, before = f"{circle.url}players/", circle.club.members.count()
    page = client.post(url, {"names": "Ugo Vera Zeno"})
    assert circle.club.members.count() == before
    client.post(url, fields_of(page, "names_meant"))
    assert circle.club.members.count() == before + 3


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("A, B, C, D, E.", "E"),
        ("Anna, Bruno e Maria Pia.\n", "Maria Pia"),
        ("Anna, Marco R.", "Marco R."),
        ("Anna, J.R.", "J.R."),
        ("Anna, Gius.,", "Gius."),
    ],
)
def test_a_full_stop_that_ends_a_list_is_not_part_of_a_name(text, last):
    assert split_names(text)[-1] == last


@pytest.mark.parametrize(
    ("line", "names", "doubt"),
    [
        ("Bruno (arriva tardi, verso le 21)", ("Bruno",), Doubt.NOTE),
        ("Marco (il biondo)", ("Marco (il biondo)",), Doubt.ODD),
        ("Marco (amico di Anna)", ("Marco (amico di Anna)",), Doubt.ODD),
        ("Salani ✅", ("Salani",), Doubt.NOTE),
        ("bruno rossi!", ("bruno rossi",), Doubt.NOTE),
        ("Anna Rossi, Bruno Neri", ("Anna Rossi", "Bruno Neri"), Doubt.COMMA),
        ("[19/12/26, 18:03] Anna: Da Silva e io", ("Da Silva", "Anna"), Doubt.MESSAGE),
        ("Riserve:", (), Doubt.NOT_A_NAME),
        ("Chi viene si aggiunga!", (), Doubt.NOT_A_NAME),
        ("Marco?", ("Marco",), Doubt.NOTE),
        ("[19/12/26, 18:03] Anna Rossi: io ci sono", ("Anna Rossi",), Doubt.SENDER),
        ("19/12/26, 18:03 - Anna Rossi: Presente", ("Anna Rossi",), Doubt.SENDER),
        ("[19/12/26, 18:03] Anna Rossi: Ugo De Luca", ("Ugo De Luca",), Doubt.MESSAGE),
        ("Rossi, Marco", ("Rossi Marco",), Doubt.COMMA),
        ("Rossi e Salani", ("Rossi", "Salani"), Doubt.SEVERAL),
        ("ci vediamo tutti davanti al bar", ("ci vediamo tutti davanti al bar",), Doubt.ODD),
        ("ugo neri", ("ugo neri",), Doubt.TWICE),
    ],
)
def test_a_doubtful_line_is_marked(line, names, doubt):
    read = read_names(f"Ugo Neri\n{line}\nVera Conti").lines[1]
    assert (read.names, read.doubt) == (names, doubt)


def test_a_new_clubs_list_is_shown_before_it_is_stored(db, client):
    form = fields_of(client.get("/clubs/new/"), "names") | {"name": "Bar", "names": "Ugo\nRiserve:"}
    assert "Left out" in client.post("/clubs/new/", form).text and not Club.objects.exists()
    post_list(client, "/clubs/new/", form)
    assert [member.name for member in Club.objects.get().members.all()] == ["Ugo"]
