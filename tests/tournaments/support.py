"""Running a tournament through its services, by people's names."""

from itertools import product

from django.test import TestCase

from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.scoring import Call, Deal, Result, Scores
from scorekeeper.tournaments.models import Table, Tournament
from scorekeeper.tournaments.services import entrants, matches, rounds, sample
from scorekeeper.tournaments.services.entrants import Named
from scorekeeper.tournaments.services.setup import Setup, create_tournament
from scorekeeper.tournaments.state import state_of

SURNAMES = [
    "Rossi",
    "Bianchi",
    "Ferrari",
    "Esposito",
    "Greco",
    "Conti",
    "De Luca",
    "Gallo",
    "Costa",
]
SURNAMES += [
    "Fontana",
    "Moretti",
    "Rizzo",
    "Lombardi",
    "Barbieri",
    "Villa",
    "Serra",
    "Leone",
    "Neri",
]


def names(count):
    if count <= len(sample.NAMES):
        return list(sample.NAMES[:count])
    return [f"{name} {surname}" for surname, name in product(SURNAMES, sample.NAMES)][:count]


class Hall:
    """Its draws are the same on every run."""

    def __init__(self, people=10, **setup):
        people = names(people) if isinstance(people, int) else people
        self.pk = create_tournament(Setup(**setup), people).pk
        Tournament.objects.filter(pk=self.pk).update(seed="seed")

    @classmethod
    def of(cls, tournament):
        hall = cls.__new__(cls)
        hall.pk = tournament.pk
        return hall

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def state(self):
        return state_of(self.tournament)

    def url(self, page="", *, keeper=True):
        tournament = self.tournament
        return f"/t/{tournament.keeper_link if keeper else tournament.watch_link}/{page}"

    def card(self, number=1):
        return f"/k/{self.tournament.cards.get(number=number).link}/"

    def do(self, service, *arguments, **options):
        return service(self.tournament, UNGUARDED, *arguments, **options)

    def id(self, name):
        return self.tournament.entrants.get(name=name).pk

    def next_round(self):
        self.do(rounds.advance)
        return self

    def withdraw(self, name):
        self.do(entrants.set_withdrawn, self.id(name), True)

    def table(self, number=1, round=None):
        tables = Table.objects.filter(round__tournament=self.pk, number=number)
        return tables.get(round__number=round or self.state.latest.number)

    def session(self, number=1, round=None):
        return Session.objects.get(pk=self.table(number, round).session_id)

    def seating(self, round=None):
        shown = self.state.rounds[round - 1] if round else self.state.latest
        return [[line.name for line in table.seated] for table in shown.tables]

    def table_of(self, name):
        return next(n for n, people in enumerate(self.seating(), start=1) if name in people)

    def call(self, caller, partner, result="won", *, session=None):
        session = session or self.session(self.table_of(caller))
        caller, partner = (Roster(session).find(name).key for name in (caller, partner))
        call = Call(caller=caller, partners=(partner,), bid_at_least=61, result=Result(result))
        return play.add_hand(session, call).change

    def score(self, number, *points, round=None):
        """One hand with these points, in order of play."""
        session = self.session(number, round)
        scores = dict(zip(session.seats, points, strict=True))
        return play.add_hand(session, Scores(scores=scores)).change

    def play_in_order(self):
        """At each table the first dealer wins, and so on. No two tables give the same points."""
        for number, people in enumerate(self.seating(), start=1):
            steps = range(len(people) - 1, -len(people), -2)
            self.score(number, *(10 * step + number for step in steps))
        return self

    @property
    def standings(self):
        state = self.state
        return [(row.place, state.people[row.who].name, row.score) for row in state.standings]

    @property
    def order(self):
        return [name for _place, name, _score in self.standings]

    def score_of(self, name):
        return next(score for _place, each, score in self.standings if each == name)


def pairs(count):
    people = names(2 * count)
    return [Named(f"{a} e {b}", [a, b]) for a, b in zip(people[::2], people[1::2], strict=True)]


class Cup(Hall):
    """Pairs at Briscola, best of three. The pair that entered first is the strongest."""

    def __init__(self, sides=4, **setup):
        sides = pairs(sides) if isinstance(sides, int) else sides
        super().__init__(sides, **{"variant": "briscola", "rules": {"games_to_win": 2}} | setup)

    def match(self, key):
        return self.state.matches[key]

    def sides(self, key):
        return [side and side.name for side in self.match(key).sides]

    @property
    def called(self):
        return {match.table: match.key for match in self.state.undecided if match.table}

    def win(self, key, side=0, games=(2, 0)):
        self.do(matches.set_result, key, self.match(key).sides[side].id, games)
        return self

    def play_stage(self):
        while ready := [match for match in self.state.undecided if match.is_ready]:
            self.do(matches.set_result, ready[0].key, min(ready[0].ids), (2, 1))
        return self

    def sheet(self, key):
        return Session.objects.get(pk=self.match(key).row.session)

    def deal(self, key, side=0, *, session=None):
        """One game on the sheet, as its card would enter it."""
        with TestCase.captureOnCommitCallbacks(execute=True):
            return play.add_hand(session or self.sheet(key), Deal(won_by=f"p{side}")).change
