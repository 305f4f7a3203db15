"""The sessions on a device's list, and the players who were in the latest."""

from django.db.models import QuerySet
from django.http import HttpRequest

from scorekeeper.common.names import fold

from ..access import SessionVisit
from ..models import Session

RECENT_PLAYERS = 8  # more would not fit the starting screen
RECENT_SESSIONS = 40


def listed_sessions(request: HttpRequest) -> QuerySet[Session]:
    """The latest played first, with their players. `SessionVisit.visits` takes them."""
    held = SessionVisit.held(request).filter(is_withdrawn=False)
    return held.order_by("-played_on", "-started_at", "-pk").prefetch_related("players")


def recent_players(request: HttpRequest) -> list[str]:
    """The names to suggest for a new session, those of the latest session first."""
    names: dict[str, str] = {}
    for session in listed_sessions(request).filter(is_sample=False, host="")[:RECENT_SESSIONS]:
        for player in session.players.all():
            names.setdefault(fold(player.name), player.name)
    return list(names.values())[:RECENT_PLAYERS]
