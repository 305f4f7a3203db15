"""Every route, with who may read it and a request that writes through it."""

import json
from base64 import urlsafe_b64encode
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

from scorekeeper.clubs.spreadsheet_import.forms import field_of
from scorekeeper.common.idempotency import digest

ANYONE, WATCHER, KEEPER, NOBODY = "anyone", "watcher", "keeper", "nobody"
METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"]


class Page(NamedTuple):
    reader: str
    # `{name}` in a value stands for that part of the scene.
    form: dict | None = None
    opens_with: int = 200
    # Then the keeper is sent on to the watcher's copy.
    is_public: bool = False


HAND = {"action": "lost", "caller": "p1", "partner": "p3", "band": "71", "points": "40"}
HAND |= {"rank": "due", "suit": "coppe", "multiplier": "2", "note": "n", "dealer": "p0"}
WAITING = "action=void&seats=p0,p1,p2,p3,p4&due=p0&rule_set=0"
RULES = {"rules_for": "chiamata", "tie": "draw", "auction": "cards", "min_bid": "61", "units": "2"}
RULES |= {"cappotto": "3", "cappotto_mode": "add", "sit_out": "spaced", "raise_from": ""}
RULES |= {"in_mano": "on"}
PRESET = RULES | {"preset_name": "Ours"}
MONEY = {"stake": "0,20", "currency": "EUR", "coin": "10", "cap": "5"}
SETTINGS = MONEY | {"play_for": "money", "title": "Friday", "ending": "hands", "ending_value": "9"}
COST = {"label": "Pizza", "amount": "9", "payer": "p0", "split": "some", "sharers": "p1"}
SEASON = {"name": "Spring", "starts_on": "2026-03-01", "ends_on": "2026-05-31", "drop_worst": "1"}
SEASON |= {"place_points": "3, 1", "attendance_points": "1", "min_hands": "2"}
BONUS = {"action": "bonus", "member": "{member_id}", "points": "2", "note": "n"}
BONUS |= {"night": "2026-03-14"}
RESULT = {"night": "2026-03-14", "variant": "chiamata", "others": "Ivo 4"}
DRAW = {"guests": "V, W, X, Y, Z", "variant": "chiamata"}
TAB_PAYMENT = {"payer": "{debtor}", "payee": "{member_id}", "amount": "0.10", "currency": "EUR"}
DINNER = {"label": "Pizza", "amount": "9", "payer": "{member_id}", "sharers": "{debtor}"}
DINNER |= {"paid_on": "2026-03-14", "currency": "EUR"}
DETAILS = {"paypal": "paypal.me/ugo", "satispay": "tag.satispay.com/ugo", "revolut": "@ugo"}
DETAILS |= {"iban": "RO49 AAAA 1B31 0075 9384 0000", "holder": "Ugo Rossi"}
PAST_RESULTS = {"variant": "chiamata", "numbers": "results", "action": "import"}
PAST_RESULTS |= {"content": urlsafe_b64encode(b"Data,Ugo,Vera\n10/01/2020,3,-3\n").decode()}
PAST_RESULTS |= {field_of("Ugo"): "member", field_of("Vera"): "guest"}
FORMAT = {"title": "Cup", "rounds": "3", "final": "5", "length": "9", "ending": "hands"}
PRIZES = {"fee": "2", "currency": "EUR", "prizes": "60, 40", "place_points": "3, 1"}
STARTED_FILE = json.dumps({"format": 1, "variant": "chiamata", "players": list("ABC"), "hands": []})
STARTED = {"file": STARTED_FILE.replace("{", "{{").replace("}", "}}")}
STARTED |= {"age_ms": "60000", "time_zone": "Europe/Rome"}
WAITED = {"seen": "999", "age_ms": "60000", "uid": "0123456789ab"}
STEP_COST = {"label": "Pizza", "payer": "Carla", "cents": "700", "sharer": "Bruno"}
# Each kind of step that a phone sends to one route. They name the people of the usual scene.
STEPS = {
    kind: WAITED | {"kind": kind} | fields
    for kind, fields in {
        "correct": HAND | {"hand": "{hand}", "person": "n01234567:Anna"},
        "insert": HAND | {"hand": "{hand}"},
        "remove": {"hand": "{hand}"},
        "seats": {"seat": ["Bruno", "Anna", "Zeno"], "dealer": "Zeno"},
        "short_name": {"name": "Bruno", "short": "Bru"},
        "cost": STEP_COST,
        "remove_cost": {"cost": "{cost}"},
        "payment": {"payer": "Bruno", "payee": "Anna", "cents": "10", "currency": "EUR"},
        "remove_payment": {"payment": "{payment}"},
        "undo": {"change": "{change}"},
        "redo": {"change": "{change}"},
        "end": {},
        "reopen": {},
        "last_round": {},
    }.items()
}
KIT = "offline/<slug:version>/<slug:language>/<slug:part>.js"

OPEN_PAGES = {
    "": Page(ANYONE),
    "health": Page(ANYONE),
    "robots.txt": Page(ANYONE),
    "language/": Page(ANYONE, {"language": "it", "next": "/"}),
    "open/": Page(NOBODY, {"pasted": "x"}),
    "sample/": Page(NOBODY, {}),
    "waiting/": Page(ANYONE),
    "debts/": Page(ANYONE),
    "privacy/": Page(ANYONE),
    "list/": Page(ANYONE),
    "forget/": Page(ANYONE, {}),
    "forget/<slug:kind>/<int:stored_id>/": Page(ANYONE, {}),
    "trash/": Page(ANYONE, {"link": "x", "action": "restore"}),
    "phone/": Page(ANYONE, {"replace": ""}),
    "phone/new/": Page(ANYONE),
    "new/": Page(ANYONE, RULES | SETTINGS | {"variant": "chiamata", "names": "A, B, C"}),
    "new/preview/": Page(NOBODY, RULES | {"preset": "pagat", "forget_preset": "Ours"}),
    "new/preset/": Page(NOBODY, PRESET),
    "new/games/": Page(ANYONE),
    "new/offline/": Page(NOBODY, STARTED | {"settle": "new"}),
    "rules/": Page(ANYONE),
    "rules/<slug:key>/": Page(ANYONE),
    "manifest.webmanifest": Page(ANYONE),
    "sw.js": Page(ANYONE),
    "offline/": Page(ANYONE),
    "offline/shell/": Page(ANYONE),
    KIT: Page(ANYONE),
    "import/": Page(ANYONE, {"content": "QSxCLEMKMiwtMSwtMQo=", "action": "import"}),
    "import/template/": Page(ANYONE),
    "clubs/new/": Page(ANYONE, MONEY | {"name": "Bar", "names": "A", "variant": "pazza"}),
    "clubs/import/": Page(ANYONE, {}),
    "tournaments/new/": Page(ANYONE, FORMAT | {"entrants": "A", "variant": "pazza"}),
    "tournaments/import/": Page(ANYONE, {}),
    "api/v1/tournaments": Page(NOBODY, {}),
    "api/v1/openapi.json": Page(ANYONE),
    "api/v1/variants": Page(ANYONE),
    "api/v1/sessions": Page(NOBODY, {}),
    "api/v1/": Page(NOBODY),
}
SESSION_PAGES = {
    "": Page(WATCHER),
    "state/": Page(WATCHER),
    "debts/": Page(WATCHER),
    "copy/": Page(WATCHER),
    "steps/": Page(NOBODY, STEPS["correct"]),
    "unsent/": Page(KEEPER),
    "table/": Page(WATCHER, is_public=True),
    "sheet/": Page(WATCHER),
    "hands/": Page(NOBODY, HAND | {"uid": "0123456789ab"}),
    "hands/<slug:uid>/": Page(WATCHER, HAND),
    "hands/<slug:uid>/insert/": Page(KEEPER, HAND),
    "hands/<slug:uid>/carry/": Page(KEEPER, {"carry": "seats"}),
    "merge/": Page(KEEPER, {"waiting": WAITING, "agree": "", "seen": "999", "decision-": "last:"}),
    "late/": Page(KEEPER, {"hand": "{waiting}", "where": "nowhere"}, opens_with=303),
    "undo/": Page(NOBODY, {"hand": "{hand}"}),
    "history/": Page(WATCHER, {"change": "1"}),
    "players/": Page(KEEPER, {"swap": ["p0", "p1"]}),
    "players/new/": Page(KEEPER, {"arrival": "Zeno", "place": "after:p0"}),
    "players/<slug:player_key>/": Page(KEEPER, {"action": "shorten", "short": "Bru"}),
    "rules/": Page(WATCHER),
    "rules/edit/": Page(KEEPER, RULES | {"scope": "evening", "reviewed": "{reviewed}"}),
    "rules/preset/": Page(NOBODY, PRESET),
    "settings/": Page(KEEPER, SETTINGS),
    "status/": Page(NOBODY, {"action": "end"}),
    "standings/": Page(WATCHER),
    "money/": Page(WATCHER),
    "me/": Page(WATCHER, opens_with=303),
    "recap/": Page(WATCHER),
    "costs/": Page(KEEPER, COST),
    "costs/<slug:uid>/": Page(KEEPER, COST),
    "couples/": Page(KEEPER, {"head": "p0", "other": "p1"}),
    "payments/": Page(NOBODY, {"payer": "p1", "payee": "p0", "amount": "1"}),
    "share/": Page(WATCHER, {"replace": "keeper"}),
    "delete/": Page(KEEPER, {}),
    "games/": Page(KEEPER),
    "again/": Page(NOBODY, {}),
    "again/offline/": Page(NOBODY, STARTED),
    "next/": Page(WATCHER, opens_with=303),
    "club/new/": Page(NOBODY, {}),
    "account/": Page(WATCHER, opens_with=303),
    "account.png": Page(WATCHER, opens_with=303),
    "account/new/": Page(KEEPER, {"name": "Levanto"}),
    "account/payments/": Page(NOBODY, TAB_PAYMENT),
    "pay/<slug:row>/": Page(WATCHER),
    "payees/": Page(WATCHER),
    "payees/<slug:payee_id>/": Page(KEEPER, DETAILS),
    "club/": Page(
        KEEPER, {"club": "{club}", "confirm": "", **{f"p{n}": "guest" for n in range(5)}}
    ),
    "export/": Page(WATCHER),
    "export/session.<slug:extension>": Page(WATCHER),
}
CLUB_PAGES = {
    "": Page(WATCHER),
    "send/": Page(WATCHER),
    "export/board.png": Page(WATCHER),
    "export/board.xlsx": Page(WATCHER),
    "nights/<day:night>/": Page(WATCHER, BONUS),
    "nights/<day:night>/draw/": Page(KEEPER, {"again": "{draw_id}"}),
    "draw/": Page(KEEPER, DRAW),
    "results/": Page(KEEPER, RESULT),
    "results/<int:result_id>/": Page(KEEPER, RESULT),
    "results/<int:result_id>/restore/": Page(NOBODY, {}),
    "start/": Page(KEEPER, {"member": "{member_id}", "guests": "X, Y", "variant": "chiamata"}),
    "evenings/": Page(WATCHER),
    "evenings/<int:evening_id>/": Page(WATCHER, {f"p{n}": "guest" for n in range(5)}),
    "evenings/<int:evening_id>/again/": Page(NOBODY, {}),
    "evenings/<int:evening_id>/remove/": Page(NOBODY, {}),
    "players/": Page(WATCHER, {"names": "Zeno"}),
    "players/<int:member_id>/": Page(WATCHER),
    "players/<int:member_id>/edit/": Page(KEEPER, {"name": "Zeno", "status": "retired"}),
    "seasons/": Page(KEEPER, SEASON),
    "seasons/<int:season_id>/": Page(KEEPER, SEASON),
    "tab/": Page(WATCHER, TAB_PAYMENT),
    "tab/<int:number>/remove/": Page(NOBODY, {}),
    "tab/<int:number>/restore/": Page(NOBODY, {}),
    "tab/players/<int:member_id>/": Page(WATCHER),
    "tab/pay/<slug:row>/": Page(WATCHER),
    "tab/payees/": Page(WATCHER),
    "tab/payees/<int:member_id>/": Page(KEEPER, DETAILS),
    "tab/costs/": Page(KEEPER, DINNER),
    "tab/costs/<int:cost_id>/": Page(KEEPER, DINNER),
    "tab/send/": Page(WATCHER),
    "tab/account.png": Page(WATCHER),
    "tab/spend/": Page(KEEPER, {"label": "Cards", "amount": "0.10", "currency": "EUR"}),
    "tab/couples/": Page(KEEPER, {"head": "{member_id}", "other": "{debtor}"}),
    "settings/": Page(KEEPER, MONEY | {"name": "Bar", "time_zone": "UTC", "min_hands": "3"}),
    "rules/": Page(KEEPER, RULES),
    "rules/preset/": Page(NOBODY, PRESET),
    "share/": Page(WATCHER, {"replace": "keeper"}),
    "import/": Page(KEEPER, PAST_RESULTS),
    "export/": Page(WATCHER),
    "delete/": Page(KEEPER, {}),
}
TOURNAMENT_PAGES = {
    "": Page(WATCHER),
    "state/": Page(WATCHER),
    "me/": Page(WATCHER),
    "standings/": Page(WATCHER),
    "rounds/": Page(NOBODY, {"action": "close", "qualifier": "{who}"}),
    "tables/": Page(WATCHER),
    "tables/<int:table_id>/": Page(WATCHER, {"accept": "{late}"}),
    "tables/<int:table_id>/paper/": Page(KEEPER, {"points_{who}": "4"}),
    "bracket/": Page(WATCHER),
    "matches/<slug:match_key>/": Page(WATCHER, {"result": "k1-2:{side}:2:1"}),
    "sheets/<int:sheet_id>/hand/": Page(KEEPER, HAND | {"agreed": digest([])}),
    "set-aside/": Page(KEEPER, {"match": "{restarted}", "agreed": digest([])}),
    "entrants/": Page(KEEPER, {"entrants": "Zeno"}),
    "entrants/<int:who>/": Page(WATCHER, {"action": "penalise", "points": "1", "note": "n"}),
    "screen/": Page(WATCHER, is_public=True),
    "club/": Page(KEEPER, {"club": "{club}", "confirm": ""}),
    "cards/": Page(KEEPER, {}),
    "list/": Page(WATCHER),
    "send/": Page(WATCHER),
    "export/": Page(KEEPER),
    "export/results.png": Page(WATCHER),
    "settings/": Page(KEEPER, FORMAT | PRIZES),
    "rules/": Page(KEEPER, RULES),
    "rules/preset/": Page(NOBODY, PRESET),
    "share/": Page(WATCHER, {"replace": "keeper"}),
    "delete/": Page(KEEPER, {}),
}
# The scene opens these in a tournament of pairs.
OF_PAIRS = ("/bracket/", "/matches/<slug:match_key>/", "/set-aside/")
CARD_PAGES = {"": Page(WATCHER, opens_with=303)}
PRIVATE_PAGES = {"": Page(KEEPER, {})}
RECAP_PAGES = {"": Page(WATCHER), "recap.png": Page(WATCHER)}
LINKED_PAGES = {
    f"{prefix}/<str:link>/{route}": page
    for prefix, pages in (
        ("s", SESSION_PAGES),
        ("c", CLUB_PAGES),
        ("r", RECAP_PAGES),
        ("t", TOURNAMENT_PAGES),
        ("k", CARD_PAGES),
        ("p", PRIVATE_PAGES),
    )
    for route, page in pages.items()
}
# These take the link in a header.
API = {
    "api/v1/session": ["GET"],
    "api/v1/session/standings": ["GET"],
    "api/v1/session/settlement": ["GET"],
    "api/v1/session/hands": ["GET", "POST"],
    "api/v1/session/hands/<id>": ["PUT", "DELETE"],
    "api/v1/session/costs": ["GET", "POST"],
    "api/v1/session/costs/<cost>": ["DELETE"],
    "api/v1/session/households": ["PUT"],
}
CLUB_API = "api/v1/club/standings"
TOURNAMENT_API = {"api/v1/tournament/standings": "GET", "api/v1/tournament/rounds": "POST"}
TOURNAMENT_API |= {"api/v1/tournament/matches": "GET", "api/v1/tournament/matches/<id>": "PUT"}
# What to send where a hand will not do.
API_BODIES = {
    "/api/v1/tournament/rounds": {},
    "/api/v1/session/costs": {"payer": "Anna", "amount": "9", "losers": 2},
    "/api/v1/session/households": {"households": [["Anna", "Bruno"]]},
}


def served_routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from served_routes(pattern.url_patterns, route)
        else:
            yield route
