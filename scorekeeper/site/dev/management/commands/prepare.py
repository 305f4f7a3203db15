from typing import Any

from django.core.management import BaseCommand

from scorekeeper.site import database


class Command(BaseCommand):
    help = "Create or upgrade the database as `serve` does, with a backup first."

    def handle(self, *args: Any, **options: Any) -> None:
        with database.ready():
            pass
