"""The results as a picture, a list to print, and a file. Also the file's import."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from scorekeeper.common.http import download, see_other
from scorekeeper.common.idempotency import form_key
from scorekeeper.common.names import sort_key
from scorekeeper.exchange.steps import DOCUMENT_PAGES
from scorekeeper.exchange.uploads import Upload

from ..access import TournamentVisit, tournament_url, tournament_view
from ..file import read_tournament, store_tournament, tournament_json
from ..screens import wording
from ..screens.matches import side_labels
from ..screens.picture import draw_results
from ..screens.standings import rows_of
from .matches import draw_context

PRINTED_NAME = 30  # letters, on two lines of a bracket


@tournament_view("GET")
def send(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return visit.page(request, "send")


@tournament_view("GET")
def picture(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return HttpResponse(draw_results(visit.tournament, visit.state), "image/png")


@tournament_view("GET")
def printable(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """Who sits where, or the groups and the bracket. Also the standings, once there are any."""
    tournament, state = visit.tournament, visit.state
    tables = state.latest.tables if state.latest and not state.latest.closed_at else ()
    seating = [(line.name, table.number) for table in tables for line in table.seated]
    return visit.page(
        request,
        "list",
        headline=wording.headline(state),
        seating=sorted(seating, key=lambda pair: sort_key(pair[0])),
        has_results=state.has_ended
        if tournament.has_sides
        else any(r.is_ranked for r in state.standings),
        rows=rows_of(tournament, state),
        explanation=wording.ranking_in_words(tournament),
        labels=side_labels(state.people.values(), PRINTED_NAME) if tournament.has_sides else {},
        **draw_context(state),
    )


@tournament_view("GET", keeper=True)
def export(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    name = f"{slugify(visit.tournament.title) or 'tournament'}.json"
    return download(tournament_json(visit.tournament), "application/json", name)


def import_tournament(request: HttpRequest, upload: Upload, document: object) -> HttpResponse:
    file = read_tournament(document, uploaded=True)
    if "confirm" in request.POST:
        return see_other(tournament_url(store_tournament(file, form_key(request)).keeper_link))
    return render(request, "tournaments/import.html", {"file": file, "carried": upload.carried})


DOCUMENT_PAGES["tournament"] = import_tournament
