"""The screens that show the score: the main one, the table view and the whole sheet."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import render_page, whole_number

from ..access import SessionVisit, session_view
from ..board.grid import SHEET_PAGE, grid_context
from ..board.state import Board
from ..entry.panel import EntryOptions, as_data, entry_fields
from ..settlement import settlement_of
from .standings import standings_page


def main_page(
    request: HttpRequest,
    visit: SessionVisit,
    data: QueryDict | None = None,
    status: int = 200,
    refusal: Refused | None = None,
) -> HttpResponse:
    """The main screen; with `data`, as the keeper had filled it in."""
    session = visit.session
    board = Board(session)
    # A refused form comes back at another address, where relative links would not work.
    state = board.state("" if data is None else visit.link)
    context = {"visit": visit, "board": state.pop("html"), "undo": state.pop("undo")}
    if visit.is_keeper:
        if data is None:
            data = as_data(state["contract"] or {})
        options = EntryOptions(
            is_new=True,
            has_stake=bool(session.stake_cents),
            has_contract=bool(board.contract),
            last_playing=tuple(state["last"]),
        )
        number = session.row_count + 1
        context["fields"] = entry_fields(board.table, board.roster, number, options, data, refusal)
    context["state"] = state
    return render(request, "play/session/main.html", context, status=status)


@session_view("GET")
def main(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    # A phone with hands still to send asks for the entry screen even after the end.
    if visit.session.ended_at and "play" not in request.GET:
        response = standings_page(request, visit, is_main=True)
    else:
        response = main_page(request, visit)
    visit.remember(request, response)
    return response


@session_view("GET")
def state(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """What the event stream sends, for a tab that has no stream of its own."""
    if whole_number(request.GET.get("since")) == visit.session.version:
        return HttpResponse(status=204)
    return JsonResponse(Board(visit.session).state())


@session_view("GET")
def amounts(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """What the main screen keeps, to show the money without a connection."""
    session, settlement = visit.session, settlement_of(visit.session)
    accounts = settlement.accounts if settlement else {}
    return JsonResponse(
        {
            "version": session.version,
            "stake": session.stake_cents,
            "currency": session.currency,
            "totals": session.totals,
            "cents": {key: account.balance_cents for key, account in accounts.items()},
        }
    )


@session_view("GET")
def table_view(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    board = Board(visit.session)
    context = board.notices() | {"visit": visit, "ranking": board.roster.ranking, "now": board.now}
    return render_page(request, "play/session/table.html", context)


@session_view("GET")
def sheet(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    session = visit.session
    page = Paginator(session.hands.whole(), SHEET_PAGE).get_page(request.GET.get("page"))
    hands = list(page)
    running = None
    if "running" in request.GET:
        above = session.hands.filter(position__lt=page.start_index())
        sums: Counter[str] = Counter()
        for payouts in above.values_list("payouts", flat=True):
            sums.update(payouts)
        running = []
        for hand in hands:
            sums.update(hand.payouts)
            running.append(dict(sums))
    context = grid_context(hands, visit.roster.columns, session.totals, running) | {
        "visit": visit,
        "page": page,
        "running": running is not None,
    }
    return render_page(request, "play/session/sheet.html", context)
