"""What the organiser does with any sheet: its late hands, one more hand, and those set aside."""

from datetime import datetime
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from scorekeeper.common.errors import Refused
from scorekeeper.common.http import posted, see_other, whole_number
from scorekeeper.common.idempotency import guard_of
from scorekeeper.play.entry import fields as form
from scorekeeper.play.entry.panel import EntryOptions, entry_fields
from scorekeeper.play.entry.submission import read_whole_entry
from scorekeeper.play.models import Session
from scorekeeper.play.roster import Roster
from scorekeeper.play.services.hosting import unsent_hands
from scorekeeper.play.services.merge.conflicts import duplicate_of
from scorekeeper.play.services.uncounted_hands import late_hands
from scorekeeper.play.wording.hands import describe_hand

from ..access import CardVisit, TournamentVisit, tournament_view
from ..models import Table, UndoneTable
from ..services import matches, rounds
from ..services import tables as services
from ..services.setup import replace_cards
from ..state import MatchRow, State
from .confirming import after_preview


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


def sheet_context(visit: TournamentVisit, session_id: int | None) -> dict[str, Any]:
    if (session := Session.objects.filter(pk=session_id or 0).first()) is None:
        return {}
    late = _late(session) if visit.is_keeper else []
    return {"sheet": session, "sheet_link": visit.sheet_link(session), "late": late}


def card_url(request: HttpRequest, visit: TournamentVisit, number: int | None) -> str:
    card = visit.tournament.cards.filter(number=number or 0).first() if visit.is_keeper else None
    return request.build_absolute_uri(CardVisit.url_of(card.link)) if card else ""


def act_on_sheet(request: HttpRequest, visit: TournamentVisit, session_id: int | None) -> None:
    """For the buttons of parts/late_hands.html and parts/card.html."""
    tournament, guard = visit.tournament, guard_of(request)
    for name in ("accept", "leave_out"):
        if version := whole_number(request.POST.get(name)):
            services.decide_late_hand(tournament, guard, session_id or 0, version, name == "accept")
    if number := whole_number(request.POST.get("replace_card")):
        replace_cards(tournament, guard, min(number, tournament.cards.count() + 1))


def _page_of(visit: TournamentVisit, session: Session) -> str:
    if table := Table.objects.filter(session=session).first():
        return visit.page_url("tournaments:table", table.pk)
    keys = (m.key for m in visit.state.counted.values() if m.row and m.row.session == session.pk)
    return visit.page_url("tournaments:match", key) if (key := next(keys, "")) else visit.url


@tournament_view("GET", "POST", keeper=True)
def add_hand(request: HttpRequest, visit: TournamentVisit, sheet_id: int) -> HttpResponse:
    session, data, refusal = services.sheet_of(visit.tournament, sheet_id), posted(request), None
    table, onwards = session.table, _page_of(visit, session)
    if data is not None and data.get("action") != form.SHOW_LINEUP:
        try:
            entry = read_whole_entry(session, data, table)
            given = visit.tournament, guard_of(request), sheet_id, entry, form.read_note(data)
            return after_preview(request, visit, partial(services.add_hand, *given), onwards)
        except Refused as error:
            refusal = error
    shown = table, Roster(session), session.next_number, EntryOptions(), data or QueryDict()
    context = {"sheet": session, "fields": entry_fields(*shown, refusal), "onwards": onwards}
    return visit.page(request, "add_hand", refusal.status if refusal else 200, **context)


def set_aside_rows(state: State) -> list[MatchRow]:
    rows = (row for row in state.match_rows if row.id not in state.counted)
    return [row for row in rows if row.has_begun or row.late_hands]


def set_aside_sheets(visit: TournamentVisit) -> list[UndoneTable]:
    """Those with hands that have not been sent on to another sheet."""
    sheets = visit.tournament.undone_tables.filter(session__row_count__gt=0)
    return [each for each in sheets.select_related("session") if unsent_hands(each.session)]


@tournament_view("GET", "POST", keeper=True)
def set_aside(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    if request.method == "POST":
        given = visit.tournament, guard_of(request)
        for name, service in (("match", matches.bring_back), ("hands", rounds.bring_back_hands)):
            if wanted := whole_number(request.POST.get(name)):
                return after_preview(request, visit, partial(service, *given, wanted), visit.url)
        act_on_sheet(request, visit, whole_number(request.POST.get("sheet")))
        return see_other(request.path)
    state, rows = visit.state, []
    for row in set_aside_rows(state):
        due = state.matches.get(row.key)
        rows.append(
            sheet_context(visit, row.session)
            | {
                "row": row,
                "sides": [state.people[who] for who in (row.home, row.away)],
                "games": row.games or row.sheet_games,
                "can_count": row.is_restarted and due and due.ids == {row.home, row.away},
            }
        )
    return visit.page(request, "set_aside", rows=rows, sheets=set_aside_sheets(visit))
