from typing import Any

from django.core.management import CommandError
from django.db.models import Count

from scorekeeper.common.idempotency import UNGUARDED
from scorekeeper.common.jobs import finished
from scorekeeper.common.reissuing import ReissuingCommand
from scorekeeper.tournaments.access import tournament_url
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.services.setup import replace_link


class Command(ReissuingCommand):
    help = "List the tournaments, or reissue a lost keeper's link."

    def handle(self, *args: Any, reissue: int | None, **options: Any) -> None:
        if reissue is None:
            self.stdout.write(f"{'ID':>6}  {'Created':10}  Entrants  Name")
            for each in finished(Tournament).annotate(people=Count("entrants")).order_by("pk"):
                created = each.created_at.date()
                self.stdout.write(f"{each.pk:>6}  {created}  {each.people:>8}  {each}")
        elif tournament := finished(Tournament).filter(pk=reissue).first():
            link = replace_link(tournament, UNGUARDED, keeper=True).keeper_link
            self.stdout.write(f"Keeper's link: {tournament_url(link)}")
        else:
            raise CommandError(f"There is no tournament {reissue}. Run `scorekeeper tournaments`.")
