from collections.abc import Iterator
from typing import Any

from django.db.models import Count

from scorekeeper.common.reissuing import ReissuingCommand

from ...access import TournamentVisit


class Command(ReissuingCommand):
    help = "List the tournaments, or reissue a lost keeper's link."
    kind = TournamentVisit

    def lines(self, stored: Any) -> Iterator[str]:
        yield f"{'ID':>6}  {'Created':10}  Entrants  Name"
        for each in stored.annotate(people=Count("entrants")):
            yield f"{each.pk:>6}  {each.created_at.date()}  {each.people:>8}  {each}"
