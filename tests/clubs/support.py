"""A club driven through its services, with people named by their names."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from scorekeeper.clubs import services
from scorekeeper.clubs.models import Club, Season
from scorekeeper.clubs.results.leaderboards import Order, leaderboards
from scorekeeper.clubs.results.profile import Profile
from scorekeeper.clubs.results.refresh import refreshed
from scorekeeper.clubs.results.seats import results_in
from scorekeeper.clubs.tab import tabs_of
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play import services as play
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.roster import Roster
from scorekeeper.play.session_data import SessionData, Settings, WrittenRow
from scorekeeper.scoring import Call, Result, Scores

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina")
FIVE = NAMES[:5]
ROME = ZoneInfo("Europe/Rome")


def won(caller, *partners, **more):
    return Call(caller=caller, partners=partners, result=Result.WON, **more)


def lost(caller, *partners, **more):
    return Call(caller=caller, partners=partners, result=Result.LOST, **more)


def scores(*amounts, players=FIVE):
    return Scores(scores=dict(zip(players, amounts, strict=True)))


def loose_session(*entries, players=FIVE, on="2026-03-06", variant="chiamata", ended=True, **more):
    """A session outside any club. `on` is a local date, or a date and time, in Rome."""
    start = datetime.fromisoformat(on if "T" in on else f"{on}T21:00").replace(tzinfo=ROME)
    evening = SessionData(
        variant,
        tuple(players),
        rules=more.pop("rules", {}),
        settings=Settings.from_fields(more),
        rows=tuple(WrittenRow(entry) for entry in entries),
        time_zone="Europe/Rome",
        started_at=start,
        ended_at=start if ended else None,
    )
    return play.store_session(evening)


def keyed(session, entry):
    session.refresh_from_db()
    return renamed(entry, lambda name: Roster(session).find(name).key)


def enter(session, entry):
    return play.add_hand(session, keyed(session, entry)).session


def correct(session, position, entry):
    play.correct_hand(session, session.hands.get(position=position).uid, keyed(session, entry))


class Circle:
    def __init__(self, club=None, *, stake_cents=None, currency="EUR", **defaults):
        defaults["terms"] = MoneyTerms(stake_cents, currency)
        club = club or services.create_club(services.Defaults("Il Circolo", **defaults), NAMES)
        self.pk = club.pk

    @property
    def club(self):
        return refreshed(Club.objects.get(pk=self.pk))

    @property
    def url(self):
        return f"/c/{self.club.keeper_link}/"

    @property
    def watch_url(self):
        return f"/c/{self.club.watch_link}/"

    def id(self, name):
        return self.club.members.get(name=name).pk

    def roster(self):
        return dict(self.club.members.values_list("name", "status"))

    def evening(self, *entries, **options):
        session = loose_session(*entries, **{"stake_cents": self.club.stake_cents} | options)
        services.add_evening(self.club, session)
        return session

    def result(self, night, **totals):
        return services.add_result(self.club, night, totals)

    def season(self, name="League", starts="2026-01-01", ends="2026-12-31", **more):
        span = {"starts_on": date.fromisoformat(starts), "ends_on": date.fromisoformat(ends)}
        return services.save_season(self.club, Season(name=name, **span, **more))

    def boards(self, season=None, selection="all", order=Order.TOTAL):
        club = self.club
        season = season or Season(starts_on=date.min, ends_on=date.max, min_hands=club.min_hands)
        return leaderboards(club, results_in(club, season), season, selection, order)

    def board(self, figure="points", **options):
        """The one board, as (rank, name, figure)."""
        (board,) = self.boards(**options)
        return [(line.rank, line.member.name, getattr(line, figure)) for line in board.rows]

    def totals(self, **options):
        return {name: points for _rank, name, points in self.board(**options)}

    def league(self, season, *only):
        board = self.board("score", season=season, order=Order.PLACES)
        return {name: score for _rank, name, score in board if name in only or not only}

    def profile(self, name):
        return Profile(self.club.members.get(name=name))

    def debts(self, currency="EUR"):
        return [
            (debt.payer.name, debt.payee.name, debt.cents)
            for tab in tabs_of(self.club)
            for debt in tab.debts
            if tab.currency == currency
        ]

    def balances(self):
        return {
            account.member.name: account.remaining_cents
            for tab in tabs_of(self.club)
            for account in tab.accounts
            if account.remaining_cents
        }

    def pay(self, payer, payee, cents, *guard, currency="EUR", **options):
        return services.add_payment(
            self.club, self.id(payer), self.id(payee), cents, currency, *guard, **options
        )
