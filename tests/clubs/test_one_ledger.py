"""Random stories of a group's money. After each step, every screen must say the same."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from django.test import Client
from django.utils import timezone

from scorekeeper.clubs.models import Club, Kind, Seat, Share, TabPayment
from scorekeeper.play import services as play
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.settlement import settlement_of
from tests.clubs import screens
from tests.clubs.support import NAMES, correct, enter, loose_session, lost, won
from tests.support.forms import Forms, text_of
from tests.support.sessions import url_of

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


class Story:
    def __init__(self, seed):
        self.chance, self.keeper = random.Random(seed), Client()
        self.couples = {name: {name} for name in NAMES}  # all who were ever joined
        self.paper = Counter()
        self.keeper.get(url_of(loose_session(ended=False, stake_cents=50)))

    @property
    def sessions(self):
        return list(Session.objects.filter(is_withdrawn=False).order_by("pk"))

    @property
    def club(self):
        return Club.objects.exclude(kind=Kind.CHAIN).first()

    @property
    def tab_url(self):
        return f"/c/{self.club.keeper_link}/tab/"

    def post(self, url, form):
        answer = self.keeper.post(url, form | {"key": self.chance.random(), "another": "1"})
        assert answer.status_code == 303, text_of(answer)
        self.keeper.get(answer.url)

    def seated(self, session):
        return [person.name for person in Roster(session).each(session.seats)]

    def random_hand(self, names):
        result = self.chance.choice([won, lost])
        return result(*self.chance.sample(names, 2), bid=self.chance.choice([61, 75, 85]))

    def hand(self):
        session = self.sessions[-1]
        enter(session, self.random_hand(self.seated(session)))

    def correction(self):
        if played := [session for session in self.sessions if session.row_count]:
            session = self.chance.choice(played)
            names = [p.name for p in Roster(session).each(session.hands.get(position=1).seats)]
            correct(session, 1, self.random_hand(names))

    def rematch(self):
        if self.chance.random() < 0.5:
            play.end_session(self.sessions[-1])
        self.post(url_of(self.sessions[-1], "again/"), {})
        session, people = self.sessions[-1], self.chance.sample(NAMES, self.chance.choice([4, 5]))
        play.arrange_table(session, people, dealer=people[0])

    def cost(self):
        session = self.chance.choice(self.sessions)
        form = {"payer": self.chance.choice(session.seats), "losers": 2, "sharers": session.seats}
        form["split"] = self.chance.choice(["some", "last"])
        self.post(url_of(session, "costs/"), form | {"amount": self.chance.randint(1, 20)})

    def couple(self):
        session = self.chance.choice(self.sessions)
        if session.households and self.chance.random() < 0.5:
            return self.post(url_of(session, "couples/"), {"split": session.households[0][0]})
        head, other = Roster(session).each(self.chance.sample(session.seats, 2))
        self.post(url_of(session, "couples/"), {"head": head.key, "other": other.key})
        joined = self.couples[head.name] | self.couples[other.name]
        self.couples |= dict.fromkeys(joined, joined)

    def kitty(self):
        session = self.sessions[-1]
        play.change_settings(session, replace(session.settings, kitty=not session.kitty))

    def found(self):
        if self.club is None:
            before, path = self.expected(), self.chance.choice(["club/new/", "account/new/"])
            self.post(url_of(self.chance.choice(self.sessions), path), {})
            assert self.expected() == before
            assert self.club.evenings.count() == len(self.sessions)

    def dinner(self):
        if club := self.club:
            ids = list(club.members.values_list("pk", flat=True))
            form = {"payer": self.chance.choice(ids), "sharers": self.chance.sample(ids, 3)}
            form |= {"amount": "10", "currency": "EUR", "paid_on": timezone.localdate()}
            self.post(f"{self.tab_url}costs/", form)

    def paper_result(self):
        if (club := self.club) and not club.kitty:
            names = self.chance.sample(list(club.members.values_list("name", flat=True)), 2)
            totals = dict(zip(names, (self.chance.randint(1, 9), 0), strict=True))
            others = "\n".join(f"{name} {total}" for name, total in totals.items())
            form = {"night": timezone.localdate(), "variant": "chiamata", "stake": "1"}
            self.post(
                f"/c/{club.keeper_link}/results/",
                form | {"others": others, f"uneven_{sum(totals.values())}": 1},
            )
            mean = Fraction(sum(totals.values()), 2)
            self.paper.update({name: int(100 * (total - mean)) for name, total in totals.items()})

    def any_screen(self):
        urls = [url_of(session, "money/") for session in self.sessions]
        return self.keeper.get(self.chance.choice(urls + [self.tab_url] * 2 if self.club else urls))

    def payment(self):
        if forms := [each for each in Forms(self.any_screen().text).forms if "due" in each[1]]:
            attributes, form = self.chance.choice(forms)
            due, before = int(form["due"][0]), screens.balances(self.transfers())
            part = self.chance.choice([due, self.chance.randint(1, due)])
            self.post(attributes["action"], form | {"amount": f"{part / 100:.2f}"})
            after = screens.balances(self.transfers())
            moved = (after.get(name, 0) - before.get(name, 0) for name in before | after)
            assert sorted(filter(None, moved)) == [-part, part]

    def mistaken_payment(self):
        page = self.any_screen()
        if removable := [f for f, _fields in Forms(page.text).forms if "/remove/" in f["action"]]:
            self.post(self.chance.choice(removable)["action"], {})
        elif payment := TabPayment.objects.filter(removed=False).last():
            url = url_of(self.sessions[-1], "account/payments/")
            self.post(url, {"remove": payment.number})

    def expected(self):
        """Each person's amount, added up from what is stored and without the tab's summaries."""
        found = self.paper.copy()
        for session in self.sessions:
            for key, account in settlement_of(session).accounts.items():
                amount = account.own_cents - account.kitty_cents + account.kitty_paid_cents
                found.update({Roster(session)[key].name: amount})
        for paid in TabPayment.objects.filter(removed=False):
            found.update({str(paid.payer): paid.cents})
            found.update({str(paid.payee): -paid.cents})
        for share in Share.objects.all():
            found.update({share.cost.payer.name: share.cents})
            found.update({share.member.name: -share.cents})
        return self.by_couple(found)

    def by_couple(self, amounts):
        return {name: sum(amounts.get(each, 0) for each in self.couples[name]) for name in NAMES}

    def transfers(self):
        url = self.tab_url if self.club else url_of(self.sessions[-1], "money/", watch=True)
        return screens.listed(screens.read(url))

    def head_of(self, name, session):
        """Who pays for them on the screens of this session."""
        if len(self.sessions) > 1 or self.club:
            seat = Seat.objects.get(evening__session=session, member__name=name)
            return str(seat.member.settles_through or name)
        roster = Roster(session)
        return roster[session.household_of(roster.find(name).key)[0]].name

    def check(self):
        transfers = self.transfers()
        amounts = screens.balances(transfers)
        assert self.by_couple(amounts) == self.expected()
        if self.club:
            parts = screens.sent_parts(f"{self.tab_url}send/")
            assert screens.listed(" ".join(parts.get("Who pays whom", []))) == transfers
            assert screens.accounts_in(parts) == amounts
        for session in {self.sessions[-1], self.chance.choice(self.sessions)}:
            self.check_session(session, transfers, amounts)

    def check_session(self, session, transfers, amounts):
        here = self.seated(session)
        heads = {name: self.head_of(name, session) for name in here}

        def of_this_table(found):
            return [each for each in found if set(each[:2]) & set(heads.values())]

        money = screens.listed(screens.read(url_of(session, "money/", watch=True)))
        assert set(money) <= set(transfers)
        assert of_this_table(money) == of_this_table(transfers)
        assert screens.listed(screens.read(f"/r/{session.recap_link}/")) == money
        if accounts := screens.accounts_in(screens.sent_parts(url_of(session, "recap/"))):
            assert sum(accounts.values()) == 0
            assert [accounts.get(name) for name in here] == [amounts.get(name) for name in here]
        for name in here if session == self.sessions[-1] else here[:1]:
            theirs = [(to, -cents) for by, to, cents in transfers if by == heads[name]]
            theirs += [(by, cents) for by, to, cents in transfers if to == heads[name]]
            phone = screens.phone_of(name)
            for path in ("?play", self.chance.choice(["money/", "standings/"])):
                page = phone.get(url_of(session, path, watch=True))
                assert screens.mine(text_of(page)) == sorted(theirs), (name, path)
            if len(self.sessions) > 1 or session.ended_at:
                at_home = screens.mine(text_of(phone.get("/")))
                assert set(at_home) <= set(theirs) and len(at_home) == min(len(theirs), 3), name


STEPS = [
    *[Story.hand] * 6,
    *[Story.payment] * 5,
    *[Story.rematch] * 3,
    *(Story.correction, Story.cost, Story.couple, Story.kitty, Story.found),
    *(Story.dinner, Story.paper_result, Story.mistaken_payment),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7))
def test_every_screen_gives_each_person_the_same_amount(seed):
    story = Story(seed)
    # Each kind of step comes at least once, and those that need an account after its founding.
    steps = story.chance.choices(STEPS, k=20)
    steps += [Story.hand, Story.rematch, Story.couple, Story.kitty, Story.correction, Story.cost]
    story.chance.shuffle(steps)
    founded = story.chance.randrange(7, len(steps))
    steps[founded:founded] = [Story.payment, Story.found, Story.dinner, Story.paper_result]
    for step in steps:
        step(story)
        story.check()
    while story.transfers():
        attributes, form = next(
            each for each in Forms(story.keeper.get(story.tab_url).text).forms if "due" in each[1]
        )
        story.post(attributes["action"], form | {"cents": "1"})
    story.check()
    assert set(story.expected().values()) == {0}
