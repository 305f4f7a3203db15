"""The room's screen, and the tables' cards."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from scorekeeper.common.http import go_to, render_page, see_other
from scorekeeper.common.idempotency import guard_of
from scorekeeper.play.access import session_url

from ..access import CardVisit, TournamentVisit, tournament_view
from ..models import Stage, Table
from ..screens import wording
from ..screens.room import screen_content
from ..screens.tables import clock_of
from ..services.draws import tables_needed
from ..services.setup import replace_cards


@tournament_view("GET")
def screen(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament, state = visit.tournament, visit.state
    if visit.is_keeper:
        # The whole room can read this page's address.
        return see_other(reverse("tournaments:screen", args=[tournament.watch_link]))
    return visit.page(
        request,
        "screen",
        pace=0,
        clock=clock_of(state, timezone.now(), bare=True),
        headline=wording.headline(state),
        room=partial(screen_content, tournament, state),
        watch_url=visit.sharing(request)["watch_url"],
    )


@tournament_view("GET", "POST", keeper=True)
def cards(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament, state = visit.tournament, visit.state
    if request.method == "POST":
        replace_cards(tournament, guard_of(request))
        return see_other(request.path)
    present = sum(not person.has_withdrawn for person in state.people.values())
    drawn = len(state.latest.tables) if state.latest else 1
    needed = tournament.cards.filter(number__lte=max(drawn, tables_needed(tournament, present)))
    listed = [(card, request.build_absolute_uri(CardVisit.url_of(card.link))) for card in needed]
    return visit.page(request, "cards", cards=listed, **visit.sharing(request))


@CardVisit.view("GET")
def card(request: HttpRequest, visit: CardVisit) -> HttpResponse:
    """The table's sheet while there is play at it, and otherwise a page that waits for the next."""
    tournament = visit.stored
    visit.remember(request)
    called = tournament.matches.filter(is_called=True, table=visit.number)
    if link := called.values_list("session__scorer_link", flat=True).first():
        return go_to(request, session_url(link))
    tables = Table.objects.filter(round__tournament=tournament, number=visit.number)
    table = tables.select_related("round", "session").order_by("round__number").last()
    sheet = session_url(table.session.scorer_link or "") if table and table.session else ""
    if table and sheet and not table.round.closed_at:
        return go_to(request, sheet)
    context: dict[str, object] = {
        "visit": visit,
        "tournament": tournament,
        "table": table,
        "sheet": sheet,
    }
    context["is_done"] = tournament.rounds.filter(stage=Stage.FINAL).exists()
    if table and not sheet:
        context["names"] = table.seats.values_list("entrant__name", flat=True)
    return render_page(request, "tournaments/card.html", context)
