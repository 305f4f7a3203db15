from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from scorekeeper.common.terms import MoneyTerms
from scorekeeper.play import services
from scorekeeper.play.access import session_url
from scorekeeper.play.evening import Evening, Settings, SharedCost, WrittenRow
from scorekeeper.scoring import Call, Card, Entry, Passed, Rank, Result, Suit, Void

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


class Command(BaseCommand):
    help = "Load a sample evening, and print its links."
    needs_database = True

    def handle(self, *args: Any, **options: Any) -> None:
        pace = timedelta(minutes=MINUTES_A_HAND)
        start = timezone.now() - pace * len(HANDS)
        session = services.store_evening(
            Evening(
                variant="chiamata",
                players=PLAYERS,
                rules={"double_after": ["void"]},
                settings=Settings("Giovedì", MoneyTerms(50)),
                rows=tuple(
                    WrittenRow(entry, played_at=start + pace * number)
                    for number, entry in enumerate(HANDS, start=1)
                ),
                costs=(SharedCost("Vino", "Dario", 1200, PLAYERS),),
                time_zone="Europe/Rome",
                started_at=start,
            )
        )
        self.stdout.write("Add one of these to the server's address, or paste it on the home page.")
        self.stdout.write(f"Keeper's link: {session_url(session.keeper_link)}")
        self.stdout.write(f"Watch link:    {session_url(session.watch_link)}")
