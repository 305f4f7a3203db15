"""What a release's databases hold, and what a server shows of them."""

import json
import random

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.models import Club, Status
from scorekeeper.clubs.results.leaderboards import Order
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play import services
from scorekeeper.play.models import SavedPreset, Session
from scorekeeper.play.roster import Roster
from tests.clubs.support import NAMES, Circle, lost, won
from tests.exchange.evenings import eventful_session
from tests.support.cases import CASES, case_file


def fill():
    """Every variant, every kind of change, and a club with a season and a tab."""
    for name in CASES:
        services.store_evening(from_document(json.loads(case_file(name).read_text())))
    dice = random.Random(1)
    for _ in range(8):
        eventful_session(dice)
    SavedPreset.objects.create(
        owner="0" * 32, variant="chiamata", name="Ours", choices={"tie": "draw"}
    )

    circle = Circle(stake_cents=50, time_zone="Europe/Rome")
    circle.evening(won("Anna", "Carla", bid=80), lost("Bruno", "Dario"))
    circle.evening(won("Zeno"), players=("Zeno", *NAMES[3:]), on="2026-03-13")
    circle.evening(won("Elena", "Anna", bid=70), variant="pazza", stake_cents=1, on="2026-03-20")
    circle.season(place_points=[5, 3, 1], attendance_points=1, drop_worst=1)
    clubs.change_member(circle.club, circle.id("Anna"), "Annina", Status.RETIRED)
    circle.pay(*circle.debts()[0][:2], 10)
    tonight = circle.evening(won("Dario"), ended=False, on="2026-03-27")
    services.announce_contract(tonight, won("p1", bid=75))
    circle.boards()


def session_facts(session):
    roster = Roster(session)
    return {
        "totals": {roster[key].name: total for key, total in roster.totals.items()},
        "payouts": [
            {roster[key].name: payout for key, payout in hand.payouts.items()}
            for hand in session.hands.whole()
        ],
    }


def club_facts(club):
    circle = Circle(club)
    season = club.seasons.get()
    return {
        "totals": [
            {line.member.name: line.points for line in board.rows} for board in circle.boards()
        ],
        "places": circle.board("score", season=season, order=Order.PLACES),
        "debts": circle.debts(),
    }


def print_facts():
    facts = {
        "sessions": {
            session.keeper_link: session_facts(session)
            | {
                "links": [session.watch_link, session.recap_link],
                "changes": session.changes.count(),
                "has_contract": bool(session.announced),
            }
            for session in Session.objects.order_by("pk")
        },
        "clubs": {club.keeper_link: club_facts(club) for club in Club.objects.order_by("pk")},
        "presets": list(SavedPreset.objects.values_list("name", "choices")),
    }
    print(json.dumps(facts))


def shown_by(server):
    """The facts, with each session's export and settlement and each club's export."""
    facts = json.loads(server.python(f"from {__name__} import print_facts; print_facts()"))
    with server.client() as client:
        for link, session in facts["sessions"].items():
            session["file"] = client.get(f"/s/{link}/export/session.json").json()
            bearer = {"Authorization": f"Bearer {link}"}
            session["settlement"] = client.get("/api/v1/session/settlement", headers=bearer).json()
        for link, club in facts["clubs"].items():
            club["file"] = client.get(f"/c/{link}/export/").json()
    return facts
