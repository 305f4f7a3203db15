"""An organiser errs and puts it right. Each state machine ends in what was really played."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from scorekeeper import ranking
from scorekeeper.common.errors import Refused
from scorekeeper.play import services as play
from scorekeeper.play.models import Hand
from scorekeeper.play.roster import Roster
from scorekeeper.scoring import Scores
from scorekeeper.tournaments.services import entrants, matches, rounds, seats, tables
from tests.exchange.evenings import FUZZ
from tests.tournaments.support import Cup, Hall

pytestmark = [pytest.mark.django_db, pytest.mark.storage]
SEEDS = [pytest.param(seed, marks=[pytest.mark.slow] * (seed > 1)) for seed in range(8 * FUZZ)]


class Machine:
    """A step is play or a mistake. A mistake leaves its remedy, to be taken some steps later."""

    def __init__(self, hall, dice):
        self.hall, self.dice, self.remedies, self.seen = hall, dice, [], (0, 0)

    def run(self, steps, count):
        for _step in range(count):
            self.dice.choice(steps)()
            if self.remedies and self.dice.random() < 0.3:
                self.remedies.pop()()
            self.check()

    def put_all_right(self):
        while self.remedies:
            self.remedies.pop()()

    def check(self):
        """The version never falls, and no hand is destroyed."""
        now = self.hall.state.version, Hand.objects.count()
        assert now[0] >= self.seen[0] and now[1] >= self.seen[1]
        self.seen = now

    def mark_the_wrong_one_absent(self):
        person = self.dice.choice(list(self.hall.state.people.values()))
        self.hall.do(entrants.set_withdrawn, person.id, True, never_came=self.dice.random() < 0.5)
        return partial(self.hall.do, entrants.set_withdrawn, person.id, False)


class Pairs(Machine):
    def truth(self, key, one, other):
        games = Random(f"{sorted((one, other))}{key[0]}").choice([(2, 0), (2, 1), (1, 2), (0, 2)])
        return games if one < other else games[::-1]

    def some(self, wanted):
        known = [m for m in self.hall.state.matches.values() if all(m.sides) and not m.is_forfeit]
        found = list(filter(wanted, known))
        return self.dice.sample(found, min(1, len(found)))

    def enter(self, match, games):
        self.hall.win(match.key, games[0] < games[1], games)

    def shout_a_result(self):
        for match in self.some(lambda match: match.table):
            self.enter(match, self.truth(match.key, *match.match.sides))

    def play_a_game_on_a_card(self):
        for match in self.some(lambda match: match.table):
            self.hall.deal(match.key, self.dice.randrange(2))

    def enter_any_result(self):
        for match in self.some(bool):
            self.hall.win(match.key, self.dice.randrange(2), self.dice.choice([(2, 1), None]))

    def restart_a_match(self):
        for match in self.some(lambda match: match.has_begun):
            self.hall.do(matches.restart, match.key)

    def withdraw_the_wrong_side(self):
        self.remedies.append(self.mark_the_wrong_one_absent())

    def swap_the_wrong_sides(self):
        if len(self.hall.state.stages) == 1:
            both = self.dice.sample(list(self.hall.state.people), 2)
            self.hall.do(matches.swap_sides, *both)
            self.remedies.append(partial(self.hall.do, matches.swap_sides, *both))

    def go_back_and_forth(self):
        self.put_all_right()
        restart = partial(rounds.undo_start, keeps_hands=False)
        back, forth = self.dice.choice(
            [
                (rounds.undo_start, rounds.start),
                (restart, rounds.start),
                (rounds.end, rounds.reopen),
            ]
        )
        if self.hall.state.phase == "playing":
            self.hall.do(back)
            self.hall.do(forth)

    def go_on(self):
        self.put_all_right()
        with suppress(Refused):
            self.hall.next_round()

    def check(self):
        super().check()
        called = [match for match in self.hall.state.matches.values() if match.table]
        assert max(Counter(who for match in called for who in match.ids).values(), default=1) == 1
        assert len({match.table for match in called}) == len(called) <= 3
        assert not any(self.hall.sheet(match.key).is_closed for match in called)

    def first_wrong(self):
        known = (match for match in self.hall.state.matches.values() if all(match.sides))
        return next((m for m in known if m.games != self.truth(m.key, *m.match.sides)), None)

    def finish(self):
        self.put_all_right()
        while (wrong := self.first_wrong()) or not self.hall.state.has_ended:
            if wrong:
                self.enter(wrong, self.truth(wrong.key, *wrong.match.sides))
            else:
                self.hall.next_round()

    def really_played(self):
        """Worked out from the draws and the true results alone."""
        keys, holders = {}, {}
        for stage in self.hall.tournament.rounds.all():
            if stage.stage == "groups":
                for label, group in zip("ABC", stage.draw, strict=False):
                    rows = ranking.group_table(
                        group, ranking.group_matches(group, self.truth), stage.tie_order
                    )
                    keys |= {row.who: -1000 - row.place for row in rows}
                    holders |= {f"{label}{n}": row.who for n, row in enumerate(rows, start=1)}
            else:
                first = [[holders.get(side, side or 0) for side in pair] for pair in stage.draw]
                played = ranking.knockout_matches(first, self.truth, third_place=True)
                keys |= {who: -place for who, place in ranking.knockout_places(played).items()}
        return ranking.in_places(keys)


@pytest.mark.parametrize("seed", SEEDS)
def test_pairs_end_in_the_places_of_what_was_really_played(seed):
    dice, format = Random(seed), ("knockout", "groups")[seed % 2]
    cup = Cup(dice.randint(4, 7), format=format, tables=3, third_place=True).next_round()
    m = Pairs(cup, dice)
    playing = [m.shout_a_result, m.shout_a_result, m.play_a_game_on_a_card, m.go_on]
    erring = [
        m.enter_any_result,
        m.restart_a_match,
        m.withdraw_the_wrong_side,
        m.swap_the_wrong_sides,
    ]
    m.run([*playing * 3, *erring, m.go_back_and_forth], 45)
    m.finish()
    assert {row.who: row.place for row in cup.state.standings} == m.really_played()


class Calling(Machine):
    """`played` has each person's true points, by round and table."""

    def __init__(self, hall, dice):
        super().__init__(hall, dice)
        self.played = {}

    def deal(self):
        """A hand that is really played: its round, its table and its points by name."""
        round, number = (
            self.hall.state.latest.number,
            self.dice.randint(1, len(self.hall.seating())),
        )
        points = {name: self.dice.randint(-900, 900) for name in self.hall.seating()[number - 1]}
        self.played.setdefault(round, {}).setdefault(number, Counter()).update(points)
        return round, number, points

    def entry(self, round, number, points):
        roster = Roster(self.hall.session(number, round))
        return Scores(scores={roster.find(name).key: each for name, each in points.items()})

    def add(self, round, number, points):
        self.hall.do(
            tables.add_hand, self.hall.session(number, round).pk, self.entry(round, number, points)
        )

    def enter_a_hand(self):
        self.add(*self.deal())

    def forget_a_hand(self):
        self.remedies.append(partial(self.add, *self.deal()))

    def enter_a_wrong_hand(self):
        round, number, points = self.deal()
        self.add(round, number, {name: -each for name, each in points.items()})
        position = self.hall.session(number, round).row_count

        def correct():
            session = self.hall.session(number, round)
            uid = session.hands.get(position=position).uid
            play.correct_hand(session, uid, self.entry(round, number, points))

        self.remedies.append(correct)

    def credit_the_wrong_person(self):
        tables = self.hall.state.latest.tables
        (one, mine), (other, yours) = ((t.id, self.dice.choice(t.seated)) for t in tables[:2])
        self.hall.do(seats.credit_hands, one, mine.key, yours.who)
        self.hall.do(seats.credit_hands, other, yours.key, yours.who)
        self.hall.do(seats.credit_hands, one, mine.key, mine.who)

    def withdraw_the_wrong_person(self):
        seating = self.hall.seating()
        self.mark_the_wrong_one_absent()()
        assert [*map(sorted, self.hall.seating())] == [*map(sorted, seating)]

    def move_the_wrong_people(self):
        both = [self.dice.choice(table.seated).who for table in self.hall.state.latest.tables[:2]]
        for _time in range(2):
            self.hall.do(seats.swap, *both)

    def close_early(self):
        self.hall.do(rounds.close)
        self.hall.do(rounds.reopen)

    def restart(self):
        keeps_hands = self.dice.random() < 0.5
        old = [table.session for table in self.hall.state.latest.tables]
        self.hall.do(rounds.undo_start, keeps_hands=keeps_hands)
        self.hall.do(rounds.start)
        for session in [] if keeps_hands else old:
            self.hall.do(rounds.bring_back_hands, session)

    def really_played(self):
        """The order after the rounds, worked out from the true points alone."""
        score, points = Counter(), Counter()
        for table in (table for round in (1, 2) for table in self.played[round].values()):
            points.update(table)
            score.update(
                {n: max(0, 5 - sum(p > own for p in table.values())) for n, own in table.items()}
            )
        return sorted(points, key=lambda name: (score[name], points[name]), reverse=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_calling_game_ends_in_the_order_of_what_was_really_played(seed):
    dice = Random(seed)
    m = Calling(hall := Hall(dice.randint(10, 12)), dice)
    steps = [m.enter_a_hand, m.forget_a_hand, m.enter_a_wrong_hand, m.close_early, m.restart]
    steps += [m.withdraw_the_wrong_person, m.move_the_wrong_people, m.credit_the_wrong_person]
    for round in (1, 2):
        hall.next_round()
        while len(m.played.get(round, ())) < 2:
            m.enter_a_hand()
        m.run(steps, 8)
        m.enter_a_wrong_hand()
    hall.next_round().play_in_order()
    m.put_all_right()
    qualifying = m.really_played()
    if hall.state.changed_qualifiers:
        hall.do(rounds.undo_start, keeps_hands=False)
        hall.next_round().play_in_order()
    (finalists,) = hall.seating()
    assert sorted(finalists) == sorted(qualifying[:5])
    assert hall.next_round().order == [*finalists, *qualifying[5:]]
