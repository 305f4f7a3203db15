"""The commands that list sessions, clubs or tournaments, and reissue a lost keeper's link."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from .jobs import finished
from .links import Visit


class ReissuingCommand(BaseCommand):
    needs_database = True
    kind: type[Visit[Any]]
    before_link = "Keeper's link: "

    def lines(self, stored: Any) -> Iterator[str]:
        """The list, heading first. `stored` is a query set."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        text = "print a new keeper's link for this one; the old one stops working"
        parser.add_argument("--reissue", type=int, metavar="ID", help=text)

    def handle(self, *args: Any, reissue: int | None, **options: Any) -> None:
        everything, noun = finished(self.kind.model), self.kind.model._meta.model_name
        if reissue is None:
            for line in self.lines(everything.order_by("pk")):
                self.stdout.write(line)
        elif stored := everything.filter(pk=reissue).first():
            link = self.kind(stored, stored.keeper_link).replace_link(keeper=True)
            self.stdout.write(f"{self.before_link}{self.kind.url_of(link)}")
        else:
            raise CommandError(f"There is no {noun} {reissue}. `scorekeeper {noun}s` lists them.")
