"""Each member's accounts in each currency: one with the other people, and one with the kitty."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from ..matching import in_name_order
from ..models import Club, Member, Seat


@dataclass
class Account:
    """A positive amount is owed to the member."""

    member: Member
    evenings_cents: int = 0  # their own result, without their household's
    at_tables_cents: int = 0  # put in the kitty on an evening's own page
    sent_cents: int = 0
    received_cents: int = 0
    taken_over: Counter[Member] = field(default_factory=Counter)  # from those they settle for
    handed_over: Counter[Member] = field(default_factory=Counter)

    @property
    def own_cents(self) -> int:
        return self.evenings_cents + self.at_tables_cents + self.sent_cents - self.received_cents

    @property
    def remaining_cents(self) -> int:
        return self.own_cents + self.taken_over.total() - self.handed_over.total()

    @property
    def is_empty(self) -> bool:
        own = (self.evenings_cents, self.at_tables_cents, self.sent_cents, self.received_cents)
        return not any((*own, *self.taken_over.values(), *self.handed_over.values()))


class Paid(NamedTuple):
    """A payment on the tab. None stands for the kitty."""

    payer_id: int | None
    payee_id: int | None
    cents: int
    paid_at: datetime


class Ledger:
    """Accounts by their member's id."""

    def __init__(self, members: dict[int, Member]) -> None:
        self.members = members
        self.payments: list[Paid] = []
        self._accounts: dict[int, Account] = {}

    def __getitem__(self, member_id: int) -> Account:
        if member_id not in self._accounts:
            self._accounts[member_id] = Account(self.members[member_id])
        return self._accounts[member_id]

    @property
    def accounts(self) -> list[Account]:
        """Those with anything in them, in the order of the members."""
        accounts = (self._accounts.get(member_id) for member_id in self.members)
        return [account for account in accounts if account and not account.is_empty]

    def add_evenings(self, member_id: int, head_id: int | None, cents: int, paid: int = 0) -> None:
        self[member_id].evenings_cents += cents
        self[member_id].at_tables_cents += paid
        if head_id:
            self._hand_over(member_id, head_id, cents + paid)

    def add_payment(self, payment: Paid) -> None:
        self.payments.append(payment)
        if payment.payer_id:
            self[payment.payer_id].sent_cents += payment.cents
        if payment.payee_id:
            self[payment.payee_id].received_cents += payment.cents

    def pool_households(self) -> None:
        for account in self.accounts:
            if head_id := account.member.settles_through_id:
                self._hand_over(account.member.pk, head_id, account.remaining_cents)

    def _hand_over(self, member_id: int, head_id: int, cents: int) -> None:
        self[member_id].handed_over[self.members[head_id]] += cents
        self[head_id].taken_over[self.members[member_id]] += cents


@dataclass
class Ledgers:
    people: Ledger
    kitty: Ledger
    spent_cents: int = 0


def due_seats(club: Club) -> QuerySet[Seat]:
    return Seat.objects.filter(evening__club=club, evening__is_due=True)


def ledgers_of(club: Club) -> dict[str, Ledgers]:
    """By currency, in alphabetical order. The club must be up to date."""
    seats = list(
        due_seats(club)
        .values_list("evening__currency", "member", "settles_through")
        .annotate(own=Sum("own_cents"), lost=Sum("kitty_cents"), paid=Sum("kitty_paid_cents"))
    )
    live = club.payments.filter(removed=False)
    payments = list(live.values_list("currency", "payer", "payee", "cents", "paid_at"))
    # Members are read last, so that they include any guest who joined after the queries above.
    members = {member.pk: member for member in in_name_order(club.members.all())}
    currencies = sorted({row[0] for row in (*seats, *payments)})
    found = {currency: Ledgers(Ledger(members), Ledger(members)) for currency in currencies}
    for currency, member_id, head_id, own, lost, paid in seats:
        found[currency].people.add_evenings(member_id, head_id, int(own))
        found[currency].kitty.add_evenings(member_id, head_id, -int(lost), int(paid))
    for currency, payer_id, payee_id, cents, paid_at in payments:
        ledgers = found[currency]
        if payer_id or payee_id:
            ledger = ledgers.people if payer_id and payee_id else ledgers.kitty
            ledger.add_payment(Paid(payer_id, payee_id, cents, paid_at))
        else:
            ledgers.spent_cents += cents
    for ledgers in found.values():
        ledgers.people.pool_households()
        ledgers.kitty.pool_households()
    return found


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
