from typing import Any

from django.core.management import CommandError
from django.db.models import Count

from scorekeeper.clubs import services
from scorekeeper.clubs.access import club_url
from scorekeeper.clubs.models import Club
from scorekeeper.common.jobs import finished
from scorekeeper.common.reissuing import ReissuingCommand


class Command(ReissuingCommand):
    help = "List the clubs, or reissue a lost keeper's link."

    def handle(self, *args: Any, reissue: int | None, **options: Any) -> None:
        if reissue is None:
            self.stdout.write(f"{'ID':>6}  {'Evenings':>8}  Name")
            for each in finished(Club).annotate(played=Count("evenings")).order_by("pk"):
                self.stdout.write(f"{each.pk:>6}  {each.played:>8}  {each.name}")
        elif club := finished(Club).filter(pk=reissue).first():
            link = services.replace_link(club, keeper=True).keeper_link
            self.stdout.write(f"Keeper's link: {club_url(link)}")
        else:
            raise CommandError(f"There is no club {reissue}. Run `scorekeeper clubs`.")
