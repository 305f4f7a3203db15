"""A seeded state machine: two phones' waiting hands, against everything that replaces a sheet."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.test import Client

from scorekeeper.clubs import services as clubs
from scorekeeper.clubs.services.draws import drawn_tables
from scorekeeper.common.errors import Refused
from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.common.models import new_link
from scorekeeper.play import services
from scorekeeper.play.models import Change, Hand, Session
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.tournaments.models import Table, Tournament
from scorekeeper.tournaments.services import rounds, setup
from tests.clubs.support import Circle
from tests.support.keeping import Keeper
from tests.support.sessions import assert_equals_its_rescoring, in_use, new_session, url_of
from tests.tournaments.support import Hall, names

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_template_records")]
STEPS = 45


class Evenings:
    """Friends who play one evening after another."""

    def __init__(self, lots):
        self.lots, self.phones = lots, [Keeper(), Keeper()]
        self.entered, self.left_out = [], set()
        self.begin()
        for phone in self.phones:
            self.arrive(phone)

    def begin(self):
        new_session()

    def events(self):
        return [
            self.end,
            self.rematch,
            self.rematch,
            self.reopen,
            self.replace_link,
            self.delete,
            self.restore,
        ]

    def any_session(self):
        return self.lots.choice(list(Session.with_deleted.order_by("-pk")[:3]))

    def arrive(self, phone):
        if latest := in_use().order_by("pk").last():
            phone.open(url_of(latest))

    def tap(self, path, **form):
        Client().post(url_of(self.any_session(), path), form | {"key": new_link()})

    def end(self):
        self.tap("status/", action="end")

    def reopen(self):
        self.tap("status/", action="reopen")

    def rematch(self):
        self.tap("again/")

    def replace_link(self):
        self.lots.choice(self.phones).client.post(
            url_of(self.any_session(), "share/"), {"replace": "keeper"}
        )

    def delete(self):
        self.tap("delete/")

    def restore(self):
        for session in Session.with_deleted.all():
            services.restore_session(session)

    def enter(self, phone):
        self.entered.append(phone.enter().note)

    def send(self, phone):
        phone.send()

    def lose_an_answer(self, phone):
        for hand in phone.outbox[:1]:
            phone.post(hand)

    def compare(self, phone):
        phone.compare()

    def reload(self, phone):
        phone.open(phone.url)

    def decide(self, phone):
        for url in phone.questions():
            link = url.split("/")[2]
            version, where = phone.answer(url, self.lots.choice)
            if where == "nowhere":
                changes = Change.objects.filter(version=version)
                late = changes.filter(session__keeper_link=link) | changes.filter(
                    session__scorer_link=link
                )
                self.left_out.add(late.get().after["note"])

    def step(self):
        if self.lots.random() < 0.35:
            with suppress(Refused):
                self.lots.choice(self.events())()
        else:
            acts = [self.enter] * 5 + [self.send] * 3 + [self.lose_an_answer, self.compare]
            acts += [self.reload, self.arrive, self.decide]
            self.lots.choice(acts)(self.lots.choice(self.phones))

    def late(self):
        return late_hands(Session.with_deleted.values("pk"))

    def check(self):
        """Each hand is in one place. One whose answer was lost is in its outbox as well."""
        counted = Hand.objects.filter(session__is_withdrawn=False).values_list("note", flat=True)
        stored = Counter([*counted, *(late.after["note"] for late in self.late()), *self.left_out])
        waiting = {hand.note for phone in self.phones for hand in phone.outbox}
        assert set(stored.values()) <= {1}
        assert {*stored, *waiting} == set(self.entered)

    def pages_that_ask(self):
        return "".join(url for phone in self.phones for url in phone.questions())

    def is_shown(self, late, pages):
        return f"/s/{late.session.keeper_link}/late/" in pages

    def hand_out_links(self):
        for phone in self.phones:
            for session in Session.objects.all():
                phone.open(url_of(session, "?play"))

    def finish(self):
        """With everything restored and every phone online, nothing waits unseen."""
        self.restore()
        self.hand_out_links()
        for phone in self.phones:
            for _attempt in range(len(phone.outbox)):
                phone.send()
                phone.compare()
            phone.send()
            assert not [hand for hand in phone.outbox if phone.url_for(hand)]
        self.check()
        pages = self.pages_that_ask()
        assert all(self.is_shown(late, pages) for late in self.late())
        for session in in_use():
            assert_equals_its_rescoring(session)


class ClubNight(Evenings):
    def begin(self):
        self.circle = Circle(clubs.create_club(clubs.Defaults("Bar"), names(10)))
        self.draw()

    def events(self):
        return [self.draw, self.draw_again, self.draw_again, self.undo_draw, *super().events()]

    def draw(self):
        people = list(self.circle.club.members.values_list("pk", flat=True))
        clubs.draw_tables(self.circle.club, people[: self.lots.choice([5, 5, 10])])

    def latest_draw(self):
        return drawn_tables(self.circle.club).values_list("draw", flat=True).first() or 0

    def draw_again(self):
        clubs.draw_again(self.circle.club, self.latest_draw())

    def undo_draw(self):
        clubs.undo_draw(self.circle.club, self.latest_draw())

    def finish(self):
        super().finish()
        counted = {each.session for each in self.circle.club.evenings.all()}
        assert counted <= set(in_use())


class TournamentNight(Evenings):
    def begin(self):
        self.hall = Hall(self.lots.choice([5, 10]), planned_rounds=6).next_round()

    @property
    def tournament(self):
        return Tournament.with_deleted.get()

    def events(self):
        def doing(*steps):
            def event():
                for step in steps if not self.tournament.deleted_at else ():
                    step(self.tournament, UNGUARDED)

            return event

        again = doing(rounds.undo_start, rounds.start)
        redraw = doing(rounds.undo_start, rounds.draw, rounds.start)
        single = [
            rounds.undo_start,
            rounds.start,
            rounds.advance,
            rounds.close,
            rounds.reopen,
            setup.replace_cards,
        ]
        return [again, again, redraw, *map(doing, single), self.delete, self.restore, self.restore]

    def arrive(self, phone):
        phone.open(f"/k/{self.tournament.cards.get(number=1).link}/")

    def delete(self):
        setup.set_deleted(self.tournament, True)

    def restore(self):
        setup.set_deleted(self.tournament, False)

    def hand_out_links(self):
        """A replaced card opens no earlier round. Its hands stay on the phone, which lists them."""
        with suppress(Refused):
            self.hall.do(rounds.start)

    def pages_that_ask(self):
        return Client().get(self.hall.url("tables/")).text

    def is_shown(self, late, pages):
        if late.session.is_withdrawn:
            return super().is_shown(late, pages)
        table = Table.objects.get(session=late.session)
        page = Client().get(self.hall.url(f"tables/{table.pk}/")).text
        return f'name="accept" value="{late.version}"' in page


@pytest.mark.parametrize("world", [Evenings, ClubNight, TournamentNight])
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 20))]
)
def test_every_hand_is_counted_once_or_shown_to_somebody(world, seed):
    machine = world(random.Random(seed))
    for _step in range(STEPS):
        machine.step()
        machine.check()
    machine.finish()
