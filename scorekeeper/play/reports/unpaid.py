"""What is still owed from the sessions before a rematch."""

from dataclasses import dataclass

from django.http import HttpRequest

from scorekeeper.common.link_cookies import remembered_links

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
    held, found = remembered_links(request, SessionVisit.cookie), []
    for earlier in earlier_sessions(session, SESSIONS_BACK):
        settlement = settlement_of(earlier)
        if debts := settlement and open_debts(settlement, Roster(earlier)):
            links = (link for link in SessionVisit.links_of(earlier) if link in held)
            found.append(Unpaid(earlier, debts, next(links, None)))
    return found
