from typing import Any

from django.core.management import BaseCommand

from scorekeeper.clubs.access import club_url
from scorekeeper.clubs.services.sample import sample_club
from scorekeeper.play import services
from scorekeeper.play.access import session_url
from scorekeeper.play.services.sample import sample_session_data
from scorekeeper.tournaments.access import tournament_url
from scorekeeper.tournaments.services.sample import sample_tournament

ZONE = "Europe/Rome"


class Command(BaseCommand):
    help = "Load a sample evening, a club and a tournament, and print their links."
    needs_database = True

    def handle(self, *args: Any, **options: Any) -> None:
        session = services.store_session(sample_session_data("Giovedì", ZONE))
        club = sample_club("Lega del Giovedì", "Campionato", ZONE)
        tournament = sample_tournament("Torneo della Sagra", ZONE)
        self.stdout.write("Add one of these to the server's address, or paste it on the home page.")
        self.stdout.write(f"Keeper's link: {session_url(session.keeper_link)}")
        self.stdout.write(f"Watch link:    {session_url(session.watch_link)}")
        self.stdout.write(f"A club:        {club_url(club.keeper_link)}")
        self.stdout.write(f"A tournament:  {tournament_url(tournament.keeper_link)}")
