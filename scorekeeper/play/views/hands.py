"""Entering a hand, and looking at, correcting or inserting an earlier one."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.http import posted, see_other, wants_json
from scorekeeper.common.idempotency import guard_of
from scorekeeper.scoring.seating import Lineup

from .. import services
from ..access import SessionVisit, session_view
from ..board.state import Board
from ..entry import fields as form
from ..entry.panel import EntryOptions, as_data, entry_fields
from ..models import Hand, Kind
from ..services.hands import EnteredMeanwhile, naming_players
from ..services.rows import table_of
from ..wording.hands import describe_entry, describe_lineup
from ..wording.reasons import explain
from .board import main_page

UID = re.compile(r"[0-9a-f]{12}")


def _save_new(request: HttpRequest, visit: SessionVisit) -> services.Receipt:
    session, data, guard = visit.session, request.POST, guard_of(request)
    # Before reading the form, which may no longer fit a table that has changed since it was sent.
    if guard.seen != session.version and (receipt := services.earlier_receipt(session, guard)):
        return receipt
    with naming_players(session):
        if data.get("action") == form.WITHDRAW:
            return services.announce_contract(session, None, guard)
        if data.get("action") == form.ANNOUNCE:
            call = form.read_contract(data, session.table)
            return services.announce_contract(session, call, guard)
        entry = form.read_entry(data, session.table)
    shown = "" if data.get("dealer") or data.get("out") else data.get("playing", "")
    return services.add_hand(
        session,
        entry,
        guard,
        note=form.read_note(data),
        shown_playing=shown.split(",") if shown else None,
        uid=data.get("uid") if UID.fullmatch(data.get("uid", "")) else None,
    )


@session_view("POST")
def add(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    if request.POST.get("action") == form.SHOW_LINEUP:
        return main_page(request, visit, request.POST)
    try:
        receipt = _save_new(request, visit)
    except Refused as refusal:
        return _not_saved(request, visit, refusal)
    if not wants_json(request):
        return see_other(visit.url)
    saved_in = receipt.change.version if receipt.change else 0
    return JsonResponse(Board(receipt.session).state() | {"saved": saved_in})


def _not_saved(request: HttpRequest, visit: SessionVisit, refusal: Refused) -> HttpResponse:
    visit.session.refresh_from_db()
    rivals = [
        {
            "number": hand.position,
            "version": hand.added_in,
            "text": describe_entry(hand.entry, hand.seats, visit.roster),
        }
        for hand in (refusal.hands if isinstance(refusal, EnteredMeanwhile) else ())
    ]
    status = refusal.status
    if wants_json(request):
        problem = {"error": refusal.code, "message": refusal.message, "rivals": rivals}
        problem["place"] = form.place_of(refusal)
        return JsonResponse(problem | {"state": Board(visit.session).state()}, status=status)
    if rivals:
        return main_page(request, visit, request.POST, status, rivals=rivals)
    return main_page(request, visit, request.POST, status, refusal=refusal)


def _hand(visit: SessionVisit, uid: str) -> Hand:
    hand = visit.session.hands.whole().filter(uid=uid).first()
    if hand is None:
        raise Missing
    return hand


def _hand_page(
    request: HttpRequest, visit: SessionVisit, uid: str, *, inserting: bool
) -> HttpResponse:
    """An earlier hand's form opens at that hand's own table, never at today's."""
    session, hand = visit.session, _hand(visit, uid)
    data = posted(request)
    refusal = None
    if data is not None and data.get("action") != form.SHOW_LINEUP:
        save = services.insert_hand if inserting else services.correct_hand
        try:
            with naming_players(session):
                entry = form.read_whole_entry(data, table_of(session, hand))
            save(session, uid, entry, guard_of(request), note=form.read_note(data))
            return see_other(visit.url)
        except Refused as error:
            refusal = error
            session.refresh_from_db()
            hand = _hand(visit, uid)

    table, roster = table_of(session, hand), visit.roster
    if data is None:
        values = form.values_of(hand.entry, table) | {"note": [hand.note]}
        data = as_data({"dealer": [hand.dealer]} if inserting else values)
    verdict = hand.outcome.verdict if hand.kind == Kind.CALL else ""
    options = EntryOptions(
        saved_action="" if inserting else form.action_of(hand.entry, verdict),
        has_stake=bool(session.stake_cents),
    )
    context = {
        "visit": visit,
        "hand": hand,
        "inserting": inserting,
        "summary": describe_entry(hand.entry, hand.seats, roster),
        "explanation": explain(hand.explanation),
        "payouts": [(p, hand.payouts[p.key]) for p in roster.columns if p.key in hand.payouts],
        "lineup": describe_lineup(Lineup(hand.dealer, tuple(hand.out), ()), roster),
        "fields": entry_fields(table, roster, hand.position, options, data, refusal),
    }
    status = refusal.status if refusal else 200
    return render(request, "play/session/hand.html", context, status=status)


@session_view("GET", "POST")
def show(request: HttpRequest, visit: SessionVisit, uid: str) -> HttpResponse:
    return _hand_page(request, visit, uid, inserting=False)


@session_view("GET", "POST", keeper=True)
def insert(request: HttpRequest, visit: SessionVisit, uid: str) -> HttpResponse:
    return _hand_page(request, visit, uid, inserting=True)
