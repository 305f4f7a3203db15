"""Payments on the tab, and what the kitty spends. In place of a member, None is the kitty."""

from collections.abc import Callable
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.debt_wording import party_name
from scorekeeper.common.duplicate_payments import MaybeRecorded, Overpaid, Recorded, already_paid
from scorekeeper.common.errors import Refused, or_missing
from scorekeeper.common.formats import AMOUNT_FAULTS, money
from scorekeeper.common.idempotency import UNGUARDED, Guard, check_version, keep_receipt, write_once
from scorekeeper.common.models import ResultReceipt
from scorekeeper.common.names import clean_text
from scorekeeper.common.terms import MAX_PAYMENT_CENTS, check_cents, check_payment
from scorekeeper.play.ledger import row_of
from scorekeeper.play.models import Session
from scorekeeper.play.services import set_all_on_tab
from scorekeeper.settling import unit_of

from .. import limits
from ..models import COVERED, Club, ClubEvening, Member, Seat, TabPayment
from ..results.refresh import locked_club
from ..results.summaries import catch_up
from ..tab import Tab, debts_on, tabs_of
from ..tab.accounts import due_evenings
from .members import member_of


def add_payment(
    club: Club,
    payer_id: int | None,
    payee_id: int | None,
    cents: int,
    currency: str,
    guard: Guard = UNGUARDED,
    *,
    shown_due: int | None = None,
    may_repeat: bool = True,
    may_exceed: bool = False,
    noted_at: ClubEvening | None = None,
) -> TabPayment:
    """Record a payment, and move the evenings that it covers onto the tab.

    `guard.seen` is `tab_version` on the keeper's screen. `shown_due` is the debt that the screen
    showed, if the payment is for a listed one. If either is out of date, this raises
    `MaybeRecorded`. Without `may_repeat`, it also does if an equal payment was recorded recently.
    Unless it `may_exceed` what is owed, more raises `Overpaid`. The kitty never pays more.
    `noted_at` is the evening on whose page it was noted.
    """
    check_payment(payer_id, payee_id, cents)

    def add(club: Club) -> ResultReceipt:
        payer, payee = (None if pk is None else member_of(club, pk) for pk in (payer_id, payee_id))
        payment = TabPayment(payer=payer, payee=payee, cents=cents, currency=currency)
        if amounts := [
            duplicate.cents for duplicate in _duplicates(club, payment, guard, may_repeat)
        ]:
            message = already_paid(payer, payee, amounts, currency)
            raise MaybeRecorded(message, club.tab_version)

        # This comes first, so that no payment on a session's own page can arrive after the checks.
        _cover_evenings(club, payment)
        tab = _owing_tab(club, currency)
        if shown_due is not None:
            _check_unchanged(club, tab, payment, shown_due)
        most = shown_due or _most_between(tab, payer, payee)
        if cents > most and not (may_exceed and payer):
            raise Overpaid(cents, most, currency, club.tab_version)
        _check_whole(payment, most)
        if noted_at and not debts_on(tabs_of(club, without=noted_at)):
            payment.for_evening = noted_at
        return store_payment(club, payment, guard)

    return _write_payment(club, guard, add)


def pay_all_before(club: Club, evening: ClubEvening, seen: int | None = None) -> None:
    """Records the payments that clear everything but this evening. `seen` is `tab_version`."""
    with locked_club(club) as club:
        check_version(seen, club.tab_version)
        for debt in debts_on(tabs_of(club, without=evening)):
            payer, payee = (int(p.id) if p else None for p in (debt.payer, debt.payee))
            paid = TabPayment(
                payer_id=payer, payee_id=payee, cents=debt.cents, currency=debt.currency
            )
            _cover_evenings(club, paid, but=evening)
            store_payment(club, paid, UNGUARDED)


def _cover_evenings(club: Club, payment: TabPayment, but: ClubEvening | None = None) -> None:
    is_between_people = payment.payer_id and payment.payee_id
    paid = Q(owed_cents=0) if is_between_people else Q(kitty_cents=F("kitty_paid_cents"))
    unpaid = Exists(Seat.objects.filter(evening=OuterRef("pk")).exclude(paid))
    due = (
        due_evenings(club)
        .filter(unpaid, currency=payment.currency)
        .exclude(pk=but.pk if but else 0)
    )
    _set_on_tab(club, due.filter(session__on_tab=False), on_tab=True)


def clean_label(text: str) -> str:
    if not (label := clean_text(text, limits.SPENDING_LABEL_LENGTH, "label")):
        raise Refused("empty_label", _("Say what it was spent on."), "label")
    return label


def spend_from_kitty(
    club: Club,
    label: str,
    cents: int,
    currency: str,
    guard: Guard = UNGUARDED,
    *,
    may_repeat: bool = True,
) -> TabPayment:
    """Note what the kitty has paid for. Raises `MaybeRecorded` as `add_payment` does."""
    check_cents(cents, "amount", MAX_PAYMENT_CENTS)
    spent = TabPayment(label=clean_label(label), cents=cents, currency=currency)

    def add(club: Club) -> ResultReceipt:
        if duplicates := _duplicates(club, spent, guard, may_repeat):
            what = {"what": " · ".join(map(str, duplicates))}
            raise MaybeRecorded(_("Already recorded. %(what)s.") % what, club.tab_version)
        _check_whole(spent, _check_kitty_holds(club, spent))
        return store_payment(club, spent, guard)

    return _write_payment(club, guard, add)


def _write_payment(club: Club, guard: Guard, add: Callable[[Club], ResultReceipt]) -> TabPayment:
    club, receipt = write_once(locked_club(club), guard, add)
    return or_missing(club.payments.filter(pk=receipt.result or 0).first())


def _tab_in(club: Club, currency: str) -> Tab | None:
    return next((tab for tab in tabs_of(club) if tab.currency == currency), None)


def _owing_tab(club: Club, currency: str) -> Tab:
    if (tab := _tab_in(club, currency)) is None:
        raise Refused("nothing_owed", _("Nobody owes anything"))
    return tab


def _check_kitty_holds(club: Club, spent: TabPayment) -> int:
    """Returns what it holds."""
    tab = _tab_in(club, spent.currency)
    if spent.cents > (held := tab.kitty.held_cents if tab else 0):
        message = _("The kitty holds only %(amount)s. First mark what has been paid into it.")
        raise Refused("not_in_kitty", message % {"amount": money(held, spent.currency)}, "amount")
    return held


def _duplicates(club: Club, new: TabPayment, guard: Guard, may_repeat: bool) -> list[TabPayment]:
    """Payments that another keeper may have recorded for the same money."""
    if guard.seen is None:
        return []
    alike = club.payments.filter(payer=new.payer, payee=new.payee, currency=new.currency)
    return [
        old
        for old in alike.filter(removed=False)
        if Recorded(old.cents, old.number, old.paid_at).may_be(new.cents, guard.seen, may_repeat)
    ]


def store_payment(
    club: Club, payment: TabPayment, guard: Guard, at: datetime | None = None
) -> ResultReceipt:
    """Gives it its number on a locked club's tab, unchecked."""
    limits.check_room(club.payments.count() + 1, limits.PAYMENTS)
    club.tab_version += 1
    club.save(update_fields=["tab_version"])
    club.note_change()
    payment.club, payment.number = club, club.tab_version
    payment.paid_at = at or guard.made_at or timezone.now()
    payment.save()
    return keep_receipt(club, guard, payment.pk)


def _check_unchanged(club: Club, tab: Tab, payment: TabPayment, shown_due: int) -> None:
    """Refuses if the debt has changed, as it does with each hand of a table in play."""
    payer, payee = payment.payer, payment.payee
    row = row_of(tab.currency, payment.payer_id, payment.payee_id)
    due = sum(debt.cents for debt in tab.all_debts if debt.row == row)
    if due != shown_due:
        message = _(
            "%(payer)s now owes %(payee)s %(amount)s, not %(shown)s. "
            "A hand or a payment has been recorded meanwhile."
        )
        names = {"payer": party_name(payer), "payee": party_name(payee)}
        amounts = {"amount": money(due, tab.currency), "shown": money(shown_due, tab.currency)}
        raise MaybeRecorded(message % (names | amounts), club.tab_version)


def _most_between(tab: Tab, payer: Member | None, payee: Member | None) -> int:
    """The most that the one owes and the other is owed."""
    accounts = tab.accounts if payer and payee else tab.kitty.accounts
    remaining = {account.member.pk: account.remaining_cents for account in accounts}
    sides = ((payer, -1), (payee, 1))
    return max(min(sign * remaining.get(who.head_id, 0) for who, sign in sides if who), 0)


def _check_whole(payment: TabPayment, all_of_it: int) -> None:
    if payment.cents % unit_of(payment.currency) and payment.cents != all_of_it:
        raise Refused("not_whole", _(AMOUNT_FAULTS["not_whole"]), "amount")


def remove_payment(club: Club, number: int) -> None:
    """Removes a payment. After the last one, sessions can be settled on their own pages again."""
    with locked_club(club) as club:
        payment = club.payments.filter(number=number, removed=False)
        if payment.update(removed=True, removed_at=timezone.now()):
            club.note_change()
        if not club.payments.filter(removed=False).exclude(payer=None, payee=None).exists():
            covered = ClubEvening.with_deleted.filter(COVERED, club=club)
            _set_on_tab(club, covered, on_tab=False)


def restore_payment(club: Club, number: int) -> None:
    """Refuses what a new payment would be refused for, or money could count twice."""
    with locked_club(club) as club:
        if (payment := club.payments.filter(number=number, removed=True).first()) is None:
            return
        same = {name: getattr(payment, name) for name in ("payer", "payee", "cents", "currency")}
        since = payment.removed_at or payment.paid_at
        if club.payments.filter(removed=False, paid_at__gt=since, **same).exists():
            message = _("A payment between these two has been recorded since. Remove that first.")
            raise Refused("paid_since", message)
        if payment.payer or payment.payee:
            _cover_evenings(club, payment)
            most = _most_between(_owing_tab(club, payment.currency), payment.payer, payment.payee)
            if payment.cents > most:
                message = _("Only %(amount)s is still owed, so this payment cannot be restored.")
                raise Refused("overpaid", message % {"amount": money(most, payment.currency)})
        else:
            _check_kitty_holds(club, payment)
        club.payments.filter(number=number).update(removed=False, removed_at=None)
        club.note_change()


def _set_on_tab(club: Club, evenings: QuerySet[ClubEvening], *, on_tab: bool) -> None:
    changed = set_all_on_tab(Session.with_deleted.filter(pk__in=evenings.values("session")), on_tab)
    # If `on_tab` is the only change, the summary is still valid, so its hands are not read again.
    summarised = club.evenings.filter(
        session__in=changed, session__version=F("version") + 1, session__deleted_at=None
    )
    summarised.update(version=F("version") + 1)
    catch_up(club)
