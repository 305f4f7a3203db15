"""A session's links."""

from functools import cached_property

from scorekeeper.common.links import Visit

from .models import Session
from .roster import Roster
from .services.rematches import link_onwards

MOST_REMATCHES_FOLLOWED = 100


class SessionVisit(Visit[Session]):
    model, route, cookie = Session, "play:session", "sessions"

    @property
    def session(self) -> Session:
        return self.stored

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.stored)

    @cached_property
    def rematch(self) -> "SessionVisit | None":
        """The latest evening that this link leads on to."""
        latest = self
        for _ in range(MOST_REMATCHES_FOLLOWED):
            session = latest.session
            if not (session.rematch and (link := link_onwards(session, latest.link))):
                break
            latest = SessionVisit(session.rematch, link)
        return None if latest is self else latest


class RecapVisit(Visit[Session]):
    """A link of its own, which opens nothing else, since chats get forwarded."""

    model, route, link_fields = Session, "play:recap", ("recap_link",)


session_view, session_url = SessionVisit.view, SessionVisit.url_of
