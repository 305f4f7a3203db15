"""Asks a keeper where late hands belong. It is also the page of a withdrawn sheet."""

from dataclasses import dataclass, field
from datetime import datetime

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.http import go_to, see_other, whole_number

from .. import services
from ..access import SessionVisit, needs, session_view
from ..models import Change, Hand
from ..services.late_hands import as_played_at, move_late_hand
from ..services.merge.conflicts import duplicate_of
from ..services.rights import HostDecides
from ..services.uncounted_hands import late_hands, leave_out
from ..wording.hands import describe_hand


@dataclass
class Option:
    """Another sheet on which a late hand can count."""

    where: str
    visit: SessionVisit
    twin: Hand | None


@dataclass
class LateHand:
    version: int
    text: str
    played_at: datetime
    twin: Hand | None
    options: list[Option] = field(default_factory=list)
    obstacle: str = ""  # why it cannot count on another sheet


def _can_decide(visit: SessionVisit) -> bool:
    """At a tournament's closed table, the organiser decides on the tournament's own pages."""
    return visit.is_keeper and (visit.session.is_withdrawn or not visit.session.host)


def _undecided(visit: SessionVisit) -> list[Change]:
    return late_hands([visit.session.pk]) if _can_decide(visit) else []


def needs_late_page(visit: SessionVisit) -> bool:
    return visit.session.is_withdrawn or bool(_undecided(visit))


def _other_sheets(
    request: HttpRequest, visit: SessionVisit, late: Change
) -> dict[str, SessionVisit]:
    """The successor or rematch that was in play when the hand was entered, and the latest one."""
    other = visit.successor(request) or visit.next_rematch
    played_at = datetime.fromisoformat(late.after["played_at"])
    while other and (later := other.next_rematch) and later.session.started_at <= played_at:
        other = later
    sheets = {"there": other, "latest": other and other.rematch}
    return {where: sheet for where, sheet in sheets.items() if sheet and sheet.is_keeper}


def _shown(request: HttpRequest, visit: SessionVisit, late: Change) -> LateHand:
    hand = late.after
    played_at = datetime.fromisoformat(hand["played_at"])
    text, twin = describe_hand(hand, visit.roster), duplicate_of(visit.session, hand)
    # A hand that is sent on from this sheet is still on it.
    shown = LateHand(late.version, text, played_at, twin if twin and twin.uid != late.uid else None)
    for where, other in _other_sheets(request, visit, late).items():
        try:
            there = as_played_at(other.session, visit.session, hand)
            shown.options.append(Option(where, other, duplicate_of(other.session, there)))
        except Refused as refusal:
            shown.obstacle = refusal.message
    return shown


def late_page(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    hands = [_shown(request, visit, late) for late in _undecided(visit)]
    successor = visit.successor(request)
    if not hands and (successor or not visit.session.is_withdrawn):
        return go_to(request, (successor or visit).url)
    session = visit.session
    # The next start moves them, so there is nothing to ask yet.
    awaits_start = bool(session.host) and not session.successor_id
    context = {"hands": hands, "successor": successor, "awaits_start": awaits_start}
    return visit.page(request, "late", session=session, **context)


@session_view("GET", "POST", keeper=True)
@needs("is_keeper")
def decide(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if request.method != "POST":
        return late_page(request, visit)
    if not _can_decide(visit):
        raise HostDecides
    session, version = visit.session, whole_number(request.POST.get("hand"))
    undecided, where, onwards = _undecided(visit), request.POST.get("where"), visit
    # None after a second tap, or if another keeper was quicker.
    if late := next((each for each in undecided if each.version == version), None):
        if where == "here":
            services.take_back(session, late.version)
        elif where == "nowhere":
            leave_out(session, late.version)
        elif target := _other_sheets(request, visit, late).get(where or ""):
            move_late_hand(session, late.version, target.session)
            onwards = target
        else:
            raise Missing
    return see_other(request.path if len(undecided) > 1 else onwards.url)
