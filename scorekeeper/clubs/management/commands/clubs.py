from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Count

from scorekeeper.clubs import services
from scorekeeper.clubs.access import club_url
from scorekeeper.clubs.models import Club


class Command(BaseCommand):
    help = "List the clubs, or reissue a lost keeper's link."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--reissue",
            type=int,
            metavar="ID",
            help="print a new keeper's link for this club; the old one stops working",
        )

    def handle(self, *args: Any, reissue: int | None, **options: Any) -> None:
        if reissue is None:
            self.stdout.write(f"{'ID':>6}  {'Evenings':>8}  Name")
            for each in Club.objects.annotate(played=Count("evenings")).order_by("pk"):
                self.stdout.write(f"{each.pk:>6}  {each.played:>8}  {each.name}")
        elif club := Club.objects.filter(pk=reissue).first():
            link = services.replace_link(club, keeper=True).keeper_link
            self.stdout.write(f"Keeper's link: {club_url(link)}")
        else:
            raise CommandError(f"There is no club {reissue}. Run `scorekeeper clubs`.")
