"""One table of one round: its totals, who really played at it, and a result from paper."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Missing
from scorekeeper.common.http import posted, see_other, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.common.names import sort_key

from ..access import TournamentVisit, tournament_view
from ..forms.people import PaperForm
from ..screens.tables import place_points
from ..services import tables as services
from ..services.seats import credit_hands
from ..state import RoundState, TableState
from .confirming import after_preview
from .sheets import act_on_sheet, card_url, sheet_context


def _find(visit: TournamentVisit, table_id: int) -> tuple[RoundState, TableState]:
    for played in visit.state.rounds:
        for table in played.tables:
            if table.id == table_id:
                return played, table
    raise Missing


def _act(request: HttpRequest, visit: TournamentVisit, table: TableState) -> HttpResponse:
    given = visit.tournament, guard_of(request), table.id
    if key := request.POST.get("player"):
        write = partial(credit_hands, *given, key, whole_number(request.POST.get("was")))
        return after_preview(request, visit, write, request.path)
    if "use_sheet" in request.POST:
        services.set_paper_result(*given, {})
    act_on_sheet(request, visit, table.session)
    return see_other(request.path)


@tournament_view("GET", "POST")
def table(request: HttpRequest, visit: TournamentVisit, table_id: int) -> HttpResponse:
    played, shown = _find(visit, table_id)
    if request.method == "POST":
        return _act(request, visit, shown)
    people = (person for person in visit.state.people.values() if not person.never_came)
    return visit.page(
        request,
        "table",
        round=played,
        table=shown,
        title=played.title_of(shown),
        lines=[(x, place_points(visit.tournament, played, x)) for x in shown.ranking],
        people=sorted(people, key=lambda person: sort_key(person.name)),
        card_url="" if played.closed_at else card_url(request, visit, shown.number),
        **sheet_context(visit, shown.session),
    )


@tournament_view("GET", "POST", keeper=True)
def paper(request: HttpRequest, visit: TournamentVisit, table_id: int) -> HttpResponse:
    played, shown = _find(visit, table_id)
    form = PaperForm(posted(request), shown)

    def save() -> str:
        services.set_paper_result(visit.tournament, guard_of(request), table_id, form.totals)
        is_done = played.is_in_play and not sum(form.totals.values())
        return visit.url if is_done else visit.page_url("tournaments:table", table_id)

    return visit.form_page(request, "paper", form, save, title=played.title_of(shown), table=shown)
