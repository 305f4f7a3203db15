"""One table of one round: its totals, its late hands, its card, and a result from paper."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse

from scorekeeper.common.errors import Missing
from scorekeeper.common.http import posted, see_other, submit, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.services.merge.conflicts import duplicate_of
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.play.wording.hands import describe_hand

from ..access import CardVisit, TournamentVisit, tournament_view
from ..forms.people import PaperForm
from ..models import Table
from ..services import tables as services
from ..services.setup import replace_cards
from ..state import RoundState, TableState


def _find(visit: TournamentVisit, table_id: int) -> tuple[RoundState, TableState]:
    for played in visit.state.rounds:
        for table in played.tables:
            if table.id == table_id:
                return played, table
    raise Missing


def _late(session: Session) -> list[dict[str, object]]:
    roster = Roster(session)
    return [
        {
            "version": change.version,
            "text": describe_hand(change.after, roster),
            "played_at": datetime.fromisoformat(change.after["played_at"]),
            "twin": duplicate_of(session, change.after),
        }
        for change in late_hands([session.pk])
    ]


def _act(request: HttpRequest, visit: TournamentVisit, table: TableState) -> None:
    tournament, guard = visit.tournament, guard_of(request)
    for name in ("accept", "leave_out"):
        if version := whole_number(request.POST.get(name)):
            services.decide_late_hand(tournament, guard, table.id, version, name == "accept")
    if "use_sheet" in request.POST:
        services.set_paper_result(tournament, guard, table.id, {})
    if "replace_card" in request.POST:
        replace_cards(tournament, guard, table.number)


@tournament_view("GET", "POST")
def table(request: HttpRequest, visit: TournamentVisit, table_id: int) -> HttpResponse:
    played, shown = _find(visit, table_id)
    if request.method == "POST":
        _act(request, visit, shown)
        return see_other(request.path)
    formula = visit.tournament.formula
    lines = [(line, line.place and formula.points_for(line.place)) for line in shown.ranking]
    context = {"round": played, "table": shown, "lines": lines}
    stored = Table.objects.filter(pk=table_id).select_related("session").first()
    if stored and stored.session:
        context["sheet_link"] = visit.sheet_link(stored.session)
        context["late"] = _late(stored.session) if visit.is_keeper and shown.late_hands else []
    if visit.is_keeper and not played.closed_at:
        card = visit.tournament.cards.get(number=shown.number)
        context["card_url"] = request.build_absolute_uri(CardVisit.url_of(card.link))
    return visit.page(request, "table", 200, **context)


@tournament_view("GET", "POST", keeper=True)
def paper(request: HttpRequest, visit: TournamentVisit, table_id: int) -> HttpResponse:
    played, shown = _find(visit, table_id)
    form = PaperForm(posted(request), shown)

    def save() -> str:
        services.set_paper_result(visit.tournament, guard_of(request), table_id, form.totals)
        is_done = played.is_in_play and not sum(form.totals.values())
        return visit.url if is_done else visit.page_url("tournaments:table", table_id)

    def show(status: int) -> HttpResponse:
        return visit.page(request, "paper", status, form=form, round=played, table=shown)

    return submit(form, save, show)
