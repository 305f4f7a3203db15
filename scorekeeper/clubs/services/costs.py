"""Costs that belong to no evening, such as a dinner."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.checks import check_date
from scorekeeper.common.duplicate_payments import MaybeRecorded
from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.formats import money
from scorekeeper.common.idempotency import UNGUARDED, Guard, check_version, keep_receipt, write_once
from scorekeeper.common.models import ResultReceipt
from scorekeeper.common.names import clean_text, fold
from scorekeeper.common.terms import MoneyTerms, check_cents
from scorekeeper.settling import share_cost, unit_of

from .. import limits
from ..matching import Directory
from ..models import Club, Share, TabCost
from ..results.refresh import locked_club


@dataclass(frozen=True)
class NewCost:
    """People are the ids of members. The first sharers pay any spare cents."""

    label: str
    payer: int
    cents: int
    currency: str
    paid_on: date
    sharers: Sequence[int]


def check_cost(label: str, cents: int, currency: str, paid_on: date) -> str:
    """Returns the cleaned label."""
    check_cents(cents, "amount")
    MoneyTerms(currency=currency).cleaned()
    check_date(paid_on, "paid_on")
    return clean_text(label, limits.SPENDING_LABEL_LENGTH, "label")


def cost_of(club: Club, cost_id: int) -> TabCost:
    return or_missing(club.costs.filter(pk=cost_id).first())


def _check_is_new(club: Club, cost: TabCost, seen: int, is_another: bool) -> None:
    """Raises if another of that amount has its label or its payer, and its date or is unseen."""
    recent = Q(version__gt=seen) if is_another else Q(version__gt=seen) | Q(paid_on=cost.paid_on)
    for other in club.costs.filter(recent, cents=cost.cents, currency=cost.currency):
        if other.payer_id == cost.payer_id or fold(other.label) == fold(cost.label):
            message = _("Already recorded: %(label)s, %(amount)s, paid by %(payer)s.")
            amount = money(other.cents, other.currency)
            values = {"label": other, "amount": amount, "payer": other.payer}
            raise MaybeRecorded(message % values, club.version)


def save_cost(
    club: Club,
    new: NewCost,
    guard: Guard = UNGUARDED,
    *,
    cost_id: int | None = None,
    is_another: bool = False,
) -> None:
    """Adds a cost or replaces one. `guard.seen` is the version of the club, or of that cost."""
    label = check_cost(new.label, new.cents, new.currency, new.paid_on)
    if not new.sharers:
        raise Refused("nobody_shares", _("Choose who shares this cost."), "sharers")

    def save(club: Club) -> ResultReceipt:
        Directory(club).members([new.payer, *new.sharers])
        cost = TabCost(club=club) if cost_id is None else cost_of(club, cost_id)
        cost.label, cost.payer_id, cost.paid_on = label, new.payer, new.paid_on
        cost.cents, cost.currency = new.cents, new.currency
        if cost_id is not None:
            check_version(guard.seen, cost.version)
        else:
            limits.check_room(club.costs.count() + 1, limits.COSTS)
            if guard.seen is not None:
                _check_is_new(club, cost, guard.seen, is_another)
        club.note_change()
        cost.version = club.version
        cost.save()
        cost.shares.all().delete()
        shares = share_cost(new.cents, [str(pk) for pk in new.sharers], unit_of(new.currency))
        Share.objects.bulk_create(
            Share(cost=cost, member_id=int(pk), cents=cents) for pk, cents in shares.items()
        )
        return keep_receipt(club, guard)

    write_once(locked_club(club), guard, save)


def set_cost_removed(club: Club, cost_id: int, is_removed: bool) -> None:
    with locked_club(club) as club:
        cost = TabCost.with_deleted.filter(club=club, pk=cost_id, deleted_at__isnull=is_removed)
        if cost.update(deleted_at=timezone.now() if is_removed else None):
            club.note_change()
