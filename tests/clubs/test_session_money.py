"""A club stays right when its evenings have drinks, a kitty, couples or another date."""

import json
from dataclasses import replace
from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.club_file.reading import read_club
from scorekeeper.clubs.club_file.storing import store_club
from scorekeeper.clubs.club_file.writing import club_json
from scorekeeper.clubs.models import Seat, Status
from scorekeeper.common.errors import Refused
from scorekeeper.play import services
from scorekeeper.play.session_data import SharedCost
from tests.clubs.support import Circle, lost, scores, won
from tests.support.sessions import A, B, C

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def test_the_tab_has_the_drinks_and_a_couples_debt_apart_from_the_kitty(client):
    circle = Circle()
    drinks = circle.evening(scores(4, 1, -1, -1, -3))
    services.save_cost(drinks, SharedCost("Beer", A, 600, losers=1))
    circle.evening(scores(-5, 5, 0, 0, 0), stake_cents=100, kitty=True)
    couple = circle.evening(scores(0, -1, -2, 3, 0), stake_cents=100)
    services.join_households(couple, B, C)
    assert circle.debts() == [("Bruno", "Dario", 300), ("Elena", "Anna", 600)]
    services.add_payment(couple, B, "p3", 300)
    assert circle.balances() == {"Anna": 600, "Elena": -600}
    assert "Anna pays the kitty" in client.get(f"{circle.url}tab/").text

    copy = Circle(store_club(read_club(json.loads(club_json(circle.club)))))
    assert (copy.balances(), copy.totals()) == (circle.balances(), circle.totals())


def test_the_tab_takes_no_part_of_a_yen():
    circle = Circle(stake_cents=1000)
    circle.evening(scores(3, -3, 0, 0, 0), currency="JPY")
    with pytest.raises(Refused, match="no cents"):
        circle.pay("Bruno", "Anna", 150, currency="JPY")


def test_the_upgrade_leaves_a_tab_paid_that_was_paid_in_hundredths_of_a_forint():
    circle = Circle()
    session = circle.evening(stake_cents=100, currency="HUF")
    services.save_cost(session, SharedCost("Wine", A, 100_000, (A, B, C)))
    services.set_on_tab(session, True)
    assert circle.balances()["Anna"] == 66_600
    for player, cents in {A: 66_666, B: -33_333, C: -33_333}.items():
        Seat.objects.filter(player=player).update(own_cents=cents, owed_cents=cents)
    for debt in circle.debts("HUF"):
        circle.pay(*debt, currency="HUF")
    migration = import_module("scorekeeper.clubs.migrations.0003_settle_some_evenings_again")
    migration.summarise_again(apps, None)
    assert circle.debts("HUF") == []


def test_a_rematch_keeps_a_couple_whose_names_the_club_spells_otherwise():
    circle = Circle()
    session = circle.evening(scores(4, 1, -1, -1, -3))
    services.join_households(session, B, A)
    clubs.change_member(circle.club, circle.id("Anna"), "Anna Rossi", Status.MEMBER)
    rematch = clubs.play_again(circle.club, circle.club.evenings.get().pk)
    assert services.read_session(rematch).households == (("Bruno", "Anna Rossi"),)


def ratings(circle):
    names = {str(member.pk): member.name for member in circle.club.members.all()}
    return {names.get(key, key): rating for key, rating in circle.club.ratings.items()}


@pytest.mark.parametrize(("which", "day"), [(0, "2026-04-03"), (2, "2025-12-05")])
def test_another_date_moves_the_evening_in_the_seasons_and_the_ratings(which, day):
    days = ["2026-03-06", "2026-03-13", "2026-03-20"]
    hands = [won("Anna", "Bruno"), lost("Anna", "Carla"), won("Dario")]
    moved, played_then = Circle(), Circle()
    sessions = [moved.evening(hand, on=on) for hand, on in zip(hands, days, strict=True)]
    before = ratings(moved)
    settings = replace(sessions[which].settings, played_on=date.fromisoformat(day))
    services.change_settings(sessions[which], settings)
    days[which] = day
    for hand, on in zip(hands, days, strict=True):
        played_then.evening(hand, on=on)
    assert before != ratings(moved) == ratings(played_then)
    march = {"starts": "2026-03-01", "ends": "2026-03-31"}
    totals = [circle.totals(season=circle.season(**march)) for circle in (moved, played_then)]
    assert totals[0] == totals[1] != moved.totals()
