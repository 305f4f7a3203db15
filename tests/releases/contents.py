"""What a release's databases are filled with."""

import json
import random
from datetime import date

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.models import Club, Kind, Status
from scorekeeper.clubs.paying.services import save_details
from scorekeeper.clubs.services.tournaments import add_tournament
from scorekeeper.common import keyrings
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play import services
from scorekeeper.play.models import SavedPreset
from scorekeeper.play.session_data import SharedCost
from scorekeeper.scoring import Deal
from scorekeeper.tournaments.services import entrants, rounds, tables
from tests.clubs.paying.support import STORED
from tests.clubs.support import NAMES, Circle, enter, loose_session, lost, won
from tests.exchange.evenings import eventful_session
from tests.support.cases import CASES, case_file
from tests.tournaments.support import Cup, Hall

NIGHT = date(2026, 3, 20)
DEVICE_TOKEN = "d" * 32


def fill():
    """Every variant, kind of change and kind of link. The last session is in play."""
    for name in CASES:
        services.store_session(from_document(json.loads(case_file(name).read_text())))
    dice = random.Random(1)
    for _ in range(8):
        eventful_session(dice)
    SavedPreset.objects.create(
        owner="0" * 32, variant="chiamata", name="Ours", choices={"tie": "draw"}
    )
    evening_with_a_kitty()
    tournament_in_play()
    pairs_in_the_knockout()
    holiday()
    rematch(loose_session(won("Anna", "Carla"), stake_cents=20), lost("Bruno", "Elena"))
    match_with_a_short_name()
    services.delete_session(loose_session(won("Dario"), title="Deleted"))
    club_with(ended_tournament())
    list_of_a_phone()


def rematch(session, entry):
    evening = clubs.ensure_account(session)
    return enter(clubs.play_again(evening.club, evening.pk, by_table=True), entry)


def holiday():
    first = loose_session(won("Anna", "Carla"), stake_cents=100)
    group = Circle(clubs.found_from(first, [], "key", kind=Kind.GROUP, name="Levanto"))
    rematch(first, lost("Dario", "Elena"))
    diners = [group.id(name) for name in NAMES[:3]]
    clubs.save_cost(group.club, clubs.NewCost("Dinner", diners[1], 4501, "EUR", NIGHT, diners))
    save_details(group.club, diners[1], STORED)
    group.pay(*group.debts()[0][:2], 100)


def match_with_a_short_name():
    deals = [Deal(won_by=name) for name in ("Anna", "Bruno", "Anna", "Bruno")]
    table = {"players": NAMES[:4], "variant": "briscola", "rules": {"games_to_win": 2}}
    services.choose_short_name(loose_session(*deals, ended=False, **table), "p1", "Bru")


def pairs_in_the_knockout():
    cup = Cup(8, title="Fair", format="groups", third_place=True, place="Levanto", prizes=["Ham"])
    cup.next_round().play_stage().next_round().win("k1-1")
    cup.deal("k1-2")


def list_of_a_phone():
    device = keyrings.register(DEVICE_TOKEN)
    club = Club.objects.get(kind=Kind.CLUB)
    keyrings.add_bookmarks(device.keyring_id, [keyrings.Opened("clubs", club.pk, club.keeper_link)])


def evening_with_a_kitty():
    session = loose_session(won("Anna", "Carla"), lost("Elena"), stake_cents=50, kitty=True)
    services.save_cost(session, SharedCost("Wine", "p0", 1200, losers=2))
    services.join_households(session, "p1", "p2")


def tournament_in_play():
    hall = Hall(11, title="Spring", fee_cents=500).next_round().play_in_order()
    first, second, *_others = min(hall.seating(), key=len)
    hall.do(entrants.set_paid, hall.id(first), True)
    hall.do(entrants.penalise, hall.id(second), 1, "Late")
    hall.withdraw(max(hall.seating(), key=len)[0])
    closed = hall.session(hall.table_of(first))
    hall.next_round().call(first, second, session=closed)
    on_paper = dict.fromkeys(map(hall.id, hall.seating()[1]), 0)
    hall.do(tables.set_paper_result, hall.table(2).pk, on_paper)


def ended_tournament():
    hall = Hall([*NAMES, "Ivo", "Lia", "Marco"], title="Winter", planned_rounds=1)
    hall.next_round().play_in_order().next_round().play_in_order().do(rounds.end)
    return hall.tournament


def club_with(tournament):
    circle = Circle(stake_cents=50, time_zone="Europe/Rome")
    circle.evening(won("Anna", "Carla", bid=80), lost("Bruno", "Dario"))
    circle.evening(won("Zeno"), players=("Zeno", *NAMES[3:]), on="2026-03-13")
    circle.evening(won("Elena", "Anna", bid=70), variant="pazza", stake_cents=1, on=f"{NIGHT}")
    circle.season(ends="2099-12-31", place_points=[5, 3, 1], attendance_points=1, jokers=1)
    circle.result(NIGHT, Fabio=3, Gina=-3)
    clubs.play_joker(circle.club, NIGHT, circle.id("Fabio"))
    clubs.add_bonus(circle.club, NIGHT, circle.id("Gina"), -1, "Late")
    add_tournament(circle.club, tournament)
    clubs.change_member(circle.club, circle.id("Anna"), "Annina", Status.RETIRED)
    circle.pay(*circle.debts()[0][:2], 10)
    circle.evening(won("Bruno", "Carla"), kitty=True, on="2026-03-21")
    clubs.join_households(circle.club, circle.id("Dario"), circle.id("Elena"))
    clubs.add_payment(circle.club, circle.id("Dario"), None, 80, "EUR")
    clubs.spend_from_kitty(circle.club, "Cards", 20, "EUR")
    tonight = circle.evening(won("Dario"), ended=False, on="2026-03-27")
    services.announce_contract(tonight, won("p1", bid=75))
    circle.boards()
