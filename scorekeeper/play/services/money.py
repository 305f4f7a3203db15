"""Shared costs and payments. People are named by their keys."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from scorekeeper.common.errors import Missing, Refused, Stale
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.names import clean_text
from scorekeeper.common.terms import check_cents, check_payment

from .. import limits
from ..evening import SharedCost
from ..models import Cost, Payment, Session, new_uid
from .changes import Receipt, Snapshot, Topic, change


def _rows_topic(
    name: str, model: type[Cost] | type[Payment], fields: tuple[str, ...], most: int
) -> Topic:
    def read(session: Session, uid: str) -> Snapshot | None:
        row = model.objects.filter(session=session, uid=uid).first()
        return {field: getattr(row, field) for field in fields} if row else None

    def write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
        rows = model.objects.filter(session=session)
        if after is None:
            rows.filter(uid=uid).delete()
            return
        if before is None:
            check_count(rows.count() + 1, most)
        model.objects.update_or_create(session=session, uid=uid, defaults=after)

    return Topic(name, read, write)


COST = _rows_topic("cost", Cost, ("label", "payer", "cents", "sharers"), limits.COSTS)
PAYMENT = _rows_topic("payment", Payment, ("payer", "payee", "cents"), limits.PAYMENTS)


def check_count(count: int, most: int) -> None:
    if count > most:
        message = _("A session holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message)


def _check_people(people: Sequence[str], known: Collection[str], field: str) -> None:
    for person in people:
        if person not in known:
            message = _("%(player)s is not at the table.") % {"player": person}
            raise Refused("not_at_table", message, field)


def clean_cost(cost: SharedCost, people: Sequence[str]) -> Snapshot:
    check_cents(cost.cents, "amount")
    _check_people([cost.payer], people, "payer")
    _check_people(cost.sharers, people, "sharers")
    if not cost.sharers:
        raise Refused("nobody_shares", _("Choose who shares this cost."), "sharers")
    return {
        "label": clean_text(cost.label, limits.TITLE_LENGTH, "label"),
        "payer": cost.payer,
        "cents": cost.cents,
        "sharers": [person for person in people if person in cost.sharers],
    }


def clean_payment(payer: str, payee: str, cents: int, people: Sequence[str]) -> Snapshot:
    _check_people([payer, payee], people, "payer")
    check_payment(payer, payee, cents)
    return {"payer": payer, "payee": payee, "cents": cents}


def _keys(session: Session) -> list[str]:
    if session.stake_cents is None:
        raise Refused("no_stake", _("This session is not played for money."))
    return [player.key for player in session.players.all()]


def save_cost(
    session: Session, cost: SharedCost, guard: Guard = UNGUARDED, *, uid: str | None = None
) -> Receipt:
    """Add a cost, or replace the one with this `uid`."""

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        if uid is not None and before is None:
            raise Missing
        return clean_cost(cost, _keys(session))

    return change(session, COST, decide, guard, uid or new_uid())


def remove_cost(session: Session, uid: str, guard: Guard = UNGUARDED) -> Receipt:
    return change(session, COST, lambda session, before: None, guard, uid)


def add_payment(
    session: Session, payer: str, payee: str, cents: int, guard: Guard = UNGUARDED
) -> Receipt:
    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        if session.on_tab:
            raise Refused("on_tab", _("What is unpaid here is settled on the club's tab."))
        payment = clean_payment(payer, payee, cents, _keys(session))
        if guard.seen is not None:
            # Two keepers who both see the money change hands must not both record it.
            unseen = session.changes.filter(topic=PAYMENT.name, version__gt=guard.seen)
            if unseen.filter(after__payer=payer, after__payee=payee).exists():
                raise Stale
        return payment

    return change(session, PAYMENT, decide, guard, new_uid())


def remove_payment(session: Session, uid: str, guard: Guard = UNGUARDED) -> Receipt:
    return change(session, PAYMENT, lambda session, before: None, guard, uid)
