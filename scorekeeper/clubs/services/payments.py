"""Payments on the tab."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.errors import Refused
from scorekeeper.common.formats import AMOUNT_FAULTS, money
from scorekeeper.common.idempotency import UNGUARDED, Guard, digest
from scorekeeper.common.models import new_link
from scorekeeper.common.repeats import MaybeRecorded, Overpaid, already_paid, recently
from scorekeeper.common.terms import check_payment
from scorekeeper.play.services import set_on_tab
from scorekeeper.settling import unit_of

from .. import limits
from ..models import Club, ClubEvening, Member, Seat, TabPayment
from ..results.refresh import catch_up, locked_club
from ..tab import Tab, tabs_of
from .checks import check_room
from .members import member_of


def add_payment(
    club: Club,
    payer_id: int,
    payee_id: int,
    cents: int,
    currency: str,
    guard: Guard = UNGUARDED,
    *,
    shown_due: int | None = None,
    may_repeat: bool = True,
) -> TabPayment:
    """Record a payment, and move the evenings that it covers onto the tab.

    `guard.seen` is `payments_made` on the keeper's screen. `shown_due` is what that screen gave
    as the debt, if the payment is for a listed one. If either is out of date, this raises
    `MaybeRecorded`. Unless it `may_repeat`, so does a recent payment just like this one.
    """
    check_payment(payer_id, payee_id, cents)
    key = digest(guard.key) if guard.key else new_link()
    with locked_club(club) as club:
        if earlier := club.payments.filter(key=key).first():
            return earlier
        payer, payee = member_of(club, payer_id), member_of(club, payee_id)
        alike = club.payments.filter(payer=payer, payee=payee, currency=currency, removed=False)
        if guard.seen is not None:
            doubtful = Q(number__gt=guard.seen)
            if not may_repeat:
                doubtful |= Q(cents=cents, paid_at__gte=recently())
            if amounts := list(alike.filter(doubtful).values_list("cents", flat=True)):
                message = already_paid(payer, payee, amounts, currency)
                raise MaybeRecorded(message, club.payments_made)
        check_room(club.payments.count() + 1, limits.PAYMENTS, "")

        # First, so that no payment on a session's own page can slip in after the check below.
        unpaid = Exists(Seat.objects.filter(evening=OuterRef("pk")).exclude(owed_cents=0))
        due = club.evenings.filter(unpaid, is_due=True, currency=currency, session__on_tab=False)
        _mark(club, due, on_tab=True)
        tab = next((tab for tab in tabs_of(club) if tab.currency == currency), None)
        if tab is None:
            raise Refused("nothing_owed", _("Nobody owes anything"))
        if shown_due is not None:
            _check_unchanged(club, tab, payer, payee, shown_due)
        _check_owed(club, tab, payer, payee, cents, shown_due)

        club.payments_made += 1
        club.save(update_fields=["payments_made"])
        return club.payments.create(
            number=club.payments_made,
            key=key,
            payer=payer,
            payee=payee,
            cents=cents,
            currency=currency,
            paid_at=timezone.now(),
        )


def _check_unchanged(club: Club, tab: Tab, payer: Member, payee: Member, shown_due: int) -> None:
    """A debt also shrinks when its payment is recorded on the evening's own page."""
    due = sum(debt.cents for debt in tab.debts if (debt.payer, debt.payee) == (payer, payee))
    if due != shown_due:
        message = _(
            "%(payer)s now owes %(payee)s %(amount)s, not %(shown)s. "
            "Somebody may have recorded this payment already."
        )
        amounts = {"amount": money(due, tab.currency), "shown": money(shown_due, tab.currency)}
        raise MaybeRecorded(
            message % {"payer": payer, "payee": payee, **amounts}, club.payments_made
        )


def _check_owed(
    club: Club, tab: Tab, payer: Member, payee: Member, cents: int, shown_due: int | None
) -> None:
    """Money paid in advance would cover evenings whose own pages still ask for it."""
    remaining = {account.member: account.remaining_cents for account in tab.accounts}
    owes, is_owed = -remaining.get(payer, 0), remaining.get(payee, 0)
    if owes <= 0:
        raise Refused("owes_nothing", _("%(player)s owes nothing.") % {"player": payer}, "payer")
    if is_owed <= 0:
        message = _("Nothing is owed to %(player)s.") % {"player": payee}
        raise Refused("is_owed_nothing", message, "payee")
    if cents > (most := shown_due or min(owes, is_owed)):
        raise Overpaid(cents, most, tab.currency, club.payments_made)
    if cents % unit_of(tab.currency) and cents != most:
        raise Refused("not_whole", _(AMOUNT_FAULTS["not_whole"]), "amount")


def remove_payment(club: Club, number: int) -> None:
    """With the last payment gone, the evenings can be settled on their own pages again."""
    with locked_club(club) as club:
        club.payments.filter(number=number).update(removed=True)
        if not club.payments.filter(removed=False).exists():
            covered = club.evenings.filter(session__on_tab=True, paid_elsewhere=False)
            _mark(club, covered, on_tab=False)


def _mark(club: Club, evenings: QuerySet[ClubEvening], *, on_tab: bool) -> None:
    for evening in evenings.select_related("session").defer("contests", "ratings_before"):
        if evening.session is None:
            continue
        receipt = set_on_tab(evening.session, on_tab)
        only_change = receipt.change and receipt.session.version == evening.version + 1
        if only_change and receipt.session.ended_at:
            # Its summary still holds, which spares reading years of hands again.
            club.evenings.filter(pk=evening.pk).update(version=receipt.session.version)
    catch_up(club)
