"""What has to leave a device's list together, because one link leads to another."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from scorekeeper.clubs.access import ClubVisit
from scorekeeper.clubs.models import ClubEvening
from scorekeeper.common.browsers import browser_of
from scorekeeper.common.links import Visit
from scorekeeper.common.models import Bookmark
from scorekeeper.common.rooms import Room, room_of
from scorekeeper.play.access import MOST_REMATCHES_FOLLOWED, SessionVisit
from scorekeeper.play.services.rematches import earlier_sessions
from scorekeeper.site.lists import BOOKMARKED_KINDS
from scorekeeper.tournaments.access import CardVisit, TournamentVisit


def ways_in(request: HttpRequest, visit: Visit[Any]) -> list[Visit[Any]]:
    """What the device holds of this, and of the sheets, club or tournament that lead to it."""
    if not isinstance(visit, SessionVisit):
        return [*visit.remembered(request, pk=visit.stored.pk)]
    session = visit.session
    chain = [session, *earlier_sessions(session, MOST_REMATCHES_FOLLOWED)]
    sheets = SessionVisit.held(request).filter(
        Q(pk__in=[s.pk for s in chain]) | Q(successor__in=chain)
    )
    clubs = ClubEvening.objects.filter(session__in=chain).values("club")
    found: list[Visit[Any]] = [
        *SessionVisit.visits(sheets),
        *ClubVisit.remembered(request, pk__in=clubs),
    ]
    if session.host:
        return [*found, *TournamentVisit.remembered(request, pk=Room.named(session.host).id)]
    return found


def bookmarks_under(request: HttpRequest, visits: Iterable[Visit[Any]]) -> QuerySet[Bookmark]:
    """Their bookmarks, with those of a club's sheets and of a tournament's sheets and cards."""
    wanted, sheets = Q(pk=None), SessionVisit.listed_as
    for visit in visits:
        wanted |= Q(kind=visit.listed_as, stored_id=visit.stored.pk)
        if isinstance(visit, ClubVisit):
            evenings = ClubEvening.with_deleted.filter(club=visit.club)
            wanted |= Q(kind=sheets, stored_id__in=evenings.values("session"))
        elif isinstance(visit, TournamentVisit):
            tables = SessionVisit.held(request).filter(host=str(room_of(visit.stored))).order_by()
            wanted |= Q(kind=sheets, stored_id__in=tables.values("pk"))
            wanted |= Q(kind=CardVisit.listed_as, stored_id=visit.stored.pk)
    return browser_of(request).bookmarks(*BOOKMARKED_KINDS).filter(wanted)
