from typing import Any

from django.core.management.commands import runserver

from scorekeeper.site import database


class Command(runserver.Command):
    """Django's own, on a database that is ready. WhiteNoise serves the static files."""

    def handle(self, *args: Any, **options: Any) -> None:
        with database.ready():
            super().handle(*args, **options)
