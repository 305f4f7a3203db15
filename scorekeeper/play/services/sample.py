"""A made-up evening, for trying the app."""

from datetime import timedelta

from django.utils import timezone

from scorekeeper.common.terms import MoneyTerms
from scorekeeper.scoring import Call, Card, Entry, Passed, Rank, Result, Suit, Void

from ..evening import Evening, Settings, SharedCost, WrittenRow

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


def sample_evening(title: str, time_zone: str) -> Evening:
    """Still in play, so that a hand can be added."""
    pace = timedelta(minutes=MINUTES_A_HAND)
    start = timezone.now() - pace * len(HANDS)
    return Evening(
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
