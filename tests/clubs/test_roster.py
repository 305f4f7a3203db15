import pytest

from scorekeeper.clubs import limits, services
from scorekeeper.clubs.models import Status
from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.roster import Roster
from tests.clubs.support import FIVE, Circle, enter, loose_session, won

pytestmark = pytest.mark.storage

WITH_ANNINA = ("Annina", *FIVE[1:])


def start(circle, names=FIVE, guests=(), **options):
    return services.start_evening(circle.club, [*map(circle.id, names)], guests, **options)


def seated(session):
    roster = Roster(session)
    return [person.name for person in roster.each(session.seats)]


def refusal(action, *arguments):
    with pytest.raises(Refused) as raised:
        action(*arguments)
    return raised.value.code


def test_an_evening_starts_in_the_order_given_on_the_clubs_defaults(db):
    circle = Circle(variant="rotonda", rules={"cappotto": 3}, stake_cents=20, currency="RON")
    session = start(circle, ["Elena", "Anna", "Dario", "Bruno"], ["Zeno"])
    assert seated(session) == ["Elena", "Anna", "Dario", "Bruno", "Zeno"]
    assert (session.variant, session.rules.cappotto) == ("rotonda", 3)
    assert (session.stake_cents, session.currency, session.time_zone) == (20, "RON", "Europe/Rome")
    assert circle.roster()["Zeno"] == "guest"


def test_a_resent_start_opens_one_table_and_a_new_one_another(circle):
    assert start(circle, key="first") == start(circle, key="first") != start(circle, key="second")
    assert circle.club.evenings.count() == 2


def test_a_refused_start_leaves_no_guest_behind(circle):
    assert refusal(start, circle, ["Anna"], ["Zeno"]) == "player_count"
    assert "Zeno" not in circle.roster()


def test_playing_again_keeps_the_people_under_their_present_names(circle):
    first = circle.evening(won("Anna"), rules={"cappotto": 5}, stake_cents=10)
    services.change_member(circle.club, circle.id("Anna"), "Annina", Status.MEMBER)
    again = services.play_again(circle.club, first.club_evening.pk)
    assert (seated(again), again.rules.cappotto, again.stake_cents) == ([*WITH_ANNINA], 5, 10)
    assert again.club_evening.club == circle.club


def test_late_arrivals_are_found_by_any_spelling_or_join_as_guests(circle):
    session = start(circle)
    services.change_member(circle.club, circle.id("Gina"), "Luigina", Status.MEMBER)
    play.arrange_table(session, ["FABIO", "gina", "Zeno", "Anna", "Bruno"])
    enter(session, won("FABIO", "gina"))
    totals = circle.totals()
    assert (totals["Fabio"], totals["Luigina"], circle.roster()["Zeno"]) == (2, 1, "guest")


def test_correcting_a_name_on_the_sheet_moves_its_results_and_forgets_the_typo(circle):
    session = circle.evening(won("Fabbio"), players=("Fabbio", *FIVE[1:]))
    assert "Fabio" not in circle.totals()
    play.arrange_table(session, ["Fabio", *FIVE[1:]], renames={"p0": "Fabio"})
    assert circle.totals()["Fabio"] == 4
    assert "Fabbio" not in circle.roster()


def test_an_old_and_a_new_spelling_at_one_table_are_two_people(circle):
    services.change_member(circle.club, circle.id("Anna"), "Annina", Status.MEMBER)
    circle.evening(won("Anna"), players=("Anna", *WITH_ANNINA[:4]))
    assert (circle.totals()["Annina"], circle.roster()["Anna"]) == (-1, "guest")


def test_a_renamed_or_retired_member_keeps_their_results(circle):
    circle.evening(won("Anna"))
    services.change_member(circle.club, circle.id("Anna"), "Annina", Status.RETIRED)
    assert circle.totals()["Annina"] == 4
    assert refusal(services.remove_member, circle.club, circle.id("Annina")) == "has_played"


def test_a_name_cannot_be_given_to_a_second_member(circle):
    arguments = (circle.club, circle.id("Anna"), "BRUNO", Status.MEMBER)
    assert refusal(services.change_member, *arguments) == "named_twice"


def test_a_guest_who_joins_brings_their_results(circle):
    circle.evening(won("Zeno"), players=("Zeno", *FIVE[1:]))
    services.add_members(circle.club, ["zeno"])
    assert circle.totals()["Zeno"] == 4


def test_merging_joins_results_ratings_partners_and_the_tab(staked):
    staked.evening(won("Anna", "Carla"))
    staked.evening(won("Annina", "Carla"), players=WITH_ANNINA, on="2026-03-13")
    staked.pay("Bruno", "Annina", 150)
    assert staked.totals()["Anna"] == 2
    services.merge_members(staked.club, staked.id("Anna"), staked.id("Annina"))
    assert (staked.totals()["Anna"], staked.balances()["Anna"]) == (4, 250)
    assert staked.profile("Carla").best_partner[1].of == 2
    assert staked.club.ratings[str(staked.id("Anna"))][2] == 2
    staked.evening(won("annina"), players=("annina", *FIVE[1:]), on="2026-03-20")
    assert staked.totals()["Anna"] == 8
    assert "Annina" not in staked.roster()


def test_two_who_sat_at_one_table_are_not_merged(circle):
    circle.evening(won("Anna"))
    pair = (circle.id("Anna"), circle.id("Bruno"))
    assert refusal(services.merge_members, circle.club, *pair) == "sat_together"


def test_an_outside_evening_joins_with_the_matches_that_the_keeper_chose(circle):
    session = loose_session(won("Ni", "Zeno"), players=("Ni", "Zeno", "Carla", "Dario", "Elena"))
    matches = {"p0": circle.id("Anna"), "p1": Status.MEMBER, "p2": Status.GUEST}
    services.add_evening(circle.club, session, matches)
    enter(session, won("Ni", "Zeno"))
    assert circle.totals() == {"Anna": 4, "Zeno": 2, "Dario": -2, "Elena": -2}
    assert circle.roster()["Carla (2)"] == "guest"

    services.match_players(circle.club, session.club_evening.pk, {"p2": circle.id("Carla")})
    assert circle.totals()["Carla"] == -2
    assert "Carla (2)" not in circle.roster()


def test_one_member_cannot_be_two_players_and_one_evening_not_in_two_clubs(circle):
    session, anna = loose_session(won("Anna")), circle.id("Anna")
    twice = {"p0": anna, "p1": anna}
    assert refusal(services.add_evening, circle.club, session, twice) == "seated_twice"
    services.add_evening(circle.club, session)
    assert refusal(services.add_evening, Circle().club, session) == "in_a_club"


def test_a_member_of_another_club_cannot_be_seated_or_matched(circle):
    stranger = Circle().id("Anna")
    assert refusal(services.start_evening, circle.club, [stranger]) == "left_club"
    session = loose_session()
    assert refusal(services.add_evening, circle.club, session, {"p0": stranger}) == "left_club"


def test_a_full_club_refuses_more(circle, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 7)
    monkeypatch.setattr(limits, "EVENINGS", 1)
    assert refusal(services.add_members, circle.club, ["Zeno"]) == "too_many"
    assert refusal(start, circle, FIVE, ["Zeno"]) == "too_many"
    start(circle)
    assert refusal(start, circle) == "too_many"
