"""Template helpers for a tournament's pages and its tables': `{% load tournaments %}`."""

from collections.abc import Mapping

from django import template
from django.db.models import Q
from django.http import HttpRequest

from scorekeeper.common.browsers import browser_of
from scorekeeper.common.rooms import Room
from scorekeeper.play.access import SessionVisit
from scorekeeper.play.models import Session
from scorekeeper.play.services.uncounted_hands import late_hands

from ..access import CardVisit, TournamentVisit
from ..models import Card, Match, Table
from ..screens import wording
from ..state import Phase

register = template.Library()
register.filter(wording.format_in_words)
register.filter(wording.when_and_where)


@register.filter
def up_to(count: int) -> range:
    return range(count)


@register.simple_tag
def tournament_of(request: HttpRequest, visit: SessionVisit) -> TournamentVisit | None:
    """The table's tournament, if this phone holds a link to it. A table's link gives none."""
    return TournamentVisit.held_visit(request, Room.named(visit.session.host).id)


@register.simple_tag
def card_of(request: HttpRequest, visit: SessionVisit) -> Card | None:
    """The table's card, if this phone has scanned it. A sheet's link gives that sheet alone."""
    if not visit.session.is_limited:
        return None
    held = browser_of(request).bookmarks(CardVisit.listed_as).values("link")
    at_table = Table.objects.filter(session=visit.session).values("number")
    in_match = Match.objects.filter(session=visit.session).values("table")
    tournament_id = Room.named(visit.session.host).id
    cards = Card.objects.filter(tournament=tournament_id, link__in=held)
    return cards.filter(Q(number__in=at_table) | Q(number__in=in_match)).first()


@register.filter
def shortened(name: str, labels: Mapping[str, str]) -> str:
    """`labels` is from `names_within` or `side_labels`."""
    return labels.get(name, name)


@register.filter
def is_on_paper(visit: SessionVisit) -> bool:
    typed = Match.objects.filter(session=visit.session).exclude(source=Match.Source.SHEET)
    return (
        any(Table.objects.filter(session=visit.session).values_list("paper", flat=True))
        or typed.exists()
    )


@register.simple_tag
def undone_with_late_hands(visit: TournamentVisit) -> list[SessionVisit]:
    """For the organiser: the withdrawn sheets whose hands could not be moved without a question."""
    if not visit.is_keeper or visit.state.phase is Phase.DRAWN:  # the start may yet move them
        return []
    late = late_hands(visit.tournament.undone_tables.values("session"))
    sessions = Session.objects.filter(pk__in={change.session_id for change in late}).order_by("pk")
    return [SessionVisit(session, session.keeper_link) for session in sessions]
