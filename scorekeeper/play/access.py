"""A session's links."""

from functools import cached_property

from scorekeeper.common.links import Visit

from .models import Session
from .roster import Roster


class SessionVisit(Visit[Session]):
    model, route, cookie = Session, "play:session", "sessions"

    @property
    def session(self) -> Session:
        return self.stored

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.stored)


class RecapVisit(Visit[Session]):
    """A link of its own, which opens nothing else, since chats get forwarded."""

    model, route, link_fields = Session, "play:recap", ("recap_link",)


session_view, session_url = SessionVisit.view, SessionVisit.url_of
