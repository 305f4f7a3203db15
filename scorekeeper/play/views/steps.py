"""Takes the steps from a phone's outbox, other than new hands. Each goes to the usual service.

A step names people by their names, since a newcomer has no key until the server has seen them.
A handler returns the address to go to, where it is not the one that the phone expects.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse, QueryDict
from django.utils import timezone

from scorekeeper.common.duplicate_payments import MaybeRecorded, Overpaid
from scorekeeper.common.errors import Refused, Stale
from scorekeeper.common.http import whole_number
from scorekeeper.common.idempotency import Guard
from scorekeeper.common.names import not_at_table
from scorekeeper.settling import KITTY

from .. import services
from ..access import SessionVisit, needs, session_view
from ..board.state import Board
from ..entry.waiting import guard_of_step, with_known_keys
from ..ledger import NamedPayment, groups
from ..services.changes import unseen_change
from ..services.money import COST
from ..services.rows import HAND
from ..services.seats import SEATING
from ..session_data import SharedCost
from ..wording.history import describe_change
from .hands import hand_of, rewrite
from .history import remove_hand
from .settings import STATUS_ACTIONS

SENT_AT_ONCE = timedelta(seconds=2)

Handler = Callable[[SessionVisit, QueryDict, Guard], str | None]


def _number(data: QueryDict, name: str) -> int:
    return whole_number(data.get(name)) or 0


def _uid(data: QueryDict, name: str) -> str:
    return uid if (uid := data.get(name, "")).isalnum() and uid.isascii() else "-"


def _has_waited(guard: Guard) -> bool:
    return guard.made_at is not None and guard.made_at < timezone.now() - SENT_AT_ONCE


def _key_of(visit: SessionVisit, name: str) -> str:
    if (person := visit.roster.find(name)) is None or person.is_dummy:
        raise not_at_table(name)
    return person.key


def _rewrite(visit: SessionVisit, data: QueryDict, guard: Guard) -> str:
    hand, fields = hand_of(visit, _uid(data, "hand")), with_known_keys(visit.session, data)
    return rewrite(visit, hand, fields, guard, inserting=data["kind"] == "insert")


def _remove(visit: SessionVisit, data: QueryDict, guard: Guard) -> str:
    return remove_hand(visit, _uid(data, "hand"), guard)


def _seats(visit: SessionVisit, data: QueryDict, guard: Guard) -> str:
    """`seat` lists everybody in order. `renamed` is from now on called `name`."""
    renamed = visit.roster.find(data.get("renamed", ""))
    renames = {renamed.key: data.get("name", "")} if renamed else {}
    seats, dealer = data.getlist("seat"), data.get("dealer")
    saved = services.arrange_table(visit.session, seats, guard, renames=renames, dealer=dealer)
    return f"{visit.page_url('play:players')}?saved={saved.change.version}" if saved.change else ""


def _short_name(visit: SessionVisit, data: QueryDict, guard: Guard) -> str:
    key = _key_of(visit, data.get("name", ""))
    saved = services.choose_short_name(visit.session, key, data.get("short", ""), guard)
    return f"{visit.page_url('play:players')}?saved={saved.change.version}" if saved.change else ""


def _cost(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    cost = SharedCost(
        data.get("label", ""),
        _key_of(visit, data.get("payer", "")),
        _number(data, "cents"),
        tuple(_key_of(visit, name) for name in data.getlist("sharer")),
        whole_number(data.get("losers")),
    )
    uid = _uid(data, "cost") if "cost" in data else None
    # It is too late to ask about a like cost that the keeper could see. An unseen one is compared.
    services.save_cost(visit.session, cost, guard, uid=uid, is_another=_has_waited(guard))


def _remove_cost(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    services.remove_cost(visit.session, _uid(data, "cost"), guard)


def _payment(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    """Whether the session shares an account is decided here, since the phone may not know."""
    names, cents = (data.get("payer", ""), data.get("payee", "")), _number(data, "cents")
    insists = guard.seen is None
    if visit.ledger.is_shared:
        payment = NamedPayment(*names, cents, data.get("currency", ""), _number(data, "repeats"))
        seen = None if insists else _number(data, "tab_seen")
        groups().pay_on_tab(visit.ledger, payment, replace(guard, seen=seen))
    else:
        payer, payee = (_key_of(visit, name) if name else KITTY for name in names)
        services.add_payment(visit.session, payer, payee, cents, guard, may_exceed=insists)


def _remove_payment(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    services.remove_payment(visit.session, _uid(data, "payment"), guard)


def _status(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    STATUS_ACTIONS[data.get("kind", "")](visit.session, replace(guard, seen=None))


def _end(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    """Others may have played on since this phone ended the evening."""
    session = visit.session
    if guard.seen is not None and not session.ended_at:
        later = session.changes.filter(
            topic=HAND.name, made_at__gt=guard.made_at, before__isnull=True
        )
        if hand := later.exclude(phone=guard.phone).order_by("version").last():
            item = describe_change(hand, visit.roster)
            raise MaybeRecorded(f"{item.headline}: {item.after}", session.version)
    _status(visit, data, guard)


def _take_back(visit: SessionVisit, data: QueryDict, guard: Guard) -> None:
    services.take_back(visit.session, _number(data, "change"), guard)


HANDLERS: dict[str, Handler] = {
    "correct": _rewrite,
    "insert": _rewrite,
    "remove": _remove,
    "seats": _seats,
    "short_name": _short_name,
    "cost": _cost,
    "remove_cost": _remove_cost,
    "payment": _payment,
    "remove_payment": _remove_payment,
    "undo": _take_back,
    "redo": _take_back,
    **dict.fromkeys(STATUS_ACTIONS, _status),
    "end": _end,
}


def _theirs(visit: SessionVisit, data: QueryDict, guard: Guard, refusal: Refused) -> str:
    """What another phone has made of the same thing. Empty if the step is wrong in itself."""
    if isinstance(refusal, MaybeRecorded | Overpaid):
        return refusal.message
    if not isinstance(refusal, Stale):
        return ""
    topic = next((each for each in (HAND, COST) if each.name in data), SEATING)
    uid = "" if topic is SEATING else _uid(data, topic.name)
    if "change" in data or not (change := unseen_change(visit.session, topic, uid, guard)):
        return refusal.message
    item = describe_change(change, visit.roster)
    now = visit.roster.seated_names if topic is SEATING else item.after
    return f"{item.headline}: {now}" if now else item.headline


def _carry_out(visit: SessionVisit, data: QueryDict, guard: Guard) -> str | None:
    if "taken_back" in data:
        groups().take_back_on_tab(visit.ledger, guard)
        services.undo_outbox_entry(visit.session, guard, None)
    elif not services.saved_before(visit.session, guard):
        return HANDLERS[data.get("kind", "")](visit, data, guard)
    return None


@session_view("POST")
@needs("is_keeper")
def take(request: HttpRequest, visit: SessionVisit) -> HttpResponse:
    """A keeper who has compared a step with another phone's change, and `insists`, replaces it."""
    data = request.POST
    if data.get("kind") not in HANDLERS:
        return HttpResponseBadRequest()
    guard = guard_of_step(visit.session, data, timezone.now())
    guard = replace(guard, seen=None if "insists" in data else guard.seen or 0)
    refusal, address = None, None
    try:
        address = _carry_out(visit, data, guard)
    except Refused as error:
        refusal = error
    visit.session.refresh_from_db()
    visit = SessionVisit(visit.session, visit.link)
    state = Board(visit.session).state_for(request) | {"account": visit.ledger.for_phone()}
    if refusal is None:
        return JsonResponse(state | {"next": address})
    problem = {"error": refusal.code, "message": refusal.message, "state": state}
    # Never 403, which the outbox takes for a lost cookie.
    return JsonResponse(problem | {"other": _theirs(visit, data, guard, refusal)}, status=409)
