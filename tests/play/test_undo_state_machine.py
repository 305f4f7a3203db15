"""Any run of changes, with Undo, Redo and Take back among them."""

from random import Random

import pytest
from django.test import Client
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorekeeper.common.errors import Refused
from scorekeeper.play import services
from scorekeeper.play.roster import Roster
from scorekeeper.play.services.rows import snapshot_of, table_of
from scorekeeper.play.session_data import SharedCost
from scorekeeper.play.settlement import settlement_of
from scorekeeper.scoring import VARIANTS
from tests.support.play import NINE
from tests.support.random_play import random_entry, random_rules
from tests.support.sessions import (
    assert_equals_its_rescoring,
    fresh,
    hands_of,
    new_session,
    url_of,
    won,
)
from tests.support.settings import ON_POSTGRESQL
from tests.support.undo import button, press

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.storage,
    pytest.mark.usefixtures("no_template_records"),
]

PAGES = ["", "sheet/", "table/", "standings/", "history/", "recap/", "players/", "rules/"]
DICE = st.integers(0, 2**32).map(Random)


def everything(session):
    """The sheet, dealer, rules and money."""
    names, settled = Roster(session).names, settlement_of(session)
    return {
        "sheet": [(hand.uid, snapshot_of(hand), hand.payouts) for hand in hands_of(session)],
        "table": (session.table, session.announced, [names[key] for key in session.seats]),
        "ended": session.ended_at,
        "owed": {key: a for key, a in settled.accounts.items() if any(vars(a).values())},
        "transfers": settled.transfers,
    }


def change_hands(dice, session):
    services.add_hand(session, random_entry(dice, session.table), note=dice.choice(["", "!"]))


def change_a_hand(dice, session):
    hand = dice.choice(hands_of(session))
    write = dice.choice([services.correct_hand, services.insert_hand, None])
    if write:
        write(session, hand.uid, random_entry(dice, table_of(session, hand)))
    else:
        services.remove_hand(session, hand.uid)


def redeal_from(dice, session):
    uid = dice.choice(hands_of(session)).uid
    services.redeal_from(session, uid, with_seats=dice.random() < 0.5)


def change_seats(dice, session):
    names = [Roster(session).names[key] for key in session.seats]
    one, other = dice.sample(range(len(names)), 2)
    spare = [name for name in (*NINE, "Mia") if name not in names]
    match dice.choice(["swap", "swap", "arrive", "leave", "replace"]):
        case "swap":
            names[one], names[other] = names[other], names[one]
        case "arrive":
            names.insert(one, dice.choice(spare))
        case "leave":
            del names[one]
        case "replace":
            names[one] = dice.choice(spare)
    services.arrange_table(session, names)


def change_dealer(dice, session):
    names = [Roster(session).names[key] for key in session.seats]
    services.arrange_table(session, names, dealer=dice.choice(names))


def change_contract(dice, session):
    dealer = dice.choice([None, *session.seats[:2]])
    call = won(dice.choice(session.seats), None, result=None, bid=70, dealer=dealer)
    shown = session.game.is_calling and dice.random() < 0.8
    services.announce_contract(session, call if shown else None)


def change_rules(dice, session):
    rules = random_rules(dice, session.game)
    services.change_rules(session, rules, whole_session=dice.random() < 0.5)


def change_costs(dice, session):
    uid = dice.choice([None, *(cost.uid for cost in session.costs.all())])
    if uid and dice.random() < 0.5:
        services.remove_cost(session, uid)
    else:
        payer, *sharers = dice.choices(session.seats, k=3)
        cost = SharedCost("Wine", payer, dice.randint(1, 999), tuple(sharers))
        services.save_cost(session, cost, uid=uid)


def change_payments(dice, session):
    if uid := dice.choice([None, None, *(payment.uid for payment in session.payments.all())]):
        services.remove_payment(session, uid)
    else:
        services.add_payment(session, *dice.sample(session.seats, 2), dice.randint(1, 99))


def take_back(dice, session):
    latest = session.changes.get(version=session.version)
    older = set(range(1, session.version + 1)) - {latest.undo_next, latest.redo_next}
    services.take_back(session, dice.choice(sorted(older) or [0]))


ANY_TIME = [change_hands] * 4 + [change_seats, change_dealer, change_contract, change_rules]
ANY_TIME += [change_costs, change_payments]
WITH_HANDS = [change_a_hand] * 3 + [redeal_from] + [take_back] * 4


class UndoMachine(RuleBasedStateMachine):
    """`undoable` and `redoable` hold how things must be after each further Undo and Redo."""

    @initialize(dice=DICE)
    def sit_down(self, dice):
        game = VARIANTS[dice.choice(["chiamata", "chiamata", "pazza", "monte", "marianna"])]
        people = NINE[: dice.choice(game.people)]
        self.session = new_session(people, game.key, stake=10, **random_rules(dice, game))
        self.client, self.undoable, self.redoable = Client(), [], []

    def now(self):
        self.session = fresh(self.session)
        return everything(self.session)

    @rule(dice=DICE)
    def change_things(self, dice):
        for _ in range(dice.randint(1, 4)):
            before, version = self.now(), self.session.version
            change = dice.choice(ANY_TIME + WITH_HANDS * bool(self.session.row_count))
            try:
                change(dice, self.session)
            except Refused:
                assert (self.now(), self.session.version) == (before, version)
            if (after := self.now()) != before or self.session.version != version:
                self.undoable, self.redoable = [*self.undoable, before], []
                assert_equals_its_rescoring(self.session)
                if dice.random() < 0.5:
                    self.undo_and_redo(before, after)

    def undo_and_redo(self, before, after):
        for expected in (before, after):
            services.take_back(self.session, self.session.version)
            assert self.now() == expected

    @precondition(lambda self: self.undoable)
    @rule(steps=st.integers(1, 6))
    def undo(self, steps):
        self.step("Undo", self.undoable, self.redoable, steps)

    @precondition(lambda self: self.redoable)
    @rule(steps=st.integers(1, 6))
    def redo(self, steps):
        self.step("Redo", self.redoable, self.undoable, steps)

    def step(self, label, ahead, behind, steps):
        for _ in range(min(steps, len(ahead))):
            behind.append(self.now())
            press(self.client, self.session, label)
            assert self.now() == ahead.pop()

    @invariant()
    def the_strip_offers_what_there_is(self):
        offered = [bool(button(self.client, self.session, word)) for word in ("Undo", "Redo")]
        assert offered == [bool(self.undoable), bool(self.redoable)]

    @invariant()
    def every_page_opens_and_the_totals_equal_a_rescoring(self):
        assert_equals_its_rescoring(self.session)
        rows = [f"hands/{hand.uid}/" for hand in hands_of(self.session)[:1]]
        for path in [*PAGES, *rows, *(f"{row}carry/" for row in rows)]:
            assert self.client.get(url_of(self.session, path), follow=True).status_code == 200, path


@pytest.mark.slow
def test_a_change_and_its_undo_and_an_undo_and_its_redo_leave_things_as_they_were():
    # Each database gets other evenings.
    machine = seed(int(ON_POSTGRESQL))(UndoMachine)
    run_state_machine_as_test(machine, settings=settings(max_examples=4, stateful_step_count=15))
