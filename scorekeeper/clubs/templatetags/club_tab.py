"""Helpers for the tab, and for what an evening's Money tab says of it: `{% load club_tab %}`."""

from dataclasses import dataclass

from django import template
from django.http import HttpRequest

from scorekeeper.play.models import Session

from ..access import ClubVisit
from ..results.refresh import for_reading
from ..services.evenings import in_clubs
from ..tab.accounts import moves
from ..tab.evenings import is_cleared

register = template.Library()
register.filter(moves)


@register.filter
def negated(cents: int) -> int:
    return -cents


@dataclass(frozen=True)
class OnTheTab:
    is_cleared: bool = False
    is_taken_as_settled: bool = False
    url: str = ""  # set only if this phone holds the club's link


@register.simple_tag
def evening_on_the_tab(request: HttpRequest, session: Session) -> OnTheTab:
    if not (session.on_tab or session.ended_at):
        return OnTheTab()
    evenings = in_clubs(session).defer("contests", "ratings_before")
    if (evening := evenings.select_related("club").first()) is None:
        return OnTheTab()
    held = ClubVisit.held_visit(request, evening.club_id)
    has_tab = session.stake_cents is not None or session.costs.exists()
    url = held.page_url("clubs:tab") if held and has_tab else ""
    if evening.paid_elsewhere or not session.on_tab:
        return OnTheTab(evening.paid_elsewhere, evening.paid_elsewhere, url)
    if for_reading(evening.club).is_behind:
        return OnTheTab(url=url)
    current = evenings.first()
    return OnTheTab(current is not None and is_cleared(current), url=url)
