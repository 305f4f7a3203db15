"""The tab's debts and payments, in the words of an evening's own. None is the kitty."""

from django.utils.translation import gettext as _

from scorekeeper.common.formats import money
from scorekeeper.play.wording import money as wording
from scorekeeper.settling import KITTY

from ..models import Member, TabPayment
from .accounts import Account


def _named(payer: Member | None, payee: Member | None) -> tuple[str, str, dict[str, str]]:
    one, other = (who.name if who else KITTY for who in (payer, payee))
    return one, other, {name: name for name in (one, other)}


def party_name(member: Member | None) -> str:
    return member.name if member else _("Kitty")


def debt_in_words(payer: Member | None, payee: Member | None) -> str:
    return wording.transfer_in_words(*_named(payer, payee))


def payment_in_words(payment: TabPayment) -> str:
    amount = money(payment.cents, payment.currency)
    if not (payment.payer or payment.payee):
        values = {"label": payment.label, "amount": amount}
        return _("%(label)s: %(amount)s from the kitty") % values
    payer, payee, names = _named(payment.payer, payment.payee)
    return wording.payment_in_words(payer, payee, amount, names)


def household_in_words(home: list[Member]) -> str:
    names = [member.name for member in home]
    return wording.household_in_words(names, {name: name for name in names})


def moves(account: Account) -> list[tuple[str, int]]:
    """Labelled terms that lead from a member's own part to what remains."""
    terms = [
        (_("Put in at the table"), account.at_tables_cents),
        (_("Already paid"), account.sent_cents),
        (_("Already received"), -account.received_cents),
    ]
    for other, cents in account.taken_over.items():
        terms.append((_("For %(name)s") % {"name": other}, cents))
    for head, cents in account.handed_over.items():
        terms.append((_("Settled through %(name)s") % {"name": head}, -cents))
    return [(label, cents) for label, cents in terms if cents]
