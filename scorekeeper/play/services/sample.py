"""A made-up session, for trying the app."""

from datetime import timedelta

from django.utils import timezone

from scorekeeper.common.terms import MoneyTerms
from scorekeeper.drawing import Lots
from scorekeeper.scoring import Call, Card, Entry, Passed, Rank, Result, Suit, Void
from scorekeeper.scoring.seating import line_up

from ..models import Session
from ..session_data import SessionData, Settings, SharedCost, WrittenRow
from .hands import add_hand

PLAYERS = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio")
MINUTES_A_HAND = 6
HANDS: tuple[Entry, ...] = (
    Call(caller="Carla", partners=("Elena",), bid_at_least=61, result=Result.WON),
    Call(caller="Fabio", partners=("Anna",), bid=72, points=80, card=Card(Rank.DUE, Suit.COPPE)),
    Passed(),
    Call(caller="Bruno", partners=("Carla",), bid_at_least=61, result=Result.LOST),
    Call(caller="Anna", bid_at_least=61, result=Result.WON),
    Void(),
    Call(caller="Dario", partners=("Bruno",), bid_at_least=61, result=Result.WON),
    Call(caller="Elena", carichi=True, points=58),
    Call(caller="Carla", partners=("Dario",), bid=65, points=120),
    Call(caller="Anna", partners=("Elena",), bid_at_least=71, result=Result.LOST),
    Call(caller="Fabio", partners=("Bruno",), bid_at_least=61, result=Result.WON),
    Call(caller="Carla", partners=("Anna",), bid_at_least=71, result=Result.WON),
)


def sample_session_data(title: str, time_zone: str) -> SessionData:
    """Still in play, so that a hand can be added."""
    pace = timedelta(minutes=MINUTES_A_HAND)
    start = timezone.now() - pace * len(HANDS)
    return SessionData(
        variant="chiamata",
        players=PLAYERS,
        rules={"double_after": ["void"]},
        settings=Settings(title, MoneyTerms(50)),
        rows=tuple(
            WrittenRow(entry, played_at=start + pace * number)
            for number, entry in enumerate(HANDS, start=1)
        ),
        costs=(SharedCost("Vino", "Dario", 1200, PLAYERS),),
        time_zone=time_zone,
        started_at=start,
    )


def mark_as_sample(session: Session) -> None:
    session.is_sample = True
    session.save(update_fields=["is_sample"])


def play_by_lot(session: Session, hands: int, lots: Lots) -> Session:
    for _hand in range(hands):
        playing = line_up(session.game, session.rules, session.seats, session.dealer).playing
        caller, partner, *_others = lots.shuffled(playing)
        result = lots.pick((Result.WON, Result.WON, Result.LOST))
        call = Call(caller=caller, partners=(partner,), bid_at_least=61, result=result)
        session = add_hand(session, call).session
    return session
