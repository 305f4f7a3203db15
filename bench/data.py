"""Seeded sessions and clubs to measure on. Runs in a process with Django set up."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from bench.client import KEEPERS_PHONE
from scorekeeper.clubs import services as club_services
from scorekeeper.clubs.models import ORDER_PLAYED, Club, Season
from scorekeeper.clubs.results.refresh import refreshed
from scorekeeper.clubs.services.evenings import attach
from scorekeeper.clubs.services.results import store_result
from scorekeeper.common.idempotency import UNGUARDED, guard_in
from scorekeeper.common.models import new_link
from scorekeeper.common.terms import MoneyTerms
from scorekeeper.drawing import Lots
from scorekeeper.play import services
from scorekeeper.play.entry_json import renamed
from scorekeeper.play.models import Change, Hand, Session
from scorekeeper.play.services.sample import play_by_lot
from scorekeeper.play.session_data import SessionData, Settings, WrittenRow
from scorekeeper.ranking import PRESETS
from scorekeeper.scoring import Call, Result
from scorekeeper.tournaments.services import rounds
from scorekeeper.tournaments.services.entrants import Named
from scorekeeper.tournaments.services.setup import Setup, create_tournament

ROSTER = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Ivo", "Lia", "Marco")
FIVE = ROSTER[:5]
HANDS_AN_EVENING = 40
TABLES_A_NIGHT = 2
NIGHTS_A_SEASON = 50


def _call(dice: random.Random, players: Sequence[str]) -> Call:
    caller, partner = dice.sample(players, 2)
    return Call(caller=caller, partners=(partner,), result=dice.choice([Result.WON, Result.LOST]))


def _store(
    dice: random.Random, players: Sequence[str], hands: int, ended: datetime | None = None
) -> Session:
    evening = SessionData(
        "chiamata",
        tuple(players),
        settings=Settings(terms=MoneyTerms(10)),
        rows=tuple(WrittenRow(_call(dice, players)) for _ in range(hands)),
        time_zone="Europe/Rome",
        started_at=ended,
        ended_at=ended,
    )
    return services.store_session(evening)


def _played_session(dice: random.Random, hands: int) -> Session:
    """With a line of history for each hand, as if they had been entered one by one."""
    session = _store(dice, FIVE, hands - 1)
    Session.objects.filter(pk=session.pk).update(version=hands - 1)
    session.refresh_from_db()
    entry = renamed(_call(dice, FIVE), lambda name: f"p{FIVE.index(name)}")
    keeper = guard_in(QueryDict(f"phone={KEEPERS_PHONE}"))
    last = services.add_hand(session, entry, keeper).change
    assert last is not None
    Change.objects.bulk_create(
        Change(
            session=session,
            version=position,
            topic=last.topic,
            uid=uid,
            after=last.after,
            key=new_link(),
            phone=last.phone,
            undo_next=position,
            made_at=last.made_at,
        )
        for position, uid in session.hands.exclude(uid=last.uid).values_list("position", "uid")
    )
    return session


@transaction.atomic
def sessions(count: int, hands: int) -> list[tuple[str, str, int]]:
    """For each new session: its keeper's link, its watch link and its version."""
    dice = random.Random(hands)
    made = [_played_session(dice, hands) for _ in range(count)]
    return [(session.keeper_link, session.watch_link, hands) for session in made]


def club(hands: int) -> tuple[str, tuple[str, str, int]]:
    """A club's watch link, and the session that it is playing tonight, late in a season."""
    dice = random.Random(hands)
    circle = club_services.create_club(club_services.Defaults("Il Circolo"), ROSTER)
    yesterday = timezone.now().astimezone(UTC) - timedelta(days=1)
    with transaction.atomic():
        for number in range(hands // HANDS_AN_EVENING):
            ended = yesterday - timedelta(days=number // TABLES_A_NIGHT)
            attach(circle, _store(dice, dice.sample(ROSTER, 5), HANDS_AN_EVENING, ended), {})
        tonight = _played_session(dice, 1)
        attach(circle, tonight, {})
    today = tonight.played_on
    span = {"starts_on": today - timedelta(NIGHTS_A_SEASON), "ends_on": today + timedelta(1)}
    club_services.save_season(refreshed(circle), Season(name="Now", place_points=[3, 2, 1], **span))
    return circle.watch_link, (tonight.keeper_link, tonight.watch_link, 1)


def empty_club() -> str:
    """Its keeper's link."""
    return club_services.create_club(club_services.Defaults("Il Bar"), FIVE).keeper_link


def oldest_hand() -> tuple[str, str, list[str]]:
    """Of the latest club: its session's keeper's link, its id, and who played."""
    session = Club.objects.latest("pk").evenings.earliest(*ORDER_PLAYED).session
    names = [player.name for player in session.players.all()]
    return session.keeper_link, session.hands.earliest("position").uid, names


@transaction.atomic
def league(people: int, nights: int) -> tuple[str, tuple[str, str, int]]:
    """As `club`: a Grand Prix season in which everybody plays every night, at tables of five."""
    dice, names = random.Random(people), [f"Player {number}" for number in range(people)]
    circle = club_services.create_club(club_services.Defaults("La Lega"), [*FIVE, *names[5:]])
    members = list(circle.members.all())
    tonight = _played_session(dice, 1)
    attach(circle, tonight, {})
    first = tonight.played_on - timedelta(nights - 1)
    for night in (first + timedelta(number) for number in range(nights)):
        dice.shuffle(members)
        for seat in range(0, people, len(FIVE)):
            totals = {member: dice.randint(-30, 30) for member in members[seat : seat + len(FIVE)]}
            store_result(circle, night, totals, "chiamata")
        circle.jokers.create(night=night, member=members[0])
    season = Season(name="Now", starts_on=first, ends_on=tonight.played_on + timedelta(1))
    season.formula = replace(PRESETS["grand_prix"], planned_nights=nights, drop_worst=5)
    club_services.save_season(circle, season)
    return circle.watch_link, (tonight.keeper_link, tonight.watch_link, 1)


def stored_hands() -> dict[str, list[str]]:
    """By keeper's link, the ids of the session's hands in order."""
    return {
        session.keeper_link: list(session.hands.order_by("position").values_list("uid", flat=True))
        for session in Session.objects.all()
    }


def tournament(entrants: int, planned_rounds: int) -> list[str]:
    """Its two links. The first round is in play."""
    names = [f"Player-{number}" for number in range(entrants)]
    made = create_tournament(Setup(planned_rounds=planned_rounds, fee_cents=500), names)
    rounds.advance(made, UNGUARDED)
    return [made.keeper_link, made.watch_link]


def pairs(count: int, format: str) -> list[str]:
    """The two links of a tournament that is not drawn yet."""
    sides = [Named(f"A{n} e B{n}", [f"A{n}", f"B{n}"]) for n in range(count)]
    made = create_tournament(Setup(variant="briscola", format=format), sides)
    return [made.keeper_link, made.watch_link]


def play_a_round(hands: int) -> list[tuple[str, str, int]]:
    """At every table of the round in play. Gives each one's links and version."""
    playing = Session.objects.exclude(host="").filter(ended_at=None)
    with transaction.atomic():
        sessions = [play_by_lot(session, hands, Lots(session.pk)) for session in playing]
        # Or the next hand might be taken for a second phone's copy of the last.
        Hand.objects.update(played_at=timezone.now() - timedelta(minutes=4))
    return [(each.scorer_link or "", each.watch_link, each.version) for each in sessions]
