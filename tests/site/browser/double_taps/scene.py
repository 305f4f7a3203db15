"""The scene of the safety tests, and what else it takes for every button to appear."""

import json
import re
from datetime import date
from pathlib import Path

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.models import Kind
from scorekeeper.common import keyrings
from scorekeeper.common.keyrings import Opened
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play.services import delete_session, end_session
from scorekeeper.play.services.presets import save_preset
from scorekeeper.play.services.withdrawing import withdraw
from scorekeeper.scoring import VARIANTS
from scorekeeper.tournaments.services import rounds
from tests.clubs.support import FIVE, NAMES, Circle, enter, loose_session, lost, won
from tests.support.routes import LINKED_PAGES, OPEN_PAGES
from tests.support.scene import Scene
from tests.tournaments.support import Cup, Hall

DEVICE_TOKEN, PRESET_OWNER = "4" * 32, "5" * 32
PAGES = OPEN_PAGES | LINKED_PAGES


def store_on(server):
    """Returns the routes' `paths` and `forms`, those `with_buttons`, and the scene's `parts`."""
    root = str(Path(__file__).parents[4])
    code = f"import sys; sys.path.insert(0, {root!r}); import {__name__} as scene; scene.store()"
    scene = json.loads(server.python(code))
    with server.client() as client:
        paths = scene["paths"].items()
        scene["with_buttons"] = [route for route, path in paths if may_write(client.get(path))]
    return scene


def may_write(response):
    """Spares the browser the pages that have no form but the menu's."""
    page = re.sub(r"<nav.*?</nav>", "", response.text, count=1, flags=re.S)
    return response.is_success and re.search(r'method="post"|hx-post', page, re.I)


def rematch_with_debts():
    first = clubs.ensure_account(loose_session(won("Anna", "Carla"), stake_cents=50))
    return enter(clubs.play_again(first.club, first.pk, by_table=True), won("Anna", "Dario"))


def store():
    scene = Scene()
    hands = [won("Anna", "Carla"), lost("Bruno", "Dario")] * 2
    sessions = {
        "playing": loose_session(*hands, ended=False, stake_cents=50),
        "ended": loose_session(*hands, ended=False, stake_cents=50),
        "briscola": loose_session(players=FIVE[:2], variant="briscola", ended=False),
        "with_cost": scene.session,
        "in_club": scene.tonight,
    }
    # Entered, so that there is something to undo.
    for name in ("playing", "ended"):
        enter(sessions[name], won("Anna", "Carla"))
    end_session(sessions["ended"])
    owing = Circle(clubs.create_club(clubs.Defaults("Bar", terms=MoneyTerms(100)), NAMES))
    sessions["ended_in_club"] = owing.evening(won("Anna"))
    sessions["covered"] = owing.evening(won("Anna"), currency="CHF")
    owing.pay("Bruno", "Anna", 100, currency="CHF")
    sessions["settled"] = loose_session(won("Anna"), stake_cents=100)
    clubs.add_evening(owing.club, sessions["settled"], settled=True)
    for name in ("Monday", "Tuesday", "Friday"):
        save_preset([PRESET_OWNER], VARIANTS["chiamata"], name, {"tie": "draw"})
    device = keyrings.register(DEVICE_TOKEN)
    keyrings.register("another device", device.keyring)
    keyrings.add_bookmarks(device.keyring_id, [Opened("presets", 0, PRESET_OWNER)])
    sessions["deleted"], sessions["late"] = loose_session(won("Anna")), loose_session(ended=False)
    delete_session(sessions["deleted"])
    withdraw(sessions["late"])
    for caller in ("Anna", "Bruno"):
        enter(sessions["late"], won(caller))
    regretful = Circle(stake_cents=100)
    regretful.evening(won("Anna"))
    for day, payer in enumerate(("Bruno", "Carla"), start=1):
        clubs.remove_payment(regretful.club, regretful.pay(payer, "Anna", 100).number)
        clubs.remove_evening(
            regretful.club, regretful.result(date(2026, 1, day), Anna=1, Bruno=-1).pk
        )
    pair = [owing.id("Anna"), owing.id("Bruno")]
    clubs.save_cost(owing.club, clubs.NewCost("Wine", pair[0], 700, "EUR", date(2026, 1, 1), pair))
    clubs.set_cost_removed(owing.club, owing.club.costs.get().pk, True)
    sessions["rematch"], sessions["part_paid"] = rematch_with_debts(), rematch_with_debts()
    chain = Circle(sessions["part_paid"].club_evening.club)
    chain.pay(*chain.debts()[0])
    parts = {name: f"/s/{session.keeper_link}/" for name, session in sessions.items()}
    parts |= {"owing": owing.url, "newcomer": owing.id("Gina"), "club": scene.club.keeper_link}
    waiting, drawn = Hall(5), Hall(11)
    drawn.do(rounds.draw)
    finished = Hall(5).next_round().play_in_order()
    finished.do(rounds.end)
    parts |= {
        "waiting": waiting.url(),
        "drawn": drawn.url(),
        "finished": finished.url(),
        "closed_sheet": finished.url(f"sheets/{finished.session().pk}/hand/"),
        "cup": Cup(4).next_round().url(),
        "at_six": drawn.id(drawn.seating()[0][0]),
    }
    parts |= {"regretful": regretful.url, "playing_id": sessions["playing"].pk}
    alike = Circle()
    alike.result(date(2026, 1, 1), Annà=1, Brunò=-1, Zeno=0)
    group = Circle(clubs.found_from(loose_session(won("Anna")), [], "g", kind=Kind.GROUP))
    parts |= {"alike": alike.url, "group": group.url}
    parts["set_aside"] = f"/t/{scene.cup.keeper_link}/set-aside/"
    parts["debtor"] = owing.id("Bruno")
    parts["regular"] = owing.id("Anna")
    parts["hand"] = sessions["playing"].hands.get(position=2).uid
    paths = {route: scene.path(route, scene.best_link(route)) for route in PAGES}
    forms = {route: scene.form(page) for route, page in PAGES.items()}
    print(json.dumps({"paths": paths, "forms": forms, "parts": parts}))
