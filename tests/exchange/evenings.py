"""Sessions and files that several tests use."""

import os
from contextlib import suppress

from scorekeeper.common.errors import Refused
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.exchange.results import scored_session
from scorekeeper.exchange.session_file import from_document
from scorekeeper.play import services
from scorekeeper.play.roster import Roster
from scorekeeper.play.session_data import SessionData, Settings, SharedCost
from scorekeeper.scoring import VARIANTS
from tests.support.random_play import random_entry, random_rules

# SCOREKEEPER_TEST_FUZZ=100 makes the fuzzing runs a hundred times as long.
FUZZ = int(os.environ.get("SCOREKEEPER_TEST_FUZZ", "1"))
FIVE = ["Anna", "Bruno", "Carla", "Dario", "Elena"]
AWKWARD = [
    *("=1+1", "+x", "-x", "@x", "Total", "Data", "Note", "7", "-2", "x", "#", "Ștefan 🃏"),
    *('a;"b', "c,=1+1", "d;=2", "'=3", '="e"', "#N/A", "1/2/2024", "items", "Scorekeeper"),
]
SHEET = b"Anna,Bruno,Carla,Dario,Elena\n2,1,-1,-1,-1\n-1,4,-1,-1,-1\n-1,-1,2,1,-1\n"
TOTALS = {"Anna": 0, "Bruno": 4, "Carla": 0, "Dario": -1, "Elena": -3}
YEARS = b"""Data;Anna;Bruno;Carla;Dario;Elena;Fabio
14/03/2019;2;1;-1;-1;-1;
14/03/2019;-1;4;-1;-1;-1;
21/05/2021;;-2;2;4;-2;-2
"""


def stored(**fields):
    document = {"format": 1, "variant": "chiamata", "players": FIVE, "hands": []}
    return services.store_session(from_document(document | fields))


def result_of(evening):
    return scored_session(evening).as_json()


def totals_of(session):
    roster = Roster(session)
    return {roster[key].name: total for key, total in roster.totals.items()}


def eventful_session(random):
    """Played through the services, with people coming and going and every kind of change."""
    variant = random.choice(list(VARIANTS.values()))
    names = random.sample(AWKWARD, 12)
    settings = Settings(
        title=random.choice(["", *AWKWARD, "sep=;"]),
        terms=MoneyTerms(
            stake_cents=random.choice([None, 7, 50]),
            coin_cents=random.choice([1, 50]),
            cap_cents=random.choice([None, 300]),
        ),
    )
    players = tuple(names[: random.choice(variant.people)])
    rules = random_rules(random, variant)
    session = services.store_session(
        SessionData(variant.key, players, rules, settings, time_zone="Europe/Rome")
    )
    for step in range(14):
        entry = random_entry(random, session.table)
        if step < 2 or random.random() < 0.5:
            services.add_hand(session, entry, note=random.choice(["", "\t=1", *AWKWARD]))
        else:
            with suppress(Refused):
                _change_something(random, session, names, entry)
        session.refresh_from_db()
    return session


def _change_something(random, session, names, entry):
    keys = [player.key for player in session.players.all()]
    uid = random.choice(list(session.hands.order_by("position").values_list("uid", flat=True)))
    seats = random.sample(names, random.choice(session.game.people))
    rules = random_rules(random, session.game)
    changes = [
        lambda: services.arrange_table(session, seats),
        lambda: services.arrange_table(session, seats, dealer=seats[-1]),
        lambda: services.change_rules(session, rules, whole_session=random.random() < 0.3),
        lambda: services.save_cost(session, SharedCost("=wine", keys[0], 1001, tuple(keys[1:]))),
        lambda: services.add_payment(session, *random.sample(keys, 2), 35),
        lambda: services.correct_hand(session, uid, entry),
        lambda: services.insert_hand(session, uid, entry),
        lambda: session.row_count > 1 and services.remove_hand(session, uid),
        lambda: services.end_session(session),
    ]
    random.choice(changes)()
