"""Shared costs and payments. People are named by their keys."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from scorekeeper.common.duplicate_payments import MaybeRecorded, Overpaid, Recorded, already_paid
from scorekeeper.common.errors import Missing, Refused
from scorekeeper.common.formats import money
from scorekeeper.common.idempotency import UNGUARDED, Guard
from scorekeeper.common.names import clean_text, fold, not_at_table
from scorekeeper.common.sentences import say
from scorekeeper.common.terms import check_cents, check_payment
from scorekeeper.settling import KITTY

from .. import limits
from ..models import Cost, Payment, Session, new_uid
from ..roster import Roster
from ..session_data import SharedCost
from ..settlement import settlement_of
from .changes import Saved, Snapshot, Topic, change, is_own


def _rows_topic(
    name: str,
    model: type[Cost] | type[Payment],
    fields: tuple[str, ...],
    most: int,
    check: Callable[[Session, Snapshot], None],
) -> Topic:
    """A topic for costs or payments. `write` does the checks, so that Undo is checked too."""

    def read(session: Session, uid: str) -> Snapshot | None:
        row = model.objects.filter(session=session, uid=uid).first()
        return {field: getattr(row, field) for field in fields} if row else None

    def write(session: Session, uid: str, before: Snapshot | None, after: Snapshot | None) -> None:
        rows = model.objects.filter(session=session)
        if after is None:
            assert before is not None
            row = rows.get(uid=uid)
            # Should it come back, it takes its old place: the order of payments shapes the plan.
            before["id"] = row.pk
            row.delete()
            return
        # A change stored by an earlier release lacks the later fields.
        values = {field: after.get(field) for field in fields}
        check(session, values)
        if before is None:
            check_count(rows.count() + 1, most)
            if "id" in after and not model.objects.filter(pk=after["id"]).exists():
                values["id"] = after["id"]
        model.objects.update_or_create(session=session, uid=uid, defaults=values)

    return Topic(name, read, write)


def _check_cost(session: Session, cost: Snapshot) -> None:
    clean_cost(SharedCost(**cost), player_keys(session))


def _check_payment(session: Session, payment: Snapshot) -> None:
    if session.on_tab:
        raise Refused("on_tab", say("gone_on_account"))
    check_payment_among(**payment, people=player_keys(session))


COST = _rows_topic(
    "cost", Cost, ("label", "payer", "cents", "sharers", "losers"), limits.COSTS, _check_cost
)
PAYMENT = _rows_topic(
    "payment", Payment, ("payer", "payee", "cents"), limits.PAYMENTS, _check_payment
)


def check_count(count: int, most: int) -> None:
    if count > most:
        message = _("An evening holds at most %(most)d of these.") % {"most": most}
        raise Refused("too_many", message)


def check_people(people: Sequence[str], known: Collection[str], field: str) -> None:
    for person in people:
        if person not in known:
            raise not_at_table(person, field)


def clean_cost(cost: SharedCost, people: Sequence[str]) -> SharedCost:
    check_cents(cost.cents, "amount")
    check_people([cost.payer], people, "payer")
    check_people(cost.sharers, people, "sharers")
    if cost.losers is None:
        if not cost.sharers:
            raise Refused("nobody_shares", say("nobody_shares"), "sharers")
    elif cost.sharers:
        message = _("A cost has either “sharers” or “losers”, not both.")
        raise Refused("sharers_and_losers", message, "losers")
    elif not 1 <= cost.losers <= len(people):
        message = _("From 1 to %(most)d last places can share a cost.") % {"most": len(people)}
        raise Refused("losers_out_of_range", message, "losers")
    sharers = tuple(person for person in people if person in cost.sharers)
    return replace(
        cost, label=clean_text(cost.label, limits.TITLE_LENGTH, "label"), sharers=sharers
    )


def check_payment_among(payer: str, payee: str, cents: int, people: Sequence[str]) -> None:
    check_people([payer, payee], [*people, KITTY], "payer")
    check_payment(payer, payee, cents)


def player_keys(session: Session) -> list[str]:
    return [player.key for player in session.players.all()]


def _check_cost_is_new(session: Session, cost: Snapshot, guard: Guard, is_another: bool) -> None:
    """Raises if another cost matches in two of label, payer and amount, or in one if unseen."""
    changes = session.changes.filter(topic=COST.name, version__gt=guard.seen)
    unseen = {each.uid for each in changes if not is_own(each, guard)}

    def likeness(other: Cost) -> int:
        same_label = fold(other.label) == fold(cost["label"])
        same_payer, same_amount = other.payer == cost["payer"], other.cents == cost["cents"]
        return [same_label, same_payer, same_amount, other.uid in unseen].count(True)

    others = [other for other in session.costs.reverse() if other.uid in unseen or not is_another]
    duplicate = max(others, key=likeness, default=None)
    if duplicate is not None and likeness(duplicate) >= 2:
        message = _("Already recorded: %(label)s, %(amount)s, paid by %(payer)s.") % {
            "label": duplicate.label or say("shared_bill"),
            "amount": money(duplicate.cents, session.currency),
            "payer": Roster(session)[duplicate.payer].name,
        }
        raise MaybeRecorded(message, session.version, duplicate.uid)


def save_cost(
    session: Session,
    cost: SharedCost,
    guard: Guard = UNGUARDED,
    *,
    uid: str | None = None,
    is_another: bool = False,
) -> Saved:
    """Add a cost, or replace the one with this `uid`.

    Given `guard.seen`, a new cost that is like another raises `MaybeRecorded`.
    """

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        if uid is not None and before is None:
            raise Missing
        cleaned = clean_cost(cost, player_keys(session))
        wanted = asdict(cleaned) | {"sharers": list(cleaned.sharers)}
        if uid is None and guard.seen is not None:
            _check_cost_is_new(session, wanted, guard, is_another)
        return wanted

    return change(session, COST, decide, guard, uid or guard.uid or new_uid())


def remove_cost(session: Session, uid: str, guard: Guard = UNGUARDED) -> Saved:
    return change(session, COST, lambda session, before: None, guard, uid)


def _check_payment_is_new(
    session: Session, payment: Snapshot, guard: Guard, may_repeat: bool
) -> None:
    """Two keepers who both see the money change hands must not both record it."""
    payer, payee = payment["payer"], payment["payee"]
    alike = dict(session.payments.filter(payer=payer, payee=payee).values_list("uid", "cents"))
    changes = session.changes.filter(topic=PAYMENT.name, uid__in=alike).order_by("version")
    latest = {
        each.uid: Recorded(
            alike[each.uid], 0 if is_own(each, guard) else each.version, each.made_at
        )
        for each in changes
    }
    if amounts := [
        r.cents for r in latest.values() if r.may_be(payment["cents"], guard.seen or 0, may_repeat)
    ]:
        roster = Roster(session)
        message = already_paid(
            roster.player(payer), roster.player(payee), amounts, session.currency
        )
        raise MaybeRecorded(message, session.version)


def _check_payment_is_due(session: Session, payer: str, payee: str, cents: int) -> None:
    """Refuses an overpayment, which would change other people's transfers."""
    settlement = settlement_of(session)
    transfers = (*settlement.transfers, *settlement.kitty_transfers) if settlement else ()
    due = sum(t.remaining_cents for t in transfers if (t.payer, t.payee) == (payer, payee))
    if cents > due:
        raise Overpaid(cents, due, session.currency, session.version)


def add_payment(
    session: Session,
    payer: str,
    payee: str,
    cents: int,
    guard: Guard = UNGUARDED,
    *,
    may_repeat: bool = True,
    may_exceed: bool = True,
) -> Saved:
    """Record a payment.

    Given `guard.seen`, an unseen payment between the same people raises `MaybeRecorded`. Unless it
    `may_repeat`, so does a recent one of the same amount. Unless it `may_exceed` what is
    due, a larger one raises `Overpaid`.
    """

    def decide(session: Session, before: Snapshot | None) -> Snapshot:
        payment = {"payer": payer, "payee": payee, "cents": cents}
        if guard.seen is not None:
            _check_payment_is_new(session, payment, guard, may_repeat)
        if not may_exceed:
            _check_payment(session, payment)
            _check_payment_is_due(session, payer, payee, cents)
        return payment

    return change(session, PAYMENT, decide, guard, guard.uid or new_uid())


def remove_payment(session: Session, uid: str, guard: Guard = UNGUARDED) -> Saved:
    return change(session, PAYMENT, lambda session, before: None, guard, uid)
