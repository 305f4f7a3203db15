"""What entrants and the room see."""

from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from scorekeeper.clubs.models import Club
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services import setup
from scorekeeper.tournaments.state import read_state, state_of
from tests.support.forms import text_of
from tests.tournaments.support import Hall, names

pytestmark = pytest.mark.django_db


def test_an_entrant_picks_their_name_once_and_sees_their_table_and_place(client):
    hall = Hall(10).next_round().play_in_order()
    me, url = hall.seating()[1][0], hall.url(keeper=False)
    assert "Which one are you?" in text_of(client.get(url))
    client.get(f"{url}me/?who={hall.id(me)}")
    page = text_of(client.get(url))
    assert "Table 2 60 min left Your place: 1 of 10" in page
    assert [name for name in names(10) if name in page] == sorted(
        hall.seating()[1], key=names(10).index
    )
    assert f"Table {hall.next_round().table_of(me)}" in text_of(client.get(url))


def test_the_qualifying_line_passes_over_somebody_who_has_withdrawn(client):
    hall = Hall(10).next_round().play_in_order()
    order = hall.order
    hall.withdraw(order[1])
    above = text_of(client.get(hall.url("standings/"))).partition("down to here")[0]
    assert [name for name in order if name in above] == order[:6]


def test_the_rooms_screen_never_shows_the_keepers_link(client):
    hall = Hall()
    assert client.get(hall.url("screen/")).url == hall.url("screen/", keeper=False)


def test_the_picture_has_a_line_for_everybody_whatever_their_name(client):
    def height(hall):
        return Image.open(BytesIO(client.get(hall.url("export/results.png")).content)).height

    assert height(Hall([*names(5), "🃏", "W" * 40], title="🏆")) - height(Hall(5)) == 2 * 68


@pytest.mark.storage
def test_a_hand_costs_the_standings_the_same_queries_in_any_room():
    def queries(hall):
        hall.next_round().play_in_order().next_round()
        assert hall.state.version == Tournament.versions_of([hall.pk])[hall.pk]
        hall.score(1, 1, 0, 0, 0, -1)
        tournament = hall.tournament
        with CaptureQueriesContext(connection) as made:
            state = state_of(tournament)
        assert state == read_state(tournament)
        return len(made)

    assert queries(Hall(10)) == queries(Hall(40))


def test_a_copy_read_before_the_organisers_change_shows_that_change():
    hall = Hall()
    earlier = hall.tournament
    hall.do(setup.change_setup, setup.Setup(planned_rounds=5))
    assert len(state_of(earlier).stages) == 6


def test_the_demo_has_a_club_and_a_tournament_whose_link_can_be_reissued(client):
    printed, listed, reissued = StringIO(), StringIO(), StringIO()
    call_command("demo", stdout=printed)
    club, tournament = (line.split()[-1] for line in printed.getvalue().splitlines()[-2:])
    assert "Campionato" in text_of(client.get(club)) and Club.objects.get().evenings.count() == 8
    assert "Round 2 of 2" in text_of(client.get(tournament))
    call_command("tournaments", stdout=listed)
    assert "23  Torneo della Sagra" in listed.getvalue()
    call_command("tournaments", reissue=Tournament.objects.get().pk, stdout=reissued)
    assert client.get(reissued.getvalue().split()[-1]).status_code == 200
    assert client.get(tournament).status_code == 404
