from typing import Any

from django.core.management import CommandError

from scorekeeper.common.jobs import finished
from scorekeeper.common.reissuing import ReissuingCommand
from scorekeeper.play import services
from scorekeeper.play.access import session_url
from scorekeeper.play.models import Session


class Command(ReissuingCommand):
    help = "List the sessions, or reissue a lost keeper's link."

    def handle(self, *args: Any, reissue: int | None, **options: Any) -> None:
        if reissue is None:
            self._list()
            return
        session = finished(Session).filter(pk=reissue).first()
        if session is None:
            raise CommandError(f"There is no session {reissue}. `scorekeeper sessions` lists them.")
        link = services.replace_link(session, keeper=True).session.keeper_link
        self.stdout.write("Add this to the server's address, or paste it on the home page:")
        self.stdout.write(session_url(link))

    def _list(self) -> None:
        self.stdout.write(f"{'ID':>6}  {'DATE':10}  HANDS  SESSION")
        for session in finished(Session).order_by("pk").prefetch_related("players").iterator(500):
            names = ", ".join(player.name for player in session.players.all())
            self.stdout.write(
                f"{session.pk:>6}  {session.played_on}  {session.hands_played:>5}  "
                f"{session}: {names}"
            )
