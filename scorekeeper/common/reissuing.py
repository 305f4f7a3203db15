"""What the commands that list sessions, clubs and tournaments share."""

from argparse import ArgumentParser

from django.core.management import BaseCommand


class ReissuingCommand(BaseCommand):
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--reissue",
            type=int,
            metavar="ID",
            help="print a new keeper's link for this one; the old one stops working",
        )
