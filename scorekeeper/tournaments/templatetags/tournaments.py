"""Template helpers for a tournament's pages and its tables': `{% load tournaments %}`."""

from django import template
from django.http import HttpRequest

from scorekeeper.common.names import letters
from scorekeeper.common.rooms import room_of
from scorekeeper.play.access import SessionVisit

from ..access import TournamentVisit
from ..models import Card, Table

register = template.Library()


@register.simple_tag
def tournament_of(request: HttpRequest, visit: SessionVisit) -> TournamentVisit | None:
    """The table's tournament, if this phone holds a link to it. A table's link gives none."""
    held = TournamentVisit.remembered(request)
    return next((each for each in held if str(room_of(each.stored)) == visit.session.host), None)


@register.simple_tag
def card_of(visit: SessionVisit) -> Card | None:
    """The card from which a scorer's link came."""
    table = Table.objects.filter(session=visit.session).select_related("round").first()
    if table is None or not visit.session.is_limited:
        return None
    return Card.objects.filter(tournament=table.round.tournament_id, number=table.number).first()


@register.inclusion_tag("tournaments/parts/unsent.html")
def earlier_tables(request: HttpRequest, visit: object = None) -> dict[str, list[SessionVisit]]:
    """Lets the page send hands that still wait on this phone for a round that has closed."""
    own = visit.session.pk if isinstance(visit, SessionVisit) else None
    held = [each for each in SessionVisit.remembered(request) if each.session.pk != own]
    return {"visits": [each for each in held if each.is_keeper and each.session.host]}


@register.filter
def within(name: str, most: int) -> str:
    """Shortens a long name from its first word, since the last tells people apart."""
    first, _space, rest = name.partition(" ")
    if len(name) <= most or not rest or len(first) <= 2:
        return name
    kept = letters(first)[: min(len(first) - 2, max(1, most - len(rest) - 2))]
    return f"{''.join(kept)}. {rest}"


@register.filter
def is_on_paper(visit: SessionVisit) -> bool:
    return any(Table.objects.filter(session=visit.session).values_list("paper", flat=True))
