"""What is still owed from the sessions before a rematch."""

from dataclasses import dataclass

from django.http import HttpRequest

from ..access import SessionVisit
from ..models import Session
from ..roster import Roster
from ..services.rematches import earlier_sessions
from ..settlement import settlement_of
from ..wording.money import open_debts

SESSIONS_BACK = 5


@dataclass(frozen=True)
class Unpaid:
    """`link` is set only if this phone already holds it. A rematch never reveals it."""

    session: Session
    debts: list[str]
    link: str | None


def unpaid_before(request: HttpRequest, session: Session) -> list[Unpaid]:
    found = []
    for earlier in earlier_sessions(session, SESSIONS_BACK):
        settlement = settlement_of(earlier)
        if debts := settlement and open_debts(settlement, Roster(earlier)):
            held = SessionVisit.held_visit(request, earlier.pk)
            found.append(Unpaid(earlier, debts, held.link if held else None))
    return found
