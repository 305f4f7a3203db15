from typing import Any

from django.core.management import BaseCommand

from scorekeeper.play import services
from scorekeeper.play.access import session_url
from scorekeeper.play.services.sample import sample_evening


class Command(BaseCommand):
    help = "Load a sample evening, and print its links."
    needs_database = True

    def handle(self, *args: Any, **options: Any) -> None:
        session = services.store_evening(sample_evening("Giovedì", "Europe/Rome"))
        self.stdout.write("Add one of these to the server's address, or paste it on the home page.")
        self.stdout.write(f"Keeper's link: {session_url(session.keeper_link)}")
        self.stdout.write(f"Watch link:    {session_url(session.watch_link)}")
