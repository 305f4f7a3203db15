"""Looking at, correcting or inserting an earlier hand."""

from django.http import HttpRequest, HttpResponse, QueryDict

from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.http import posted, see_other
from scorekeeper.common.idempotency import Guard, guard_of
from scorekeeper.scoring.seating import Lineup

from .. import services
from ..access import SessionVisit, needs, session_view
from ..entry import fields as form
from ..entry.initial_data import form_for
from ..entry.panel import EntryOptions, as_data, entry_fields
from ..entry.submission import read_whole_entry
from ..models import Change, Hand, Kind
from ..services.lineups import can_reorder, next_is_out_of_turn
from ..services.rows import table_of
from ..wording.hands import describe_entry, describe_lineup, unplayed_kind
from ..wording.reasons import explain


def hand_of(visit: SessionVisit, uid: str) -> Hand:
    return or_missing(visit.session.hands.whole().filter(uid=uid).first())


def _page_after(visit: SessionVisit, change: Change | None) -> str:
    """The offer to pass the deal on, if this change has put the next hand out of turn."""
    hand = change and visit.session.hands.filter(uid=change.uid).first()
    if not (change and hand):
        return visit.url
    old = change.before
    moves_deal = (
        old is None
        or old["dealer"] != hand.dealer
        or unplayed_kind(old) != unplayed_kind(change.after)
    )
    if moves_deal and next_is_out_of_turn(visit.session, hand):
        return visit.page_url("play:redeal", hand.uid)
    return visit.url


def rewrite(
    visit: SessionVisit, hand: Hand, data: QueryDict, guard: Guard, *, inserting: bool
) -> str:
    """Corrects the hand, or inserts one before it. Returns the address to go to."""
    session, table = visit.session, table_of(visit.session, hand)
    entry = read_whole_entry(session, data, table)
    save = services.insert_hand if inserting else services.correct_hand
    saved = save(session, hand.uid, entry, guard, note=form.read_note(data))
    return _page_after(visit, saved.change)


def _hand_page(
    request: HttpRequest, visit: SessionVisit, uid: str, *, inserting: bool
) -> HttpResponse:
    """The form for a stored hand. It uses that hand's seating and rules, not the current ones."""
    session, hand = visit.session, hand_of(visit, uid)
    data = posted(request)
    refusal = None
    if data is not None and data.get("action") != form.SHOW_LINEUP:
        try:
            return see_other(rewrite(visit, hand, data, guard_of(request), inserting=inserting))
        except Refused as error:
            refusal = error
            session.refresh_from_db()
            hand = hand_of(visit, uid)

    table, roster = table_of(session, hand), visit.roster
    verdict = hand.outcome.verdict if hand.kind == Kind.CALL else ""
    values, saved_action = form_for(hand.entry, table, verdict)
    if data is None:
        data = as_data({"dealer": [hand.dealer]} if inserting else values | {"note": [hand.note]})
        if any(data.get(name) for name in ("bid", "points", "out")):
            data["more"] = "on"
    options = EntryOptions(
        saved_action="" if inserting else saved_action, has_stake=bool(session.stake_cents)
    )
    context = {
        "hand": hand,
        "inserting": inserting,
        "can_carry": can_reorder(session, hand) or next_is_out_of_turn(session, hand),
        "summary": describe_entry(hand.entry, hand.seats, roster),
        "explanation": explain(hand.explanation),
        "payouts": [(p, hand.payouts[p.key]) for p in roster.columns if p.key in hand.payouts],
        "lineup": describe_lineup(Lineup(hand.dealer, tuple(hand.out), ()), roster),
        "fields": entry_fields(table, roster, hand.number, options, data, refusal),
    }
    status = refusal.status if refusal else 200
    return visit.page(request, "session/hand", status, **context)


@session_view("GET", "POST")
@needs("is_keeper")
def show(request: HttpRequest, visit: SessionVisit, uid: str) -> HttpResponse:
    return _hand_page(request, visit, uid, inserting=False)


@session_view("GET", "POST", keeper=True)
@needs("is_keeper")
def insert(request: HttpRequest, visit: SessionVisit, uid: str) -> HttpResponse:
    return _hand_page(request, visit, uid, inserting=True)
