from collections.abc import Iterator
from typing import Any

from scorekeeper.common.reissuing import ReissuingCommand

from ...access import SessionVisit


class Command(ReissuingCommand):
    help = "List the sessions, or reissue a lost keeper's link."
    kind = SessionVisit
    before_link = "Add this to the server's address, or paste it on the home page:\n"

    def lines(self, stored: Any) -> Iterator[str]:
        yield f"{'ID':>6}  {'DATE':10}  HANDS  SESSION"
        for each in stored.prefetch_related("players").iterator(500):
            names = ", ".join(player.name for player in each.players.all())
            yield f"{each.pk:>6}  {each.played_on}  {each.hands_played:>5}  {each}: {names}"
