"""A session, a club and a tournament, with something for every route to show and to change."""

import re
from contextlib import contextmanager
from datetime import date
from urllib.parse import urlencode

from django.apps import apps
from django.db import transaction
from django.http import QueryDict

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.paying.services import save_details, save_players_details
from scorekeeper.clubs.results.refresh import refreshed
from scorekeeper.clubs.tab import tabs_of
from scorekeeper.common import keyrings
from scorekeeper.common.idempotency import digest
from scorekeeper.common.keyrings import Opened
from scorekeeper.common.models import Bookmark, Device, Keyring, new_link
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play import services
from scorekeeper.play.forms.rules import RulesForm
from scorekeeper.play.services.withdrawing import withdraw
from scorekeeper.play.session_data import SharedCost
from scorekeeper.site.offline import kit
from scorekeeper.tournaments.services import entrants, matches, rounds, setup
from scorekeeper.tournaments.services.entrants import Named
from tests.clubs.paying.support import STORED
from tests.clubs.support import Circle, loose_session, lost, won
from tests.support.play import FIVE
from tests.support.routes import OF_PAIRS, RULES
from tests.support.sessions import A, B, C, fresh
from tests.support.sessions import won as won_by_keys
from tests.tournaments.support import Cup, Hall


class Scene:
    """`text` is used wherever people can type anything but a name."""

    def __init__(self, names=FIVE, text="Thursday"):
        first, second, third = names[:3]
        table = {"players": names, "title": text}
        session = loose_session(lost(second), ended=False, stake_cents=50, **table)
        hand = services.add_hand(session, won_by_keys(), note=text).change.uid
        services.arrange_table(session, [*names[:3], *names[:2:-1]])
        cost = services.save_cost(session, SharedCost(text, A, 900, (A, B, C))).change.uid
        payment = services.add_payment(session, B, A, 10).change
        details = STORED | {"holder": f"{first} {text}"[:70]}
        save_players_details(session, A, details)
        services.announce_contract(session, won_by_keys(B, None, result=None))

        circle = Circle(clubs.create_club(clubs.Defaults(text, terms=MoneyTerms(100)), names))
        circle.evening(won(first, third), **table)
        number = circle.pay(second, first, 50).number
        circle.evening(won(first, third), kitty=True, **table)
        clubs.join_households(circle.club, *map(circle.id, names[3:5]))
        clubs.add_payment(circle.club, circle.id(second), None, 80, "EUR")
        clubs.spend_from_kitty(circle.club, text, 20, "EUR")
        tonight = circle.evening(won(first), ended=False, on="2026-03-13", **table)
        season = circle.season(text, place_points=[2, 1], jokers=1)
        night = date(2026, 3, 13)
        both = (circle.id(first), circle.id(third))
        clubs.save_cost(circle.club, clubs.NewCost(text, both[0], 40, "EUR", night, both))
        for creditor in both:
            save_details(circle.club, creditor, details)
        result = circle.result(night, **{first: 3, third: -3})
        clubs.play_joker(circle.club, night, circle.id(third))
        clubs.add_bonus(circle.club, night, circle.id(second), -1, text)
        drawn_on = clubs.draw_tables(circle.club, [circle.id(name) for name in names])
        clubs.move_night(circle.club, drawn_on, night)

        hall = Hall(names, title=text, fee_cents=500).next_round()
        hall.call(first, second)
        late = hall.next_round().call(second, third, session=hall.session(round=1))
        hall.do(entrants.penalise, hall.id(first), 1, text)
        old = hall.tournament
        sides = [Named(name, [name, first]) for name in names[1:5]]
        cup = Cup(sides, title=text, place=text, prizes=[text]).next_round().win("k1-1")
        restarted = cup.match("k1-1").row.id
        cup.do(matches.restart, "k1-1")

        self.dead_links = [session.keeper_link, session.watch_link, session.recap_link]
        self.dead_links += [circle.club.keeper_link, circle.club.watch_link]
        self.dead_links += [old.keeper_link, old.watch_link, old.cards.get().link]
        hall.do(setup.replace_cards)
        for keeper in (True, False):
            hall.do(setup.replace_link, keeper=keeper)
            services.replace_link(session, keeper=keeper)
            clubs.replace_link(circle.club, keeper=keeper)
        self.session, self.club, self.tonight = fresh(session), circle.club, fresh(tonight)
        refreshed(self.session.club_evening.club)  # or the first reader would write
        self.keeper = {"s": self.session.keeper_link, "c": self.club.keeper_link}
        self.watcher = {"s": self.session.watch_link, "c": self.club.watch_link}
        self.watcher["r"] = self.session.recap_link
        self.hall, self.tournament = hall, hall.tournament
        self.keeper["t"], self.watcher["t"] = (
            self.tournament.keeper_link,
            self.tournament.watch_link,
        )
        self.cup = cup.tournament
        self.of_pairs = {
            self.keeper["t"]: self.cup.keeper_link,
            self.watcher["t"]: self.cup.watch_link,
        }
        self.watcher["k"] = self.tournament.cards.get().link
        device = keyrings.register(token := new_link())
        self.dead_links.append(device.keyring.keeper_link)
        keyrings.replace_link(device)
        kept = {"sessions": self.session, "clubs": self.club, "tournaments": self.tournament}
        opened = [Opened(kind, each.pk, each.keeper_link) for kind, each in kept.items()]
        keyrings.add_bookmarks(device.keyring_id, opened)
        self.cookies = {"device_0": token}
        self.keeper["p"] = Keyring.objects.get(devices=device).keeper_link
        rules = RulesForm(session.game, QueryDict(urlencode(RULES)))
        assert rules.is_valid(), rules.errors
        self.parts = {
            "hand": hand,
            "id": hand,
            "cost": cost,
            "payment": payment.uid,
            "change": payment.version,
            "version": kit.version(),
            "language": "it",
            "part": "pages",
            "key": "pazza",
            "player_key": "p1",
            "payee_id": A,
            "extension": "csv",
            "evening_id": tonight.club_evening.pk,
            "member_id": circle.id(first),
            "debtor": circle.id(second),
            "season_id": season.pk,
            "night": night,
            "result_id": result.pk,
            "number": number,
            "cost_id": circle.club.costs.get().pk,
            "row": "debt-EUR-p1-p0",
            "tab_row": tabs_of(circle.club)[0].debts[0].row,
            "draw_id": circle.club.draws.get().pk,
            "club": self.club.keeper_link,
            "who": hall.id(first),
            "table_id": hall.table(round=1).pk,
            "late": late.version,
            "sheet_id": hall.session(round=1).pk,
            "match_key": "k1-2",
            "side": cup.match("k1-2").sides[0].id,
            "restarted": restarted,
            "waiting": 0,
            "kind": "clubs",
            "stored_id": self.club.pk,
            "reviewed": digest(rules.choices),
        }

    def best_link(self, route):
        return self.keeper.get(route[:1]) or self.watcher.get(route[:1], "")

    def path(self, route, link=""):
        uid = self.parts["cost" if "costs/" in route else "hand"]
        row = self.parts["tab_row" if "tab/" in route else "row"]
        link = self.of_pairs.get(link, link) if route.endswith(OF_PAIRS) else link
        parts = self.parts | {"link": link, "uid": uid, "row": row}
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(parts[part[1]]), route)

    def get_ready_for(self, route):
        if route == "t/<str:link>/club/":
            self.hall.do(rounds.end)
        elif route.endswith("<int:result_id>/restore/"):
            clubs.remove_evening(self.club, self.parts["result_id"])
        elif route.endswith("<int:number>/restore/"):
            clubs.remove_payment(self.club, self.parts["number"])
        elif route.endswith("/account/payments/"):
            clubs.add_evening(self.club, self.session)
        elif route.endswith("/late/"):
            withdraw(self.session)
            self.parts["waiting"] = services.add_hand(self.session, won_by_keys()).change.version

    def form(self, page):
        return {
            name.format(**self.parts): value.format(**self.parts)
            if isinstance(value, str)
            else value
            for name, value in (page.form or {}).items()
        }


def everything_stored(*, with_lists=True):
    models = [m for m in apps.get_models() if with_lists or m not in (Keyring, Device, Bookmark)]
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def whole_text(response):
    return f"{response.content.decode('latin-1')} {response.headers} {response.cookies}"
